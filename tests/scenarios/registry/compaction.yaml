# What a client is told when it asks for a revision that the server has forgotten.
steps:
  - {name: a, post: configmaps, body: {metadata: {name: a}}}
  - {name: b, post: configmaps, body: {metadata: {name: b}}}
  - {name: page, get: configmaps?limit=1}
  - {name: c, post: configmaps, body: {metadata: {name: c}}}
  - server: compact
  - {name: now, get: configmaps}
  - {watch: configmaps?resourceVersion=$(a.rv), count: all}
  - {watch: configmaps?resourceVersion=$(a.rv), count: all, accept: table}
  - get: configmaps?resourceVersion=$(a.rv)&resourceVersionMatch=Exact
  - get: configmaps?resourceVersion=$(a.rv)&resourceVersionMatch=NotOlderThan
  - get: configmaps/a?resourceVersion=$(a.rv)
  - {name: expired, get: configmaps?limit=1&continue=$(page.continue)}
  - {name: the rest from the present, get: configmaps?continue=$(expired.continue)}
  - name: initial events need no history
    watch: configmaps?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&resourceVersion=$(a.rv)
    count: 3
  - {name: changes, watch: configmaps?resourceVersion=$(now.rv)}
  - delete: configmaps/c
  - next: changes
