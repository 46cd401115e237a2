# An object that enters a selector is added, and one that leaves it is deleted.
steps:
  - {name: a, post: configmaps, body: {metadata: {name: a, labels: {tier: web}}}}
  - {name: b, post: configmaps, body: {metadata: {name: b, labels: {tier: db}}}}
  - {name: web, watch: configmaps?labelSelector=tier=web, count: 1}
  - {name: not-web, watch: configmaps?labelSelector=tier!=web, count: 1}
  - {name: enters, patch: configmaps/b, body: {metadata: {labels: {tier: web}}}}
  - next: web
  - next: not-web
  - {name: stays, patch: configmaps/b, body: {data: {key: one}}}
  - next: web
  - {name: leaves, patch: configmaps/a, body: {metadata: {labels: null}, data: {key: one}}}
  - next: web
  - next: not-web
  - delete: configmaps/a
  - delete: configmaps/b
  - next: not-web
  - next: web
  - {name: the same from history, watch: configmaps?labelSelector=tier=web&resourceVersion=$(a.rv), count: 4}

  - {name: pod, post: pods, body: {metadata: {name: web}, spec: {containers: [{name: app, image: nginx}]}}, only: [metadata]}
  - {name: unscheduled, watch: pods?fieldSelector=spec.nodeName=&resourceVersion=$(pod.rv)}
  - {name: on-node, watch: /api/v1/pods?fieldSelector=spec.nodeName=node&resourceVersion=$(pod.rv)}
  - {post: pods/web/binding, body: {metadata: {name: web}, target: {name: node}}}
  - only: ["*.type", "*.object.metadata", "*.object.spec.nodeName"]
    each: [{next: unscheduled}, {next: on-node}]
