# The rules of a custom resource: where and how they report, transitions, budgets and ratcheting.
reference_crds: [tests/definitions/rules.yaml]
define:
  - &gadget
    apiVersion: example.com/v1
    kind: Gadget
    metadata: {name: one}
    spec: {min: 1, id: a, tier: 1, limits: {cpu: 2}, ports: [{name: a, port: 1}, {name: b, port: 2}], tags: [old]}
  - &long {$(repeat 9900 k): 1}
steps:
  - post: example.com/v1:gadgets?dryRun=All
    body: *gadget
    cases:
      at the root: {metadata.name: bad}
      with a path and a reason: {spec.min: 13}
      with a computed message: {spec.min: 21}
      required: {spec.mode: gpu}
      duplicate: {spec.mode: twice}
      in a map: {spec.limits.cpu: 0}
      without an old value: {spec.tier: 2}
      beside a mild fault: {spec.max: 101, spec.min: 102}
      beside a grave fault: {spec.mode: other, spec.min: 21}
      failing: {spec: null}
      one costly rule: {spec.keys: [{$(repeat 10001 k): 1}, *long]}
      many costly rules: {spec.keys: [*long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long]}
  - {post: example.com/v1:gadgets, body: *gadget}
  - patch: example.com/v1:gadgets/one?dryRun=All
    only: [message]
    each:
      - body: {spec: {id: b}}
      - body: {spec: {id: null}}
      - body: {spec: {tier: 0}}
      - body: {spec: {limits: {cpu: 1, memory: 1}}}
      - body: {spec: {ports: [{name: b, port: 2}, {name: c, port: 1}, {name: a, port: 3}]}}
  - {patch: example.com/v1:gadgets/one/status, body: {status: {ready: -1}}}

  - patch: /apis/apiextensions.k8s.io/v1/customresourcedefinitions/gadgets.example.com
    content: json-patch
    only: []
    body:
      - op: add
        path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/tags/items/x-kubernetes-validations
        value: [{rule: self != 'old'}]
      - op: add
        path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/min/x-kubernetes-validations
        value: [{rule: self > 5}]
  - {patch: example.com/v1:gadgets/one?dryRun=All, body: {spec: {min: 2, tags: []}}, until: {code: 422}}
  - patch: example.com/v1:gadgets/one?dryRun=All
    only: [message]
    unordered: [warnings]
    each:
      - body: {spec: {max: 30}}
      - body: {spec: {tags: [old, new]}}
      - {patch: example.com/v1:gadgets/one/status, body: {status: {ready: 1}}}

  - post: /apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All
    only: [details.causes]
    unordered: [details.causes]
    mask: ['selfType(\d*)']
    body:
      metadata: {name: trials.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Trial, plural: trials}
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    cases:
      malformed rules:
        spec.versions.0.schema.openAPIV3Schema:
          properties: {a: {type: integer}}
          x-kubernetes-validations:
            - {rule: ' '}
            - {rule: 'true', message: ' ', messageExpression: ' ', reason: Other, fieldPath: ' '}
            - {rule: 'true', message: "a\nb", fieldPath: .b}
            - {rule: "true &&\ntrue", fieldPath: a}
            - {rule: nonsense, fieldPath: '.a[0]'}
      messages and old values:
        spec.versions.0.schema.openAPIV3Schema:
          x-kubernetes-validations:
            - {rule: 'true', messageExpression: '1', reason: FieldValueInvalid}
            - {rule: 'true', messageExpression: self.a}
            - {rule: 'true', optionalOldSelf: false}
            - {rule: self == oldSelf, optionalOldSelf: true, messageExpression: '1'}
            - {rule: self.metadata.namespace == ''}
      old values that cannot be paired:
        spec.versions.0.schema.openAPIV3Schema.properties.a:
          type: array
          items: {type: object, properties: {b: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}
      no type:
        spec.versions.0.schema.openAPIV3Schema.properties.a:
          x-kubernetes-preserve-unknown-fields: true
          x-kubernetes-validations: [{rule: 'true'}]
      in a branch:
        spec.versions.0.schema.openAPIV3Schema.allOf: [{x-kubernetes-validations: [{rule: 'true'}]}]
      without bounds:
        spec.versions.0.schema.openAPIV3Schema.properties:
          a: {type: array, items: {type: string}, x-kubernetes-validations: [{rule: "self.all(s, s.contains('a'))"}]}
          b: {type: array, items: {type: integer, x-kubernetes-validations: [{rule: 'self in [1, 2]'}]}}
          c: {type: integer, x-kubernetes-validations: [{rule: 'true', messageExpression: "'is ' + string(self)"}]}
      defaults:
        spec.versions.0.schema.openAPIV3Schema.properties:
          a: {type: integer, default: 0, x-kubernetes-validations: [{rule: self > 0}]}
          b: {type: integer, default: 0, x-kubernetes-validations: [{rule: self > oldSelf}]}
          c: {type: integer, default: 0, x-kubernetes-validations: [{rule: oldSelf.hasValue(), optionalOldSelf: true}]}
          d: {type: object, default: {e: 1}, properties: {e: {type: integer, x-kubernetes-validations: [{rule: nonsense}]}}}
