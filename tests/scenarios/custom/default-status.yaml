# A status with a default is dropped on create like any other, and then shows its default.
steps:
  - post: /apis/apiextensions.k8s.io/v1/customresourcedefinitions
    only: []
    body:
      metadata: {name: gates.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Gate, plural: gates}
        versions:
          - name: v1
            served: true
            storage: true
            subresources: {status: {}}
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  status:
                    type: object
                    default: {phase: Pending}
                    properties: {phase: {type: string}, tries: {type: integer, default: 0}}
  - {wait: /apis/apiextensions.k8s.io/v1/customresourcedefinitions/gates.example.com, until: {status.conditions.1.status: "True"}, only: [kind]}
  - {post: example.com/v1:gates, body: {apiVersion: example.com/v1, kind: Gate, metadata: {name: a}, status: {phase: Open}}}
  - get: example.com/v1:gates/a
  - {patch: example.com/v1:gates/a/status, body: {status: {phase: Open}}}
  - {patch: example.com/v1:gates/a/status, body: {status: null}}
