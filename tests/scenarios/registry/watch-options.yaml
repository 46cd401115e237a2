# Initial events, bookmarks, and the options that a watch refuses.
steps:
  - {name: a, post: configmaps, body: {metadata: {name: a, labels: {tier: web}}}}
  - {name: b, post: configmaps, body: {metadata: {name: b}}}
  - name: informer
    watch: configmaps?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true
    count: 3
  - {name: from-bookmark, watch: configmaps?resourceVersion=$(informer.2.object.rv)}
  - {name: quiet, watch: configmaps?sendInitialEvents=false&resourceVersionMatch=NotOlderThan}
  - {name: unmarked, watch: configmaps?sendInitialEvents=true&resourceVersionMatch=NotOlderThan, count: 2}
  - {name: c, post: configmaps, body: {metadata: {name: c}}}
  - each: [{next: informer}, {next: from-bookmark}, {next: quiet}, {next: unmarked}]
  - name: the state now, though the revision is older
    watch: configmaps?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true&resourceVersion=$(a.rv)
    count: 4
  - name: any revision, with a selector
    watch: configmaps?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true&resourceVersion=0&labelSelector=tier
    count: 2
  - name: nothing but the bookmark
    watch: secrets?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true
    count: 1
  - name: a bookmark is an empty object of the kind
    watch: pods?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true
    count: 1
  - watch: apps/v1:deployments?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true
    count: 1
  - name: no initial events from a revision
    watch: configmaps?sendInitialEvents=false&resourceVersionMatch=NotOlderThan&resourceVersion=$(b.rv)
    count: 1
  - {name: a limit is ignored, watch: configmaps?limit=1, count: 3, only: ["*.object.metadata.name"]}
  - {name: idle, watch: configmaps?allowWatchBookmarks=true&timeoutSeconds=5&labelSelector=rare&resourceVersion=$(c.rv)}
  - {name: unseen, post: configmaps, body: {metadata: {name: d}}}
  - {name: a bookmark comes before the timeout, next: idle}
  - {name: a future revision waits, watch: configmaps?resourceVersion=999999999&timeoutSeconds=1, count: all}

  - count: all
    mask: ['Invalid value: "abc": (.*)']
    each:
      - watch: configmaps?sendInitialEvents=true
      - watch: configmaps?sendInitialEvents=true&resourceVersionMatch=Exact&resourceVersion=$(a.rv)
      - watch: configmaps?resourceVersionMatch=NotOlderThan&resourceVersion=$(a.rv)
      - watch: configmaps?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&continue=token
      - watch: configmaps?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&resourceVersion=999999999
      - watch: configmaps?resourceVersion=abc
      - {watch: configmaps?timeoutSeconds=soon, ignore: [message]}
      - watch: configmaps?labelSelector=a b
      - watch: configmaps?fieldSelector=data.key=one
      - watch: /api/v1/watch/namespaces/$(ns)/configmaps/a?fieldSelector=metadata.name=b
