# Reads at, or no older than, a revision.
steps:
  - {name: a, post: configmaps, body: {metadata: {name: a}, data: {key: one}}}
  - {name: b, post: configmaps, body: {metadata: {name: b}}}
  - {name: changed, patch: configmaps/a, body: {data: {key: two}}}
  - delete: configmaps/b
  - {name: now, get: configmaps}
  - {get: configmaps?resourceVersion=$(a.rv)&resourceVersionMatch=Exact, equals: {rv: $(a.rv)}}
  - {get: configmaps?resourceVersion=$(b.rv)&resourceVersionMatch=Exact, equals: {rv: $(b.rv)}}
  - {get: configmaps?resourceVersion=$(b.rv)&resourceVersionMatch=Exact&fieldSelector=metadata.name=a}
  - {name: page, get: configmaps?resourceVersion=$(b.rv)&resourceVersionMatch=Exact&limit=1}
  - {get: configmaps?continue=$(page.continue), equals: {rv: $(b.rv)}}
  - {name: a limit implies Exact, get: configmaps?resourceVersion=$(b.rv)&limit=5, equals: {rv: $(b.rv)}}
  - {get: configmaps?resourceVersion=$(a.rv)&resourceVersionMatch=NotOlderThan, equals: {rv: $(a.rv)}}
  - get: configmaps?resourceVersion=$(a.rv)&resourceVersionMatch=NotOlderThan&limit=5
  - get: configmaps?resourceVersion=$(a.rv)
  - get: configmaps?resourceVersion=0
  - get: configmaps?resourceVersion=0&resourceVersionMatch=NotOlderThan
  - get: configmaps/a?resourceVersion=$(a.rv)
  - get: configmaps/a?resourceVersion=0
  - get: configmaps/b?resourceVersion=$(b.rv)
  - {post: configmaps, body: {metadata: {name: c}}}
  - {get: configmaps, only: []}
  - {name: any revision ignores a limit, get: configmaps?resourceVersion=0&limit=1}

  - get: configmaps?resourceVersionMatch=Exact
  - get: configmaps?resourceVersionMatch=NotOlderThan
  - get: configmaps?resourceVersion=0&resourceVersionMatch=Exact
  - get: configmaps?resourceVersion=$(a.rv)&resourceVersionMatch=Newest
  - get: configmaps?sendInitialEvents=true
  - mask: ['Invalid value: ".*?": (.*)']
    each:
      - get: configmaps?resourceVersion=abc
      - get: configmaps?resourceVersion=-1
      - get: configmaps/a?resourceVersion=abc
  - get: configmaps?resourceVersion=999999999
  - get: configmaps?resourceVersion=999999999&resourceVersionMatch=Exact
  - get: configmaps/a?resourceVersion=999999999
