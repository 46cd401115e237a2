# What is checked of a definition. Nothing is stored, so no webhook is called.
define:
  - &crds /apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All
  - &text {type: string}
  - &version {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: *text}}}}
  - &definition
    metadata: {name: hats.example.com}
    spec: {group: example.com, scope: Cluster, names: {kind: Hat, plural: hats}, versions: [*version]}
steps:
  - post: *crds
    body: *definition
    ignore: [metadata]
    cases:
      nothing: {spec=: {}}
      names: {spec: {group: example, scope: Odd, names: {plural: A, singular: a.b, kind: 1a, listKind: 1a, shortNames: [""], categories: [A]}}}
      a bad group: {spec.group: A_b.c}
      a generated name: {metadata=: {generateName: hats-}}
      unapproved: {metadata.name: hats.k8s.io, spec.group: k8s.io}
      badly approved: {metadata: {name: hats.a.kubernetes.io, annotations: {api-approved.kubernetes.io: "yes"}}, spec.group: a.kubernetes.io}
      not protected: {metadata.name: hats.x-k8s.io, spec.group: x-k8s.io}
      unpruned: {spec.preserveUnknownFields: true}
      unpruned with defaults: {spec.preserveUnknownFields: true, spec.versions.0.schema.openAPIV3Schema.properties.a.default: a}
      two of a version: {spec.versions: [*version, *version]}
      no storage: {spec.versions.0: {name: V1, storage: false}}
      no schema: {spec.versions.0: {schema: null, selectableFields: [{jsonPath: .a}]}}
      own parts:
        spec.versions:
          - *version
          - name: v2
            schema: {openAPIV3Schema: {type: array}}
            subresources: {status: {}, scale: {}}
            additionalPrinterColumns: [{}]
            selectableFields: [{}]
      a shared schema with own fields: {spec.versions: [*version, {<<: *version, name: v2, storage: false, selectableFields: [{jsonPath: .a}]}]}
      own schemas with shared fields:
        spec.versions:
          - {<<: *version, selectableFields: [{jsonPath: .a}]}
          - {name: v2, schema: {openAPIV3Schema: {type: object, description: b, properties: {a: *text}}}, selectableFields: [{jsonPath: .a}]}
      not deprecated: {spec.versions.0.deprecationWarning: old}
      an unprintable warning: {spec.versions.0: {deprecated: true, deprecationWarning: "a\nb"}}
      scale: {spec.versions.0.subresources.scale: {specReplicasPath: spec.a, statusReplicasPath: .spec.a, labelSelectorPath: .a}}
      columns: {spec.versions.0.additionalPrinterColumns: [{name: a, type: text, format: odd, jsonPath: a}, {name: b, type: date, jsonPath: ".a["}]}
      fields:
        spec.versions.0.schema.openAPIV3Schema.properties: {metadata: {type: object, properties: {name: *text}}, m: {type: object, additionalProperties: *text}}
        spec.versions.0.selectableFields:
          [{jsonPath: a}, {jsonPath: .b}, {jsonPath: ".m['a']"}, {jsonPath: .m.}, {jsonPath: .m}, {jsonPath: .metadata.name}, {jsonPath: .a}, {jsonPath: .a},
           {jsonPath: .m.a}, {jsonPath: .m.b}, {jsonPath: .m.c}, {jsonPath: .m.d}, {jsonPath: .m.e}, {jsonPath: .m.f}]
      an odd strategy: {spec.conversion: {strategy: Odd, webhook: {clientConfig: {}, conversionReviewVersions: [v1]}}}
      no webhook: {spec.conversion: {strategy: Webhook}}
      review versions: {spec.conversion: {strategy: Webhook, webhook: {clientConfig: {}, conversionReviewVersions: [V, v2, v2]}}}
      a bad URL: {spec.conversion: {strategy: Webhook, webhook: {clientConfig: {url: "http://a@/b?c#d"}, conversionReviewVersions: [v1]}}}
      no URL: {spec.conversion: {strategy: Webhook, webhook: {clientConfig: {url: "https://a:b"}, conversionReviewVersions: [v1]}}}
      a bad Service: {spec.conversion: {strategy: Webhook, webhook: {clientConfig: {service: {port: 0, path: ab//C/}}, conversionReviewVersions: [v1]}}}
      a Service: {spec.conversion: {strategy: Webhook, webhook: {clientConfig: {service: {name: a, namespace: b}, caBundle: Cg==}, conversionReviewVersions: [v1]}}}
  - post: *crds
    body: *definition
    only: [message, details.causes, spec.versions.0.schema]
    unordered: [message, details.causes, warnings]
    cases:
      an untyped root: {spec.versions.0.schema.openAPIV3Schema=: {nullable: true, additionalProperties: true}}
      implied fields:
        spec.versions.0.schema.openAPIV3Schema.properties:
          {kind: {type: integer}, apiVersion: {}, metadata: {type: object, description: a, properties: {name: {type: string, default: a}}}}
      a root that narrows what it lacks:
        spec.versions.0.schema.openAPIV3Schema: {anyOf: [{properties: {b: {}, a: {items: {}}}}], not: {properties: {metadata: {}}}}
      a field that narrows what it lacks: {spec.versions.0.schema.openAPIV3Schema.properties.b: {type: object, anyOf: [{properties: {b: {}}}]}}
      untyped:
        spec.versions.0.schema.openAPIV3Schema.properties=:
          {a: {}, b: {type: array}, c: {type: array, items: {}}, d: {type: object, additionalProperties: {}}, e: {type: "null"}, f: {type: odd}}
      branches:
        spec.versions.0.schema.openAPIV3Schema.properties.a:
          oneOf: [{type: string, title: a, description: b, default: c, nullable: true, additionalProperties: true}, {additionalProperties: false}]
          not: {x-kubernetes-preserve-unknown-fields: true, x-kubernetes-int-or-string: true, x-kubernetes-list-type: set}
      either:
        spec.versions.0.schema.openAPIV3Schema.properties=:
          a: {x-kubernetes-int-or-string: true, anyOf: &either [{type: integer}, {type: string}]}
          b: {x-kubernetes-int-or-string: true, allOf: [{anyOf: *either}, {pattern: a}]}
      either with faults:
        spec.versions.0.schema.openAPIV3Schema.properties=:
          a: {x-kubernetes-int-or-string: true, x-kubernetes-preserve-unknown-fields: true, oneOf: *either}
      embedded:
        spec.versions.0.schema.openAPIV3Schema.properties=:
          a: {x-kubernetes-embedded-resource: true}
          b: {x-kubernetes-embedded-resource: true, type: object, additionalProperties: *text, properties: {kind: {type: integer}}}
          c: {x-kubernetes-embedded-resource: true, type: object, properties: {metadata: {type: object, x-kubernetes-embedded-resource: true}}}
      unsupported:
        spec.versions.0.schema.openAPIV3Schema.properties.a:
          {id: a, $ref: b, uniqueItems: true, additionalItems: true, patternProperties: {a: {}}, definitions: {a: {}}, dependencies: {a: [b]}}
      a meta-schema: {spec.versions.0.schema.openAPIV3Schema.$schema: a}
      a tuple: {spec.versions.0.schema.openAPIV3Schema.properties.a: {type: array, items: [*text]}}
      not preserved: {spec.versions.0.schema.openAPIV3Schema.x-kubernetes-preserve-unknown-fields: false}
      no boolean: {spec.versions.0.schema.openAPIV3Schema.properties.a.additionalProperties: 1}
      no schema for items: {spec.versions.0.schema.openAPIV3Schema.properties.a: {type: array, items: 1}}
      unknown keywords:
        spec.versions.0.schema.openAPIV3Schema.properties=:
          a: {type: array, odd: 1, items: {type: string, odd: 1, nullable: false, enum: []}}
          b: {type: object, additionalProperties: {type: number, odd: 1, minimum: 1.0}}
      formats: {spec.versions.0.schema.openAPIV3Schema.properties: {a: {format: odd}, b: {type: integer, format: odd}, c: {type: string, format: date-time}}}
      odd bounds: {spec.versions.0.schema.openAPIV3Schema.properties: {a: {maxLength: -1, minItems: -1}, b: {type: number, multipleOf: 0}}}
      list types:
        spec.versions.0.schema.openAPIV3Schema.properties=:
          a: {type: string, x-kubernetes-list-type: odd, x-kubernetes-map-type: odd}
          b: {type: array, items: *text, x-kubernetes-list-map-keys: [a]}
          c: {type: array, items: {type: object, nullable: true}, x-kubernetes-list-type: set}
          d: {type: array, items: {type: array, items: *text, x-kubernetes-list-type: set}, x-kubernetes-list-type: set}
          e: {type: array, items: *text, x-kubernetes-list-type: map}
          f: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]}
          g:
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [a, b, c, b]
            items: {type: object, required: [b], properties: {a: {type: object, nullable: true}, b: *text}}
      defaults:
        spec.versions.0.schema.openAPIV3Schema.properties=:
          a: {type: string, default: 1}
          b: {type: object, default: {c: 1, d: 2}, properties: {c: {type: integer, minimum: 2}}}
          c: {type: object, default: {}, required: [a], properties: {a: {type: string, default: a}}}
          d: {type: array, default: [b], items: {type: string, enum: [a], default: c}}
          e: {type: object, additionalProperties: {type: string, default: 1}}
      embedded defaults:
        spec.versions.0.schema.openAPIV3Schema.properties=:
          a: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true, default: {kind: A}}
          b:
            type: object
            x-kubernetes-embedded-resource: true
            properties:
              kind: {type: string, default: a.b}
              metadata: {type: object, properties: {name: {type: string, default: a/b}, labels: {type: object, additionalProperties: {type: string, default: a}}}}
  - post: *crds
    body: *definition
    only: [details.causes.*.field, details.causes.*.reason]
    cases:
      a bad pattern: {spec.versions.0.schema.openAPIV3Schema.properties.a.pattern: "(?=a)"}
      a pattern with a class of Unicode: {spec.versions.0.schema.openAPIV3Schema.properties.a.pattern: '\p{L}'}
      a pattern that repeats too often: {spec.versions.0.schema.openAPIV3Schema.properties.a.pattern: "a{1001}"}
      a root that status does not allow: {spec.versions.0: {subresources: {status: {}}, schema: {openAPIV3Schema: {minProperties: 1}}}}
