# Deployments, and the ReplicaSets and ReplicationControllers that keep their Pods.
controllers: true
nodes: 2
define:
  - &template {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "nginx:1"}]}}
  - &deployment
    metadata: {name: web, annotations: {team: red}}
    spec:
      replicas: 2
      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      selector: {matchLabels: {app: web}}
      template: *template
  # Hashes have the real form but other values, and a Pod's name ends in chance.
  - &names ['web-([4-9bcdf]{6,10})\b', '^[4-9bcdf]{6,10}$', '(?:pod: (?:loose|old)-)(\w{5})$']
  - &state {only: [metadata.annotations, metadata.generation, status], mask: *names, unordered: [status.conditions]}
  - &sets
    only: [items.*.metadata.annotations, items.*.spec.replicas, items.*.spec.minReadySeconds, items.*.status.replicas]
    unordered: [items]
  - &events {only: ["*.object.type", "*.object.reason", "*.object.message", "*.object.source"], mask: *names}
steps:
  - {name: events, watch: "events?fieldSelector=involvedObject.kind=Deployment"}
  - {post: apps/v1:deployments, body: *deployment, only: []}
  - {<<: *state, wait: apps/v1:deployments/web, until: {status.conditions.(type=Progressing).reason: NewReplicaSetAvailable}}
  - {get: apps/v1:replicasets, mask: *names, ignore: [items.*.metadata.resourceVersion]}
  - {get: pods, mask: *names, only: [items.0.metadata.labels, items.0.metadata.generateName, items.0.metadata.ownerReferences]}

  # One at a time, and never fewer than two.
  - {patch: apps/v1:deployments/web, body: {spec: {template: {spec: {containers: [{name: app, image: "nginx:2"}]}}}}, only: []}
  - {<<: *events, next: events, count: 5}
  - {<<: *state, wait: apps/v1:deployments/web, until: {status.observedGeneration: 2, status.conditions.(type=Progressing).reason: NewReplicaSetAvailable, status.updatedReplicas: 2, status.replicas: 2}}
  - {<<: *sets, get: apps/v1:replicasets}

  # Back to the first template, by the old annotation.
  - {patch: apps/v1:deployments/web, body: {metadata: {annotations: {deprecated.deployment.rollback.to: "0"}}}, only: []}
  - {<<: *events, next: events, count: 5}
  - {<<: *state, wait: apps/v1:deployments/web, until: {status.conditions.(type=Progressing).reason: NewReplicaSetAvailable, status.updatedReplicas: 2, status.replicas: 2}}
  - {<<: *sets, get: apps/v1:replicasets}

  # A rollout that is stuck is scaled in proportion.
  - {patch: apps/v1:deployments/web, body: {spec: {replicas: 10, strategy: {rollingUpdate: {maxSurge: 3, maxUnavailable: 2}}}}, only: []}
  - {wait: apps/v1:deployments/web, until: {status.availableReplicas: 10}, only: []}
  - {patch: apps/v1:deployments/web, body: {spec: {progressDeadlineSeconds: 2, template: {spec: {containers: [{name: app, image: missing}]}}}}, only: []}
  - {<<: *state, wait: apps/v1:deployments/web, until: {status.conditions.(type=Progressing).reason: ProgressDeadlineExceeded, status.updatedReplicas: 5, status.replicas: 13}}
  - {patch: apps/v1:deployments/web, body: {spec: {replicas: 15, progressDeadlineSeconds: 600}}, only: []}
  - {wait: apps/v1:deployments/web, until: {status.replicas: 18, status.availableReplicas: 11}, only: []}
  - {<<: *sets, get: apps/v1:replicasets}

  # Paused, it follows its replicas but not its template.
  - {patch: apps/v1:deployments/web, body: {spec: {paused: true, replicas: 0, revisionHistoryLimit: 1, template: *template}}, with: {spec.template.spec.containers.0.image: "nginx:3"}, only: []}
  - {<<: *sets, wait: "apps/v1:replicasets?", until: {items.1: null, items.0.status.replicas: 0}}
  - {<<: *state, wait: apps/v1:deployments/web, until: {status.replicas: null, status.conditions.(type=Progressing).reason: DeploymentPaused}}
  - {patch: apps/v1:deployments/web, body: {spec: {paused: false, replicas: 1, minReadySeconds: 1, strategy: {type: Recreate, rollingUpdate: null}}}, only: []}
  - {<<: *state, wait: apps/v1:deployments/web, until: {status.availableReplicas: 1, status.conditions.(type=Progressing).reason: NewReplicaSetAvailable}}
  - {<<: *sets, get: apps/v1:replicasets}

  # Adoption and release.
  - {post: pods, body: {metadata: {name: stray, labels: {app: loose}}, spec: {containers: [{name: app, image: a}]}}, only: []}
  - {name: made, watch: "events?fieldSelector=involvedObject.name=loose"}
  - post: apps/v1:replicasets
    body: {metadata: {name: loose}, spec: {replicas: 2, selector: {matchLabels: {app: loose}}, template: *template}}
    with: {spec.template.metadata.labels: {app: loose, extra: label}}
    only: []
  - {wait: apps/v1:replicasets/loose, until: {status.availableReplicas: 2}, only: [status]}
  - {get: pods/stray, only: [metadata.ownerReferences]}
  - {patch: pods/stray, body: {metadata: {labels: {app: free}}}, only: []}
  - {wait: apps/v1:replicasets/loose, until: {status.availableReplicas: 2, status.fullyLabeledReplicas: 2}, only: [status]}
  - {wait: pods/stray, until: {metadata.ownerReferences: null}, only: [metadata.labels]}
  - {patch: pods/stray, body: {metadata: {labels: {app: loose}, annotations: {controller.kubernetes.io/pod-deletion-cost: "-1"}}}, only: []}
  - {<<: *events, next: made, count: 3}

  # A template that admission refuses.
  - post: replicationcontrollers
    body: {metadata: {name: old}, spec: {template: *template}}
    with: {spec.template.metadata.labels.app: old, spec.template.spec.serviceAccountName: late}
    only: []
  - {wait: replicationcontrollers/old, until: {status.conditions.0.status: "True"}, only: [status]}
  - {post: serviceaccounts, body: {metadata: {name: late}}, only: []}
  - {wait: replicationcontrollers/old, until: {status.availableReplicas: 1}, only: [status]}
