steps:
  - post: configmaps
    only: []
    each:
      - body: {metadata: {name: a, labels: {tier: web, rank: "1", example.com/team: red}}}
      - body: {metadata: {name: b, labels: {tier: web, rank: "5"}}}
      - body: {metadata: {name: c, labels: {tier: db, rank: "10"}}}
      - body: {metadata: {name: d, labels: {tier: "", rank: high}}}
      - body: {metadata: {name: e}}
      - {post: /api/v1/namespaces/default/configmaps, body: {metadata: {name: a, labels: {tier: web}}}}
  - only: [items.*.metadata.name, message, reason]
    each:
      - get: configmaps?labelSelector=
      - get: configmaps?labelSelector=tier=web
      - get: configmaps?labelSelector=tier==web
      - get: configmaps?labelSelector=tier%3Dweb
      - get: configmaps?labelSelector=tier!=web
      - get: configmaps?labelSelector=tier=
      - get: configmaps?labelSelector=tier!=
      - get: configmaps?labelSelector=tier
      - get: configmaps?labelSelector=!tier
      - get: configmaps?labelSelector=example.com/team=red
      - get: configmaps?labelSelector=tier in (web,db)
      - get: configmaps?labelSelector=tier+in+(db,)
      - get: configmaps?labelSelector=tier in ()
      - get: configmaps?labelSelector=tier notin (web, db)
      - get: configmaps?labelSelector=rank>1
      - get: configmaps?labelSelector=rank<10
      - get: configmaps?labelSelector= tier = web , rank > 1
      - get: configmaps?labelSelector=tier=web,tier=db
      - get: configmaps?labelSelector=tier=web&labelSelector=tier=db
      - get: configmaps?labelSelector=in in (in)
      - get: configmaps?labelSelector=rank>high
      - get: configmaps?labelSelector=rank>=1
      - get: configmaps?labelSelector=tier in web
      - get: configmaps?labelSelector=tier in (web
      - get: configmaps?labelSelector=tier=web,
      - get: configmaps?labelSelector=tier web
      - get: configmaps?labelSelector=!tier=web
      - get: configmaps?labelSelector==web
      - get: configmaps?labelSelector=tier=a/b
      - get: configmaps?labelSelector=-tier=web

      - get: configmaps?fieldSelector=
      - get: configmaps?fieldSelector=metadata.name=a
      - get: configmaps?fieldSelector=metadata.name==a
      - get: configmaps?fieldSelector=metadata.name!=a,metadata.name!=b
      - get: configmaps?fieldSelector=metadata.name=a,metadata.name=b
      - get: configmaps?fieldSelector=metadata.name=missing
      - get: configmaps?fieldSelector=metadata.name=
      - get: configmaps?fieldSelector=metadata.name=a,
      - get: configmaps?fieldSelector=metadata.name=a&labelSelector=tier=db
      - get: configmaps?fieldSelector=metadata.namespace=default
      - get: configmaps?fieldSelector=metadata.name=a%5C,b
      - get: configmaps?fieldSelector=metadata.name=a%5Cb
      - get: configmaps?fieldSelector=metadata.name=a=b
      - get: configmaps?fieldSelector=metadata.name=a/b
      - get: configmaps?fieldSelector=metadata.name
      - get: configmaps?fieldSelector=metadata.name in (a)
      - get: configmaps?fieldSelector=metadata.uid=a
      - get: pods?fieldSelector=spec.priority=0
      - get: apps/v1:deployments?fieldSelector=spec.replicas=1
      - get: /api/v1/namespaces?fieldSelector=metadata.namespace=a
  - only: [items.*.metadata.name, items.*.metadata.namespace]
    each:
      - get: /api/v1/configmaps?labelSelector=tier=web
      - get: /api/v1/configmaps?fieldSelector=metadata.name=a
      - get: /api/v1/configmaps?fieldSelector=metadata.namespace=default
      - get: /api/v1/configmaps?fieldSelector=metadata.namespace!=default&labelSelector=rank<6

  - post: pods
    body: {spec: {containers: [{name: app, image: nginx}]}}
    only: []
    cases:
      waiting: {metadata.name: waiting}
      placed: {metadata.name: placed, spec.nodeName: node}
  - {patch: pods/placed/status, body: {status: {phase: Running}}, only: []}
  - only: [items.*.metadata.name]
    each:
      - get: pods?fieldSelector=spec.nodeName=node
      - get: pods?fieldSelector=spec.nodeName=
      - get: pods?fieldSelector=status.phase!=Running,spec.restartPolicy=Always
