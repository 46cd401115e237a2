define:
  - &deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: nginx}]}
steps:
  - name: web
    post: apps/v1:deployments
    body: *deployment
    only: []
    with:
      spec.selector.matchExpressions: [{key: tier, operator: NotIn, values: [b, a]}]
      spec.template.spec.containers: [{name: app, image: nginx, resources: {limits: {memory: 1Gi}}}, {name: log, image: "busybox:1"}]
      spec.template.spec.imagePullSecrets: [{}]
  - put: apps/v1:deployments/web?dryRun=All
    body: $(web)
    only: [message, details, metadata.generation, status]
    cases:
      label: {metadata.labels: {a: b}}
      annotation: {metadata.annotations: {a: b}}
      replicas: {spec.replicas: 3}
      same amount in another notation: {spec.template.spec.containers.0.resources.limits.memory: "1073741824"}
      status is ignored: {status.replicas: 3}
      gated field: {spec.template.spec.hostnameOverride: other}
      selector: {spec.selector.matchLabels.app: shop}
      no selector: {spec.selector: null}
      recreate with the old limits: {spec.strategy.type: Recreate}
      finalizer: {metadata.finalizers: [mine]}
  - put: apps/v1:deployments/web/status?dryRun=All
    body: $(web)
    only: [message, details, metadata.generation, metadata.labels, metadata.annotations, spec.replicas, status]
    cases:
      only status and annotations change: {metadata: {labels: {a: b}, annotations: {c: d}}, spec.replicas: 5, status: {replicas: 1, terminatingReplicas: 1}}
      negative: {status: {observedGeneration: -1, replicas: -1, unavailableReplicas: -1, collisionCount: -1}}
      more than there are: {status: {replicas: 1, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 3}}
      condition: {status.conditions: [{type: Available, status: "True"}]}
  - patch: apps/v1:deployments/web/status
    only: [message, status]
    each:
      - body: {status: {replicas: 4, updatedReplicas: 3, readyReplicas: 2, availableReplicas: 1, collisionCount: 2}}
      - body: {status: {collisionCount: 1}}
      - body: {status: {collisionCount: null}}
  - {name: scale, get: apps/v1:deployments/web/scale}
  - {put: apps/v1:deployments/web/scale, body: $(scale), with: {spec.replicas: 5}}
  - {get: apps/v1:deployments/web, only: [metadata.generation, spec.replicas]}
  - {get: apps/v1:deployments, accept: table}
  - {get: apps/v1:deployments?fieldSelector=status.replicas=4}
  - {delete: apps/v1:deployments/web}
