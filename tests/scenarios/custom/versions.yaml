# One object in several versions, with no webhook, and what a change of its definition does to it.
define:
  - &crds /apis/apiextensions.k8s.io/v1/customresourcedefinitions
  - &crd /apis/apiextensions.k8s.io/v1/customresourcedefinitions/shirts.example.com
  - &text {type: string}
  - &old
    openAPIV3Schema:
      type: object
      properties:
        spec: {type: object, properties: {color: *text, old: {type: string, default: old}, size: {type: integer}}}
        status: {type: object, properties: {worn: {type: boolean}}}
  - &new
    openAPIV3Schema:
      type: object
      properties:
        spec: {type: object, properties: {color: *text, new: {type: string, default: new}, size: {type: integer}}}
        status: {type: object, properties: {worn: {type: boolean}}}
steps:
  - post: *crds
    only: []
    body:
      metadata: {name: shirts.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Shirt, plural: shirts, listKind: Wardrobe, shortNames: [sh], categories: [clothes]}
        versions:
          - {name: v1beta1, served: true, storage: true, deprecated: true, schema: *old, selectableFields: [{jsonPath: .spec.size}]}
          - {name: other, served: true, storage: false, deprecated: true, deprecationWarning: Use "v1", schema: *new}
          - {name: v10alpha1, served: true, storage: false, schema: *new}
          - {name: v2, served: false, storage: false, schema: *new}
          - name: v1
            served: true
            storage: false
            schema: *new
            subresources: {status: {}}
            selectableFields: [{jsonPath: .spec.color}]
            additionalPrinterColumns: [{name: Color, type: string, jsonPath: .spec.color}]
  - {wait: *crd, until: {status.conditions.1.status: "True"}, only: [status]}
  - {name: red, post: example.com/v1:shirts, body: {apiVersion: example.com/v1, kind: Shirt, metadata: {name: red}, spec: {color: red, size: 1}}}
  - {name: changes, watch: "example.com/v1:shirts?resourceVersion=$(red.rv)&fieldSelector=spec.color=blue"}
  - {name: blue, post: example.com/v1beta1:shirts, body: {apiVersion: example.com/v1beta1, kind: Shirt, metadata: {name: blue}, spec: {color: blue, size: 2}}}
  - each:
      - get: /apis/example.com
      - get: /apis/example.com/v1
      - get: /apis/example.com/v2
      - get: example.com/v2:shirts
      - get: example.com/other:shirts/red
      - get: example.com/v1beta1:shirts
      - get: example.com/v1beta1:shirts?fieldSelector=spec.size=1
      - get: example.com/v1beta1:shirts?fieldSelector=spec.color=red
      - get: example.com/v1:shirts?fieldSelector=spec.color=red&limit=1
      - {get: example.com/v1:shirts, accept: table}
      - {get: example.com/v1beta1:shirts/red, accept: table}
      - get: example.com/v1beta1:shirts/red/status
  - {name: status, patch: example.com/v1:shirts/blue/status, body: {status: {worn: true}}}
  - {name: no change, patch: example.com/v1:shirts/blue, body: {}}
  - {name: dry, patch: "example.com/v1:shirts/blue?dryRun=All", body: {spec: {size: 3}}}
  - {name: green, patch: example.com/v1beta1:shirts/blue, body: {spec: {color: green}}}
  - {next: changes, count: 3}
  - {name: another version's body, put: example.com/v1:shirts/blue, body: $(green)}
  - name: stored as v1
    patch: *crd
    content: json-patch
    only: [status.storedVersions, metadata.generation]
    body:
      - {op: replace, path: /spec/versions/0/storage, value: false}
      - {op: replace, path: /spec/versions/4/storage, value: true}
      - {op: add, path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/color/default, value: white}
      - {op: add, path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/fit, value: {type: string, default: slim}}
      - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/old}
  - {name: the watch ends, next: changes, count: all}
  - {name: read by the new schema, get: example.com/v1beta1:shirts/red}
  - {name: rewritten, patch: example.com/v1:shirts/red, body: {}}
  - {name: v1beta1 is still stored, patch: *crd, content: json-patch, body: [{op: remove, path: /spec/versions/0}]}
  - patch: /apis/apiextensions.k8s.io/v1/customresourcedefinitions/shirts.example.com/status
    body: {status: {storedVersions: [v1]}}
    only: [status.storedVersions]
  - {delete: example.com/v10alpha1:shirts}
