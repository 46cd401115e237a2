# Generation, and the split between an object, its status and its scale.
steps:
  - name: web
    post: apps/v1:deployments
    body:
      metadata: {name: web}
      spec:
        selector: {matchLabels: {app: web}}
        template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}
  - patch: apps/v1:deployments/web
    only: [metadata, spec.replicas, status]
    cases:
      a label keeps the generation: {metadata.labels.tier: one}
      the spec raises it: {spec.replicas: 2}
      the client cannot: {metadata.generation: 9}
      status is ignored: {status.replicas: 5}
      a default changes nothing: {spec.revisionHistoryLimit=: null}
  - patch: apps/v1:deployments/web/status
    only: [metadata, spec.replicas, status, message, details]
    cases:
      status is written: {status.replicas: 2}
      the same status again: {status.replicas: 2}
      the spec is ignored: {spec.replicas: 7}
      status is validated: {status.replicas: -1}
  - {name: stale status, put: apps/v1:deployments/web/status, body: $(web), with: {status.replicas: 1}}
  - get: apps/v1:deployments/web/status
  - {name: scale, get: apps/v1:deployments/web/scale}
  - {name: scaled, put: apps/v1:deployments/web/scale, body: $(scale), with: {spec.replicas: 3}}
  - {name: stale scale, put: apps/v1:deployments/web/scale, body: $(scale), with: {spec.replicas: 4}}
  - {name: same scale, put: apps/v1:deployments/web/scale, body: $(scaled)}
  - {name: wrong kind, put: apps/v1:deployments/web/scale, body: $(web)}
  - patch: apps/v1:deployments/web/scale
    each:
      - {body: {spec: {replicas: 4}}}
      - {content: strategic, body: {spec: {replicas: 5}}}
      - {content: json-patch, body: [{op: replace, path: /spec/replicas, value: 0}]}
      - {patch: apps/v1:deployments/web/scale?dryRun=All, body: {spec: {replicas: 9}}}
  - {get: apps/v1:deployments/web, only: [metadata, spec.replicas]}
  - get: apps/v1:deployments/missing/status
  - get: apps/v1:deployments/missing/scale
  - {put: apps/v1:deployments/missing/status, body: $(web), with: {metadata=: {name: missing}}}
  - {put: apps/v1:deployments/missing/scale, body: {metadata: {name: missing}, spec: {replicas: 1}}}
  - {patch: apps/v1:deployments/missing/scale, body: {spec: {replicas: 1}}}
