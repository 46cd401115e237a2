# A kind that uses the parts of a definition that Agones' kinds do not.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
      additionalPrinterColumns:
        - {name: Text, type: string, jsonPath: .spec.free.cell}
        - {name: Integer, type: integer, jsonPath: .spec.free.cell}
        - {name: Number, type: number, jsonPath: .spec.free.cell}
        - {name: Boolean, type: boolean, jsonPath: .spec.free.cell}
        - {name: Date, type: date, jsonPath: .spec.free.cell}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            metadata: {type: object, properties: {name: {type: string, maxLength: 9}}}
            status:
              type: object
              properties:
                replicas: {type: integer, maximum: 9}
                selector: {type: string}
                phase: {type: string, enum: [Up, Down]}
            spec:
              type: object
              properties:
                replicas: {type: integer, format: int32}
                free:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {known: {type: object, properties: {size: {type: integer, default: 1}}}}
                anything: {x-kubernetes-preserve-unknown-fields: true}
                freeItems: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}
                open: {type: object, additionalProperties: true}
                closed: {type: object, additionalProperties: false}
                resource: {type: object, x-kubernetes-embedded-resource: true, properties: {data: {type: string}}}
                nested: {type: object, properties: {inner: {type: object, default: {}, properties: {leaf: {type: string, default: x}}}}}
                filled: {type: array, items: {type: string, default: x}, minItems: 1, maxItems: 2}
                maybe: {type: object, properties: {word: {type: string, nullable: true, default: x, enum: [x]}}}
                sizes: {type: object, additionalProperties: {type: integer, default: 1}, minProperties: 1, maxProperties: 2}
                word: {type: string, minLength: 2, maxLength: 3}
                ratio: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 1.5, exclusiveMaximum: true, multipleOf: 0.1}
                even: {type: integer, multipleOf: 2, enum: [2, 3]}
                amount: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^\d+%$'}
                keyed:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, port]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, port: {type: integer, default: 80}, note: {type: string}}
                source:
                  type: object
                  x-kubernetes-map-type: atomic
                  properties: {file: {type: string}, url: {type: string}}
                  oneOf: [{required: [file]}, {required: [url], properties: {url: {minLength: 3}}}]
                either: {type: string, anyOf: [{pattern: ^a}, {pattern: ^b}]}
                both: {type: integer, allOf: [{minimum: 5}, {multipleOf: 5}], not: {enum: [10]}}
                formats:
                  type: object
                  properties:
                    bsonobjectid: {type: array, items: {type: string, format: bsonobjectid}}
                    byte: {type: array, items: {type: string, format: byte}}
                    cidr: {type: array, items: {type: string, format: cidr}}
                    creditcard: {type: array, items: {type: string, format: creditcard}}
                    date: {type: array, items: {type: string, format: date}}
                    date-time: {type: array, items: {type: string, format: date-time}}
                    duration: {type: array, items: {type: string, format: duration}}
                    email: {type: array, items: {type: string, format: email}}
                    hexcolor: {type: array, items: {type: string, format: hexcolor}}
                    hostname: {type: array, items: {type: string, format: hostname}}
                    ipv4: {type: array, items: {type: string, format: ipv4}}
                    ipv6: {type: array, items: {type: string, format: ipv6}}
                    isbn: {type: array, items: {type: string, format: isbn}}
                    k8s-long-name: {type: array, items: {type: string, format: k8s-long-name}}
                    k8s-short-name: {type: array, items: {type: string, format: k8s-short-name}}
                    mac: {type: array, items: {type: string, format: mac}}
                    password: {type: array, items: {type: string, format: password}}
                    rgbcolor: {type: array, items: {type: string, format: rgbcolor}}
                    ssn: {type: array, items: {type: string, format: ssn}}
                    unknown: {type: array, items: {type: string, format: unknown}}
                    uri: {type: array, items: {type: string, format: uri}}
                    uuid: {type: array, items: {type: string, format: uuid}}
                    uuid3: {type: array, items: {type: string, format: uuid3}}
                    uuid4: {type: array, items: {type: string, format: uuid4}}
                    uuid5: {type: array, items: {type: string, format: uuid5}}
