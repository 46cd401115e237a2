# Bounds below zero, what an apply leaves to be pruned, and faults of expressions beside other faults.
define:
  - &crds /apis/apiextensions.k8s.io/v1/customresourcedefinitions
  - &crd
    metadata: {name: things.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Thing, plural: things}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}]
  - &thing {apiVersion: example.com/v1, kind: Thing, metadata: {name: a}}
  - &wrong [{rule: self.missing}]
steps:
  - post: *crds
    body: *crd
    only: []
    with:
      spec.versions.0.subresources.scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      spec.versions.0.schema.openAPIV3Schema.properties.spec.properties:
        replicas: {type: integer}
        text: {type: string, maxLength: -1, minLength: -1}
        list: {type: array, items: {type: string}, maxItems: -1, minItems: -1}
        map: {type: object, additionalProperties: {type: string}, maxProperties: -2}
        anything: {x-kubernetes-preserve-unknown-fields: true}
        free: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: object, properties: {size: {type: integer}}}}}
  - {get: example.com/v1:things, until: {kind: ThingList}, only: []}
  - post: example.com/v1:things?dryRun=All
    body: *thing
    cases: {text: {spec.text: ""}, list: {spec.list=: []}, map: {spec.map=: {}}}
  - patch: example.com/v1:things/a?fieldManager=one
    content: apply
    body: *thing
    cases:
      a null: {spec=: {anything: null}}
      the null again: {spec=: {anything: null}}
      an unknown field: {spec.free.known: {size: 1, other: 1}}
      the unknown field again: {spec.free.known: {size: 1, other: 1}}
  - {patch: example.com/v1:things/a, body: {spec: {replicas: 1}}, only: []}
  - patch: example.com/v1:things/a/scale?fieldManager=two
    content: apply
    body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: a}, status: {replicas: 2}}

  - post: /apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All
    body: *crd
    with: {metadata.name: others.example.com, spec.names: {kind: Other, plural: others}}
    unordered: [message, details.causes]
    cases:
      a keyword beside them:
        spec.versions.0.schema.openAPIV3Schema.properties:
          spec: {x-kubernetes-validations: *wrong}
          status: {type: array, items: {type: string}, uniqueItems: true, x-kubernetes-list-type: bag, x-kubernetes-validations: *wrong}
      a keyword below them:
        spec.versions.0.schema.openAPIV3Schema.properties.spec:
          x-kubernetes-validations: *wrong
          properties: {a: {type: object, x-kubernetes-map-type: bag}, b: {type: object, x-kubernetes-validations: *wrong}}
      a nullable root: {spec.versions.0.schema.openAPIV3Schema: {nullable: true, x-kubernetes-validations: *wrong}}
      no structure:
        spec.versions.0.schema.openAPIV3Schema.properties:
          spec: {x-kubernetes-validations: [{rule: self.missing}, {rule: ""}]}
          status: {description: It has no type.}
