# Watches from now and from a revision, and what each kind of write looks like in one.
define:
  - &map {metadata: {name: a}, data: {key: one}}
steps:
  - {name: a, post: configmaps, body: *map}
  - {name: b, post: configmaps, body: *map, with: {metadata.name: b}}
  - {name: list, get: configmaps}
  - {name: from-now, watch: configmaps, count: 2}
  - {name: from-list, watch: configmaps?resourceVersion=$(list.rv)}
  - {name: from-a, watch: configmaps?resourceVersion=$(a.rv), count: 1}
  - {name: from-any, watch: configmaps?resourceVersion=0, count: 2}
  - {name: changed, put: configmaps/a, body: $(a), with: {data.key: two}}
  - {next: from-now}
  - {next: from-list}
  - {next: from-a}
  - {next: from-any}

  # None of these is an event, so the next one is the deletion.
  - {name: same again, put: configmaps/a, body: $(changed)}
  - {name: dry run, patch: configmaps/a?dryRun=All, body: {data: {key: three}}}
  - {name: refused, put: configmaps/a, body: $(a)}
  - {name: other kind, post: secrets, body: {metadata: {name: a}}}
  - {name: other namespace, post: /api/v1/namespaces/default/configmaps, body: *map}
  - delete: configmaps/a
  - {name: deletion, next: from-list}

  - {name: history, watch: configmaps?resourceVersion=$(a.rv), count: 3}
  - name: all namespaces
    watch: /api/v1/configmaps?resourceVersion=$(b.rv)&fieldSelector=metadata.name=a
    count: 3
  - {name: resumed, watch: configmaps?resourceVersion=$(deletion.0.object.rv)}
  - {name: again, post: configmaps, body: *map}
  - {next: resumed}

  # An object with a finalizer is modified by its deletion, and deleted by the update that frees it.
  - {patch: configmaps/a, body: {metadata: {finalizers: [example.com/hold]}}}
  - delete: configmaps/a
  - {patch: configmaps/a, body: {metadata: {finalizers: null}, data: {key: last}}}
  - {next: resumed, count: 3}

  - {name: timeout, watch: configmaps?timeoutSeconds=1, count: all}
  - {name: one object, watch: configmaps?fieldSelector=metadata.name=b, count: 1}
  - {name: old path, watch: /api/v1/watch/namespaces/$(ns)/configmaps, count: 1}
  - {name: old path of one object, watch: /api/v1/watch/namespaces/$(ns)/configmaps/b, count: 1}
  - {name: an object's path is not a watch, get: configmaps/b?watch=true}
  - {name: false is a list, get: configmaps?watch=false}
  - {name: zero is a list, get: configmaps?watch=0}
  - {name: cluster scope, watch: /api/v1/namespaces?fieldSelector=metadata.name=$(ns), count: 1}
  - {name: empty, watch: /api/v1/namespaces/missing/configmaps?timeoutSeconds=1, count: all}
