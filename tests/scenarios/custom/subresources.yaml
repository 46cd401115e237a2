# The status and scale of a custom resource, and the cells of its columns.
reference_crds: [tests/definitions/widgets.yaml]
define:
  - &widget {apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {}}
steps:
  - {name: status is dropped, post: example.com/v1:widgets, body: *widget, with: {status.phase: Up}}
  - {name: no replicas to show, get: example.com/v1:widgets/a/scale}
  - {name: no replicas to keep, patch: example.com/v1:widgets/a/scale, body: {}}
  - {name: first replicas, patch: example.com/v1:widgets/a/scale, body: {spec: {replicas: 3}}}
  - name: only status changes
    patch: example.com/v1:widgets/a/status
    body: {metadata: {labels: {a: b}}, spec: {word: ab}, status: {replicas: 2, selector: a=b}}
  - {name: all but status changes, patch: example.com/v1:widgets/a, body: {spec: {word: ab}, status: {replicas: 5}}}
  - {name: scale, get: example.com/v1:widgets/a/scale}
  - {name: to zero, put: example.com/v1:widgets/a/scale, body: $(scale), with: {spec.replicas: 0}}
  - patch: example.com/v1:widgets/a/status
    unordered: [message, details.causes]
    each:
      - {name: status against its schema, body: {status: {replicas: 10, phase: Sideways}}}
      - {name: status against its scale, body: {status: {replicas: -1, selector: 1}}}
      - {name: no status, body: {status: null}}
  - get: /apis/example.com/v1

  - post: example.com/v1:widgets
    body: *widget
    only: []
    cases:
      text: {metadata.name: b, spec.free.cell: soon}
      integer: {metadata.name: c, spec.free.cell: 2}
      fraction: {metadata.name: d, spec.free.cell: 2.5}
      boolean: {metadata.name: e, spec.free.cell: true}
      list: {metadata.name: f, spec.free.cell: [a, {b: 1}]}
      nothing: {metadata.name: g, spec.free=: {cell: null}}
      empty: {metadata.name: h, spec.free.cell: ""}
  - {get: example.com/v1:widgets?includeObject=None, accept: table}
