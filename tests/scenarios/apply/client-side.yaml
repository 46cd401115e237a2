# From kubectl's client-side apply to server-side apply, by the last-applied annotation.
managed_fields: true
define:
  - &map {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
steps:
  - post: configmaps?fieldManager=kubectl-client-side-apply
    body: *map
    with:
      data: {a: "1", b: "1", c: "1"}
      metadata.annotations:
        kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"a":"1","b":"1"}}'
  - {patch: "configmaps/a?fieldManager=editor", body: {data: {b: edited}}}
  - content: apply
    patch: configmaps/a?fieldManager=kubectl
    body: *map
    each:
      - {name: only for kubectl, patch: "configmaps/a?fieldManager=other", with: {data.a: "2"}}
      - {name: not what was changed since, with: {data: {a: "2", b: "2"}}}
      - {name: not what it never applied, with: {data: {a: "2", c: "2"}}}
      - {name: what it applied, with: {data: {a: "<2>", d: "2"}}}
      - {name: again, with: {data: {a: "<2>", d: "2"}}}
      - {name: others leave the annotation, patch: "configmaps/a?fieldManager=other", with: {data.e: "2"}}
      - {name: the annotation does not nest, patch: "configmaps/a?fieldManager=kubectl&force=true", with: {metadata.annotations: {kubectl.kubernetes.io/last-applied-configuration: x}}}
      - {name: taken by an update, patch: "configmaps/a?fieldManager=editor", content: merge, with: {metadata.annotations: {kubectl.kubernetes.io/last-applied-configuration: y}}}
      - {name: dropped when too long, with: {data.big: $(repeat 270000 a)}}
