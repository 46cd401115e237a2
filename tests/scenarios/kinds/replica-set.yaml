# ReplicaSets, ReplicationControllers and PodTemplates.
define:
  - &template {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}
  - &set {metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: *template}}
  - &controller {metadata: {name: web}, spec: {template: *template}}
  - &verdict [message, details, metadata.generation, metadata.labels, spec.replicas, status]
  - &creates
    no spec: {spec: null}
    bad name and finalizer: {metadata: {name: Web, finalizers: [mine]}}
    warnings: {metadata.name: web.shop, spec.template.spec.containers.0.ports: [{containerPort: 80}, {containerPort: 80}]}
    negative: {spec: {replicas: -1, minReadySeconds: -2}}
    empty selector: {spec.selector=: {}, status.replicas: 1}
    no template: {spec.template: null}
    template for a job: {spec.template.spec: {restartPolicy: Never, activeDeadlineSeconds: 5, containers: []}}
  - &statuses
    only status changes: {metadata.labels: {a: b}, spec.replicas: 5, status: {replicas: 1, terminatingReplicas: 1}}
    negative status: {status: {observedGeneration: -1, replicas: -1, fullyLabeledReplicas: -1, readyReplicas: -1, availableReplicas: -1}}
    more than there are: {status: {replicas: 1, fullyLabeledReplicas: 2, readyReplicas: 2, availableReplicas: 3}}
steps:
  - {name: set, post: apps/v1:replicasets, body: *set}
  - {post: apps/v1:replicasets?dryRun=All, body: *set, with: {metadata.name: other}, only: *verdict, cases: *creates}
  - put: apps/v1:replicasets/web?dryRun=All
    body: $(set)
    only: *verdict
    cases:
      annotation: {metadata.annotations: {a: b}, status.replicas: 2}
      replicas: {spec.replicas: 3, spec.template.spec.containers.0.ports: [{containerPort: 80}, {containerPort: 80}]}
      selector: {spec.selector.matchLabels.app: shop}
      bad selector: {spec.selector.matchExpressions: [{key: a, operator: Near}]}
  - {put: apps/v1:replicasets/web/status?dryRun=All, body: $(set), only: *verdict, cases: *statuses}
  - {patch: apps/v1:replicasets/web/scale, body: {spec: {replicas: 4}}}
  - {get: apps/v1:replicasets, accept: table}
  - {get: apps/v1:replicasets?fieldSelector=status.replicas=0, only: [message, items.*.metadata.name]}
  - {delete: apps/v1:replicasets/web}

  - {name: controller, post: replicationcontrollers, body: *controller}
  - {post: replicationcontrollers?dryRun=All, body: *controller, with: {metadata.name: other}, only: *verdict, cases: *creates}
  - put: replicationcontrollers/web?dryRun=All
    body: $(controller)
    only: *verdict
    cases:
      other selector: {spec.selector.app: shop}
      selector and labels: {spec.selector.app: shop, spec.template.metadata.labels.app: shop}
      negative update: {spec.replicas: -1, metadata.finalizers: [mine]}
      warned of the old template: {spec.template.spec.containers.0.ports: [{containerPort: 80}, {containerPort: 80}]}
      lost template: {spec.template: null}
  - {put: replicationcontrollers/web/status?dryRun=All, body: $(controller), only: *verdict, cases: *statuses}
  - {patch: replicationcontrollers/web/scale, body: {spec: {replicas: 4}}}
  - {get: replicationcontrollers, accept: table}
  - {get: replicationcontrollers?fieldSelector=status.replicas=0, only: [message, items.*.metadata.name]}
  - {delete: replicationcontrollers/web?dryRun=All, only: [status, metadata.finalizers]}
  - {delete: replicationcontrollers/web?propagationPolicy=Background}

  - {name: template, post: podtemplates, body: {metadata: {name: web}, template: *template}}
  - {post: podtemplates, body: {metadata: {name: Web}}}
  - put: podtemplates/web?dryRun=All
    body: $(template)
    only: *verdict
    cases:
      label: {metadata.labels: {a: b}}
      ports: {template.spec.containers.0.ports: [{containerPort: 80}, {containerPort: 80}]}
      no image: {template.spec.containers.0.image: null}
  - {get: podtemplates, accept: table}
  - {delete: podtemplates/web}
