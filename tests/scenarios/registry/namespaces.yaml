# Nothing is created in a namespace that is missing or terminating.
define:
  - &map {metadata: {name: a}}
steps:
  - {post: /api/v1/namespaces/missing/configmaps, body: *map}
  - {post: /api/v1/namespaces/missing/configmaps?dryRun=All, body: *map}
  - {name: before validation, post: /api/v1/namespaces/missing/configmaps, body: {metadata: {name: A}}}
  - {post: /api/v1/namespaces/Not_A_Name/configmaps, body: *map}
  - get: /api/v1/namespaces/missing/configmaps
  - get: /api/v1/namespaces/missing/configmaps/a
  - {put: /api/v1/namespaces/missing/configmaps/a, body: *map}
  - {patch: /api/v1/namespaces/missing/configmaps/a, body: {}}
  - delete: /api/v1/namespaces/missing/configmaps/a
  - get: /api/v1/namespaces
  - delete: /api/v1/namespaces/default
  - delete: /api/v1/namespaces/kube-system
  - delete: /api/v1/namespaces/kube-public
  - delete: /api/v1/namespaces/missing

  - {post: configmaps, body: *map}
  - {delete: /api/v1/namespaces/$(ns), body: {preconditions: {uid: other}}}
  - {name: terminating, delete: /api/v1/namespaces/$(ns)}
  - {name: again, delete: /api/v1/namespaces/$(ns)}
  - {post: configmaps, body: {metadata: {name: b}}}
  - {post: configmaps, body: {metadata: {generateName: gen-}}}
  - {post: configmaps?dryRun=All, body: {metadata: {name: b}}}
  - {name: nor by an update, put: services/made, body: {metadata: {name: made}, spec: {ports: [{port: 80}]}}}
  - {name: what is there may change, patch: configmaps/a, body: {data: {key: value}}}
  - {name: the name is still taken, post: /api/v1/namespaces, body: {metadata: {name: $(ns)}}}
  - delete: configmaps/a
  - {put: /api/v1/namespaces/$(ns)/finalize, body: $(terminating), with: {spec.finalizers: []}}
  - get: /api/v1/namespaces/$(ns)
  - {post: /api/v1/namespaces, body: {metadata: {name: $(ns)}}}
  - {post: configmaps, body: *map}
