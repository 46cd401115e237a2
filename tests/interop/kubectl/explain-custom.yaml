# A custom kind is explained in the words of its definition.
files:
  shirts.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: shirts.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Shirt, plural: shirts}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              description: A shirt to wear.
              type: object
              properties:
                apiVersion: {type: string, description: The version of the shirt.}
                kind: {type: string, description: The kind of the shirt.}
                metadata: {type: object}
                spec:
                  description: |-
                    What the shirt should be like.

                    It is made to measure.
                  type: object
                  required: [color]
                  properties:
                    color: {type: string, enum: [red, blue], default: red, description: The color of its cloth.}
                    size: {x-kubernetes-int-or-string: true, description: A number or a letter.}
                    pattern: {type: object, x-kubernetes-preserve-unknown-fields: true, description: Anything at all.}
                    note: {type: string, nullable: true, description: It may be null.}
                    tags: {type: object, description: Its tags., additionalProperties: {type: string, description: The text of one tag.}}
                    pockets:
                      type: array
                      description: Its pockets.
                      items: {type: object, description: One pocket., properties: {depth: {type: integer, description: In centimetres.}}}
steps:
  - run: kubectl apply -f shirts.yaml
  - run: for try in {1..100}; do kubectl explain shirts && kubectl explain shirts --output plaintext-openapiv2 && break; sleep 0.1; done >/dev/null 2>&1
  # The descriptions of apiVersion, kind and metadata are the server's own.
  - run: kubectl explain shirts | sed '/^  apiVersion/,/^  spec/d'
  - run: kubectl explain shirts.spec
  - run: kubectl explain shirts.spec --recursive
  - run: kubectl explain shirts.spec.color
  - run: kubectl explain shirts.spec.tags
  - run: kubectl explain shirts.spec.pockets
  - run: kubectl explain shirts.spec.missing
  - run: kubectl explain shirts.spec --output plaintext-openapiv2
  - run: kubectl explain shirts.spec.pockets --output plaintext-openapiv2
