define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
  - &binding {metadata: {name: web}, target: {name: one}}
steps:
  - post: pods
    body: *pod
    only: [metadata.uid, metadata.resourceVersion]
    cases:
      web: {}
      second: {metadata.name: second}
      gated: {metadata.name: gated, spec.schedulingGates: [{name: wait}]}
      leaving: {metadata: {name: leaving, finalizers: [example.com/hold]}}
  - {delete: pods/leaving, only: []}
  - post: pods/web/binding
    body: *binding
    cases:
      other name: {metadata.name: second}
      no name: {metadata.name: null}
      no target: {target.name: null}
      not a node: {target: {kind: Service, name: null}}
      other uid: {metadata.uid: other}
      other version: {metadata.resourceVersion: "1"}
  - {post: pods/web/binding?dryRun=All, body: *binding}
  - {get: pods/web, only: [spec.nodeName, status]}
  - post: pods/web/binding
    body: *binding
    with: {metadata: {uid: $(web.uid), resourceVersion: $(web.rv), annotations: {a: b}, labels: {c: d}}, target.kind: Node}
  - {get: pods/web}
  - post: bindings
    body: *binding
    cases:
      already bound: {}
      missing: {metadata.name: missing}
      unnamed: {metadata.name: null}
      still gated: {metadata.name: gated}
      being deleted: {metadata.name: leaving}
      by the collection: {metadata.name: second}
  - {patch: pods/gated, body: {spec: {schedulingGates: null}}, only: []}
  - {post: bindings, body: *binding, with: {metadata.name: gated}}
  - {get: pods/gated, only: [metadata.generation, spec.nodeName, status]}
  - each: [{get: bindings}, {get: pods/web/binding}]
  - {patch: pods/second/status, body: {status: {phase: Succeeded, podIP: 10.0.0.1, nominatedNodeName: two}}, only: []}
  - {post: pods, body: *pod, only: [], with: {metadata.name: host, spec: {hostNetwork: true, restartPolicy: Never, schedulerName: mine, serviceAccountName: me}}}
  - only: [items.*.metadata.name, message]
    each:
      - get: pods?fieldSelector=spec.nodeName=one
      - get: pods?fieldSelector=spec.nodeName=
      - get: pods?fieldSelector=spec.host=one
      - get: pods?fieldSelector=spec.hostNetwork=false
      - get: pods?fieldSelector=spec.hostNetwork=true,spec.restartPolicy=Never,spec.schedulerName=mine,spec.serviceAccountName=me
      - get: pods?fieldSelector=status.phase!=Pending,status.podIP=10.0.0.1,status.nominatedNodeName=two
      - get: pods?fieldSelector=status.podIPs=10.0.0.1
      - get: pods?fieldSelector=status.hostIP=10.0.0.1
  - only: [kind, metadata.deletionGracePeriodSeconds]
    each:
      - delete: pods/web?dryRun=All
      - delete: pods/web?gracePeriodSeconds=-5
      - delete: pods/gated?gracePeriodSeconds=600
      - delete: pods/second?gracePeriodSeconds=600
      - delete: pods/host?gracePeriodSeconds=600
  - {get: pods, only: [items.*.metadata.name]}
