# Keyed lists, atomic values, defaults, status and scale, on built-in kinds.
managed_fields: true
define:
  - &bare {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &web
    <<: *bare
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - {name: app, image: nginx, args: [a], ports: [{containerPort: 443}, {containerPort: 80}], env: [{name: A, value: a}, {name: B, value: b}]}
  - &scale {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web}}
  - &short [message, details, metadata.managedFields, metadata.generation, metadata.resourceVersion, spec.replicas, spec.template.spec.containers, status]
steps:
  - {name: status of nothing, patch: "apps/v1:deployments/web/status?fieldManager=one", content: apply, body: *web}
  - {name: scale of nothing, patch: "apps/v1:deployments/web/scale?fieldManager=one", content: apply, body: *scale}
  - {name: a create owns its defaults, post: "apps/v1:deployments?dryRun=All", body: *web}
  - {name: an apply does not, patch: "apps/v1:deployments/web?fieldManager=one", content: apply, body: *web}
  - content: apply
    body: *bare
    only: *short
    patch: apps/v1:deployments/web?fieldManager=two
    each:
      - name: conflicts in lists
        with: {spec.template.spec.containers: [{name: app, args: [a, b], env: [{name: A, value: z}]}], spec.selector.matchLabels.b: c}
      - name: items among another's
        with: {spec.template.spec.containers: [{name: side, image: envoy}, {name: app, env: [{name: C}, {name: B}, {name: D}, {name: A}]}]}
      - {name: and without them, with: {spec.template.spec.containers: [{name: app, ports: [{containerPort: 80, name: http}]}]}}
      - {name: a shared item stays, patch: "apps/v1:deployments/web?fieldManager=one", body: *web, with: {spec.template.spec.containers.0.ports: null}}
      - {name: status is out of reach, with: {status.replicas: 5}}
      - name: and the spec from status
        patch: apps/v1:deployments/web/status?fieldManager=two
        with: {spec.replicas: 9, metadata: {labels: {a: b}, annotations: {a: b}}, status: {replicas: 1, conditions: [{type: A, status: "True"}]}}
      - {name: a conflict in status, patch: "apps/v1:deployments/web/status?fieldManager=three", with: {status.replicas: 2}}
      - {name: status forgets, patch: "apps/v1:deployments/web/status?fieldManager=two", with: {status.replicas: 1}}
      - {name: status ignores sent managers, patch: apps/v1:deployments/web/status, content: merge, with: {metadata.managedFields=: [{}], status.readyReplicas: 1}}
      - name: two variables of one name
        patch: apps/v1:deployments/web?fieldManager=editor
        content: json-patch
        body: [{op: add, path: /spec/template/spec/containers/0/env/-, value: {name: A, value: again}}]
      - {name: conflict with them, with: {spec.template.spec.containers: [{name: app, env: [{name: A, value: z}]}]}}
      - {name: replace them, patch: "apps/v1:deployments/web?fieldManager=two&force=true", with: {spec.template.spec.containers: [{name: app, env: [{name: A, value: z}]}]}}

  - {name: a conflict through scale, patch: "apps/v1:deployments/web/scale?fieldManager=hpa", content: apply, body: *scale, with: {spec.replicas: 3}}
  - {name: force through scale, patch: "apps/v1:deployments/web/scale?fieldManager=hpa&force=true", content: apply, body: *scale, with: {spec.replicas: 3}}
  - {name: a conflict with scale, patch: "apps/v1:deployments/web?fieldManager=three", content: apply, body: *bare, with: {spec.replicas: 2}}
  - {patch: "apps/v1:deployments/web/scale?fieldManager=person", body: {spec: {replicas: 4}}}
  - {get: apps/v1:deployments/web, only: *short}
  - {name: a conflict with its update, patch: "apps/v1:deployments/web/scale?fieldManager=hpa", content: apply, body: *scale, with: {spec.replicas: 3}}
  - {name: to zero is a removal, put: apps/v1:deployments/web/scale, body: *scale}
  - {name: and then untracked, put: apps/v1:deployments/web/scale, body: *scale, with: {spec.replicas: 1}}
  - {get: apps/v1:deployments/web, only: *short}
  - {name: so an apply meets earlier writers, patch: "apps/v1:deployments/web/scale?fieldManager=hpa", content: apply, body: *scale, with: {spec.replicas: 3}}

  - name: what admission and allocation add is owned by nobody
    post: pods
    body: {metadata: {name: a}, spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: 1}}}]}}
  - {post: pods/a/binding, body: {metadata: {name: a}, target: {name: node}}}
  - {patch: "pods/a/status?fieldManager=kubelet", content: strategic, body: {status: {podIP: 10.0.0.1, conditions: [{type: Ready, status: "True"}]}}, only: [metadata]}
  - {post: services, body: {metadata: {name: a}, spec: {type: NodePort, selector: {a: b}, ports: [{port: 80}]}}}
  - patch: services/b?fieldManager=one
    content: apply
    body: {apiVersion: v1, kind: Service, metadata: {name: b}, spec: {type: NodePort, ports: [{port: 80}]}}
    cases: {created: {}, again: {}, another port: {spec.ports.0.port: 81}, another type: {spec.type: null}}
  - {patch: "/api/v1/namespaces/applied?fieldManager=one", content: apply, body: {apiVersion: v1, kind: Namespace, metadata: {name: applied}}}
  - {name: the server's own, get: /api/v1/namespaces/default}
