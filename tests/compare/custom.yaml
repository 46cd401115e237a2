# The custom kind that `cargo xtask compare` installs, and the objects that its random ones start from.
definition:
  metadata: {name: widgets.compare.example.com}
  spec:
    group: compare.example.com
    scope: Namespaced
    names: {plural: widgets, kind: Widget}
    versions:
      - name: v1
        served: true
        storage: true
        subresources:
          status: {}
          scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                x-kubernetes-validations:
                  - {rule: "!has(self.most) || self.replicas <= self.most", fieldPath: .replicas}
                  - {rule: "!has(self.tags) || self.tags.all(tag, !tag.startsWith('x'))", reason: FieldValueForbidden}
                properties:
                  replicas: {type: integer, default: 1, minimum: 0}
                  most: {type: integer, format: int32, maximum: 1000}
                  ratio: {type: number, exclusiveMinimum: true, minimum: 0}
                  mode: {type: string, enum: [Fast, Safe], default: Safe}
                  class: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: self == oldSelf}]}
                  host: {type: string, pattern: '^[a-z0-9.-]+$'}
                  address: {type: string, format: ipv4}
                  note: {type: string, nullable: true}
                  paused: {type: boolean}
                  share: {x-kubernetes-int-or-string: true}
                  arguments: {type: array, items: {type: string, minLength: 1}}
                  steps: {type: array, x-kubernetes-list-type: atomic, items: {type: object, properties: {wait: {type: integer, default: 5}}}}
                  tags: {type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: string, maxLength: 63}}
                  ports:
                    type: array
                    maxItems: 8
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [port, protocol]
                    items:
                      type: object
                      required: [port]
                      properties:
                        port: {type: integer, minimum: 1, maximum: 65535}
                        protocol: {type: string, enum: [TCP, UDP], default: TCP}
                        weight: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf}]}
                  selector: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
                  parts:
                    type: object
                    maxProperties: 3
                    additionalProperties: {type: object, properties: {size: {type: integer}, color: {type: string, default: red}}}
                  limits: {type: object, default: {}, properties: {low: {type: integer, default: 0}, high: {type: integer}}}
                  source:
                    type: object
                    oneOf: [{required: [file]}, {required: [url]}]
                    properties: {file: {type: string}, url: {type: string}}
                  settings: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: object, properties: {size: {type: integer}}}}}
                  anything: {x-kubernetes-preserve-unknown-fields: true}
                  template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              status:
                type: object
                properties:
                  replicas: {type: integer}
                  selector: {type: string}
                  phase: {type: string, enum: [Pending, Ready], x-kubernetes-validations: [{rule: "oldSelf != 'Ready' || self == 'Ready'"}]}
                  conditions:
                    type: array
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [type]
                    items: {type: object, required: [type], properties: {type: {type: string}, status: {type: string, default: Unknown}}}
objects:
  - {}
  - spec: {replicas: 2, most: 5, class: a, tags: [a, b], ports: [{port: 80, weight: 2}, {port: 53, protocol: UDP}]}
    status: {replicas: 1, phase: Ready, conditions: [{type: a}]}
  - spec: {arguments: [a], steps: [{}], selector: {app: a}, parts: {a: {size: 1}}, source: {file: a}, note: null, share: 5%}
  - spec:
      ratio: 0.5
      settings: {known: {size: 1}, other: {a: [1]}}
      anything: {a: {b: 1}}
      template: {apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}}, spec: {a: b}}
