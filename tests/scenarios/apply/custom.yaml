# Each list and map type that a definition can have.
managed_fields: true
reference_crds: [tests/definitions/gadgets.yaml]
define:
  - &bare {apiVersion: example.com/v1, kind: Gadget, metadata: {name: a}}
  - &full
    size: 1
    ratio: 1.0
    note: null
    amount: 5%
    plain: [a]
    tags: [a, b]
    ports: [{port: 443, name: a}, {port: 80, name: a, hosts: [x]}, {port: 80, protocol: UDP}]
    source: {file: a}
    selector: {a: b}
    limits: {low: 1}
    parts: {a: {color: red}, b: {}}
    free: {known: {size: 1}, map: {a: {b: 1}}, list: [1], text: a}
    anything: {a: [{b: 1}]}
    resource: {apiVersion: v1, kind: Pod, metadata: {name: a, finalizers: [a.io/a]}, spec: {a: b}}
steps:
  - {name: by a create, post: "example.com/v1:gadgets?dryRun=All", body: *bare, with: {spec=: *full, status.size: 1}}
  - {name: a set of objects is not tracked, post: "example.com/v1:gadgets?dryRun=All", body: *bare, with: {spec.pairs: [{left: a}]}}
  - {name: by an apply, patch: "example.com/v1:gadgets/a?fieldManager=one", content: apply, body: *bare, with: {spec=: *full}}
  - {name: again, patch: "example.com/v1:gadgets/a?fieldManager=one", content: apply, body: *bare, with: {spec=: *full}, only: [metadata.resourceVersion]}
  - patch: example.com/v1:gadgets/a?fieldManager=two
    content: apply
    body: *bare
    cases:
      conflicts:
        spec:
          plain: [a, b]
          source: {url: b}
          selector: {c: d}
          ports: [{port: 443, name: b}, {port: 80, name: b}]
          parts: {a: {color: blue}}
          free: {map: {a: 1}, list: [2], text: {a: b}}
      unknown field: {spec.limits.middle: 1}
      unknown at the root: {colour: red}
      a set of objects: {spec.pairs: [{left: a}]}
      a list for a time: {spec.since: [a]}
      a fraction for an integer: {spec.limits.high: 1.5}
      a null: {spec.limits.high=: null}
      side by side:
        spec:
          tags: [c, b]
          ports: [{port: 80, hosts: [y]}, {port: 22}]
          limits: {high: 2}
          parts: {a: {weight: 1}}
          free: {known: {unknown: 1}, map: {a: {c: 2}}}
          resource: {metadata: {finalizers: [a.io/b]}, apiVersion: v1, kind: Pod}
  - {name: an update inside an item, patch: "example.com/v1:gadgets/a?fieldManager=editor", content: json-patch, body: [{op: replace, path: /spec/ports/0/name, value: edited}], only: [spec.ports]}
  - {name: the first leaves, patch: "example.com/v1:gadgets/a?fieldManager=one", content: apply, body: *bare}
  - {name: the last leaves an empty struct, patch: "example.com/v1:gadgets/a?fieldManager=two", content: apply, body: *bare, with: {spec.limits=: {}}}
  - {name: the last leaves, patch: "example.com/v1:gadgets/a?fieldManager=two", content: apply, body: *bare}
  - name: status
    patch: example.com/v1:gadgets/a/status?fieldManager=one
    content: apply
    body: *bare
    with: {metadata.labels.a: b, spec.size: 9, status: {size: 1, conditions: [{type: Ready}]}}
  - {name: status of nothing, patch: "example.com/v1:gadgets/b/status?fieldManager=one", content: apply, body: *bare, with: {metadata.name: b}}
  - {post: example.com/v1:gadgets, body: *bare, with: {metadata.name: b}}
  - {name: scale makes a spec, patch: example.com/v1:gadgets/b/scale, body: {spec: {replicas: 1}}}
  - {name: which has its defaults, get: example.com/v1:gadgets/b}
  - name: scale with no owner
    patch: example.com/v1:gadgets/b/scale?fieldManager=hpa
    content: apply
    body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: b}, spec: {replicas: 1}}
  - {patch: "example.com/v1:gadgets/a?fieldManager=editor", body: {spec: {size: 2, mode: manual}}, only: []}
  - patch: example.com/v1:gadgets/a/scale?fieldManager=hpa
    content: apply
    body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: a}}
    cases: {a conflict through scale: {spec.replicas: 3}, shared through scale: {spec.replicas: 2}}
  - name: no change through scale
    patch: example.com/v1:gadgets/a/scale?fieldManager=hpa&force=true
    content: apply
    body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: a}, spec: {replicas: 3}}
  - {get: example.com/v1:gadgets/a}
  - content: apply
    body: *bare
    each:
      - {name: null for no status, patch: "example.com/v1:gadgets/b/status?fieldManager=one", with: {metadata.name: b, status=: null}}
      - {name: null for replicas, patch: "example.com/v1:gadgets/c?fieldManager=one", with: {metadata.name: c, spec.size=: null}}
  - name: a version that the kind lacks
    patch: example.com/v1:gadgets/a
    body: {metadata: {managedFields: [{manager: old, operation: Update, apiVersion: example.com/v9, fieldsType: FieldsV1, fieldsV1: {f:spec: {}}}]}}
