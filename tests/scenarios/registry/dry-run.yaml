# A dry run answers as the write would, and leaves no trace.
define:
  - &map {metadata: {name: a}, data: {key: one}}
steps:
  - {post: configmaps?dryRun=All, body: *map}
  - {post: configmaps?dryRun=All, body: {metadata: {generateName: gen-}}}
  - {name: with a revision, post: configmaps?dryRun=All, body: *map, with: {metadata.resourceVersion: "0"}}
  - get: configmaps
  - {name: a, post: configmaps, body: *map}
  - {name: held, post: configmaps, body: {metadata: {name: held, finalizers: [example.com/hold]}}}
  - {name: pod, post: pods, body: {metadata: {name: web}, spec: {nodeName: node, containers: [{name: app, image: nginx}]}}, only: [metadata]}
  - {name: changes, watch: configmaps?resourceVersion=$(held.rv)}
  - {name: exists, post: configmaps?dryRun=All, body: *map}
  - {put: configmaps/a?dryRun=All, body: $(a), with: {data.key: two}}
  - {name: conflict, put: configmaps/a?dryRun=All, body: $(a), with: {metadata.resourceVersion: $(held.rv)}}
  - {name: invalid, put: configmaps/a?dryRun=All, body: $(a), with: {data: {a b: c}}}
  - {put: configmaps/missing?dryRun=All, body: {metadata: {name: missing}}}
  - {patch: configmaps/a?dryRun=All&dryRun=All, body: {data: {key: two}}}
  - delete: configmaps/a?dryRun=All
  - {delete: configmaps/a, body: {dryRun: [All]}}
  - {delete: configmaps/a, body: {dryRun: [All], preconditions: {uid: $(held.uid)}}}
  - {delete: configmaps/a, body: {dryRun: [All], propagationPolicy: Foreground}}
  - delete: configmaps/held?dryRun=All
  - delete: configmaps/missing?dryRun=All
  - delete: configmaps?dryRun=All
  - {delete: pods/web?dryRun=All, only: [metadata]}
  - {get: pods/web, only: [metadata]}
  - delete: /api/v1/namespaces/$(ns)?dryRun=All
  - get: /api/v1/namespaces/$(ns)
  - body: *map
    each:
      - post: configmaps?dryRun=true
      - post: configmaps?dryRun=
      - put: configmaps/a?dryRun=all
      - patch: configmaps/a?dryRun=All&dryRun=Some
  - delete: configmaps/a?dryRun=true
  - delete: configmaps?dryRun=true
  - get: configmaps
  - {name: the first real write, patch: configmaps/a, body: {data: {key: real}}}
  - next: changes
