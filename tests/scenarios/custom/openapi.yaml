# How OpenAPI shows a custom kind that keeps unknown fields, as a whole or in part.
define:
  - &definition
    metadata: {name: opens.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {plural: opens, kind: Open}
      versions:
        - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
        - name: v2
          served: true
          storage: false
          selectableFields: [{jsonPath: .colour}]
          schema:
            openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true, required: [colour], properties: {colour: {type: string}}}
        - name: v3
          served: true
          storage: false
          schema:
            openAPIV3Schema:
              type: object
              properties:
                open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {colour: {type: string}}}
                any: {x-kubernetes-preserve-unknown-fields: true}
                maybe: {type: string, nullable: true}
steps:
  - {post: /apis/apiextensions.k8s.io/v1/customresourcedefinitions, body: *definition, only: []}
  - get: /openapi/v2
    until: {definitions.(com.example.v3.Open).type: object}
    only: [definitions.(com.example.v1.Open), definitions.(com.example.v2.Open), definitions.(com.example.v3.Open)]
  - get: /openapi/v3/apis/example.com/v1
    until: {openapi: 3.0.0}
    only: [components.schemas.(com.example.v1.Open)]
