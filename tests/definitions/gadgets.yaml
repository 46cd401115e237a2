# A kind with every way in which a definition can say how fields are owned.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status:
              type: object
              properties:
                size: {type: integer}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items: {type: object, required: [type], properties: {type: {type: string}, status: {type: string}}}
            spec:
              type: object
              properties:
                size: {type: integer}
                ratio: {type: number}
                mode: {type: string, default: auto}
                note: {type: string, nullable: true}
                since: {type: string, format: date-time}
                amount: {x-kubernetes-int-or-string: true}
                plain: {type: array, items: {type: string}}
                tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                pairs:
                  type: array
                  x-kubernetes-list-type: set
                  items: {type: object, x-kubernetes-map-type: atomic, properties: {left: {type: string}}}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [protocol, port]
                  items:
                    type: object
                    required: [port]
                    properties:
                      port: {type: integer}
                      protocol: {type: string, default: TCP}
                      name: {type: string}
                      hosts: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                source: {type: object, x-kubernetes-map-type: atomic, properties: {file: {type: string}, url: {type: string}}}
                selector: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
                limits: {type: object, properties: {low: {type: integer}, high: {type: integer}}}
                parts:
                  type: object
                  additionalProperties: {type: object, properties: {color: {type: string}, weight: {type: integer}}}
                free:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {known: {type: object, properties: {size: {type: integer}}}}
                anything: {x-kubernetes-preserve-unknown-fields: true}
                resource: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
