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
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - {rule: "self.metadata.name != 'bad' && self.kind == 'Gadget'", message: not that name}
            - {rule: "!has(self.spec.min) || self.spec.min != 13", fieldPath: .spec.min, reason: FieldValueForbidden}
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - rule: '!has(self.min) || self.min <= self.max'
                  message: fallback
                  messageExpression: "'min is over %d'.format([self.max])"
                - {rule: "self.?mode.orValue('') != 'gpu'", fieldPath: ".limits['example.com/gpu']", reason: FieldValueRequired}
                - {rule: "self.?mode.orValue('') != 'twice'", reason: FieldValueDuplicate, message: unseen}
              properties:
                min: {type: integer}
                max: {type: integer, default: 20, maximum: 100}
                mode: {type: string, enum: [gpu, twice]}
                id: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}
                tier:
                  type: integer
                  x-kubernetes-validations:
                    - rule: 'oldSelf.hasValue() ? self >= oldSelf.value() : self == 1'
                      optionalOldSelf: true
                      messageExpression: "oldSelf.hasValue() ? 'may not fall' : 'starts at 1'"
                limits:
                  type: object
                  maxProperties: 9
                  additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self > 0}, {rule: self >= oldSelf}]}
                ports:
                  type: array
                  maxItems: 9
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, port: {type: integer}}
                    x-kubernetes-validations: [{rule: self.port == oldSelf.port}]
                tags: {type: array, maxItems: 9, items: {type: string}}
                # The estimate gives keys no length, so only the limits at run time stop these.
                keys:
                  type: array
                  maxItems: 20
                  items:
                    type: object
                    maxProperties: 1
                    additionalProperties: {type: integer}
                    x-kubernetes-validations: [{rule: 'self.all(key, key.contains(key))'}]
            status:
              type: object
              properties:
                ready: {type: integer, x-kubernetes-validations: [{rule: self >= 0}]}
