# Answers as a Table, and as metadata alone.
steps:
  - {name: empty, get: configmaps, accept: table}
  - {name: empty, get: configmaps, accept: metadata-list}
  - {name: a, post: configmaps, body: {metadata: {name: a, labels: {tier: web}}, data: {key: one}}}
  - {name: table, watch: configmaps, accept: table, count: 1}
  - {name: metadata, watch: configmaps, accept: metadata, count: 1}
  - accept: table
    each:
      - {post: configmaps, body: {metadata: {name: b}}}
      - {patch: configmaps/b, body: {data: {key: one}}}
      - get: configmaps
      - {get: configmaps/a, equals: {rv: $(a.rv)}}
      - get: configmaps?includeObject=None
      - get: configmaps?includeObject=Metadata
      - get: configmaps?includeObject=Object
      - get: configmaps/a?includeObject=Object
      - get: configmaps?includeObject=Everything
      - get: configmaps/missing
      - delete: configmaps/b
      - {watch: configmaps?includeObject=Object, count: 1}
      - {watch: configmaps?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true, count: 2}
  - {name: columns come only once, next: table, count: 3}
  - {next: metadata, count: 3}
  - name: as kubectl asks
    get: configmaps
    accept: application/json;as=Table;v=v1;g=meta.k8s.io,application/json;as=Table;v=v1beta1;g=meta.k8s.io,application/json
  - {get: configmaps, accept: application/json;as=Table;g=meta.k8s.io;v=v1beta1}
  - {get: configmaps, accept: application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1beta1}
  - accept: metadata
    each:
      - get: configmaps/a
      - get: /api/v1/namespaces/$(ns)
      - {name: not for a list, get: configmaps, mask: &go-type ['a list(.*)']}
      - get: configmaps/missing
      - {patch: configmaps/a, body: {metadata: {finalizers: [example.com/hold]}}}
      - delete: configmaps/a
      - {watch: configmaps?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true, count: 2}
  - accept: metadata-list
    each:
      - get: configmaps
      - {name: not for one object, get: configmaps/a, mask: *go-type}
  # What is never stored has no table.
  - post: /apis/authorization.k8s.io/v1/selfsubjectaccessreviews
    body: {spec: {nonResourceAttributes: {path: /, verb: get}}}
    each:
      - accept: table
      - {accept: "application/json;as=Table;v=v1;g=meta.k8s.io,application/json", only: [kind]}
  - {post: pods/missing/binding, body: {metadata: {name: missing}, target: {name: a}}, accept: table}
