# Every page comes from the revision of the first.
steps:
  - post: configmaps
    only: [metadata]
    each:
      - body: {metadata: {name: d, labels: {odd: "no"}}}
      - body: {metadata: {name: a, labels: {odd: "yes"}}}
      - body: {metadata: {name: e, labels: {odd: "yes"}}}
      - body: {metadata: {name: b, labels: {odd: "no"}}}
      - body: {metadata: {name: c, labels: {odd: "yes"}}}
  - {name: first, get: configmaps?limit=2}
  - {post: configmaps, body: {metadata: {name: bb}}}
  - {patch: configmaps/c, body: {data: {key: changed}}}
  - delete: configmaps/d
  - {name: second, get: configmaps?limit=2&continue=$(first.continue), equals: {rv: $(first.rv)}}
  - {name: last, get: configmaps?limit=2&continue=$(second.continue), equals: {rv: $(first.rv)}}
  - {name: fresh, get: configmaps?limit=4, equals: {rv: $(first.rv)}}
  - only: [metadata, items.*.metadata.name, message, reason, details]
    each:
      - get: configmaps?continue=$(first.continue)
      - get: configmaps?limit=1&continue=$(first.continue)
      - get: configmaps?limit=5
      - get: configmaps?limit=6
      - get: configmaps?limit=0
      - get: configmaps?limit=-1
      - get: configmaps?limit=2&continue=
      - get: configmaps?limit=1&fieldSelector=metadata.name=b
      - get: configmaps?limit=1&fieldSelector=metadata.name!=a
      - {name: odd, get: configmaps?limit=1&labelSelector=odd=yes}
      - get: configmaps?limit=5&labelSelector=odd=yes&continue=$(odd.continue)
      - get: configmaps?limit=1&labelSelector=odd=maybe
      - get: configmaps?limit=2&continue=$(first.continue)&resourceVersion=0
      - get: configmaps?limit=2&continue=$(first.continue)&resourceVersion=$(first.rv)
      - get: configmaps?limit=2&continue=$(first.continue)&resourceVersion=0&resourceVersionMatch=NotOlderThan
  - {get: configmaps?limit=many, ignore: [message]}
  - mask: ["invalid continue token: (.*)"]
    each:
      - get: configmaps?limit=2&continue=!
      - get: configmaps?limit=2&continue=e30
  - {name: table, get: configmaps?limit=2, accept: table}
  - {get: configmaps?limit=2&continue=$(table.continue), accept: metadata-list}

  # Objects are in the order of their keys, in which a-b/ comes before a/.
  - post: /api/v1/namespaces
    only: []
    each: [{body: {metadata: {name: a}}}, {body: {metadata: {name: a-b}}}]
  - only: []
    each:
      - {post: /api/v1/namespaces/a/secrets, body: {metadata: {name: x}}}
      - {post: /api/v1/namespaces/a/secrets, body: {metadata: {name: x-y}}}
      - {post: /api/v1/namespaces/a-b/secrets, body: {metadata: {name: z}}}
  - {name: across, get: /api/v1/secrets?limit=2}
  - get: /api/v1/secrets?limit=2&continue=$(across.continue)
  - get: /api/v1/namespaces/a/secrets
  - {name: cluster, get: /api/v1/namespaces?limit=1}
  - get: /api/v1/namespaces?limit=1&continue=$(cluster.continue)
