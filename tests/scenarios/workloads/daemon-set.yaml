# DaemonSets, and the status of disruption budgets.
controllers: true
nodes: 3
define:
  - &template {metadata: {labels: {app: log}}, spec: {containers: [{name: app, image: "log:1"}]}}
  # Hashes have the real form but other values.
  - &hashes ['(?:log-|^)([4-9bcdf]{6,10})$']
  - &budget {metadata: {name: count}, spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}}
steps:
  - {post: apps/v1:daemonsets, body: {metadata: {name: log}, spec: {selector: {matchLabels: {app: log}}, template: *template}}, only: []}
  - {wait: apps/v1:daemonsets/log, until: {status.numberAvailable: 3}, only: [status]}
  - {get: "pods?fieldSelector=spec.nodeName=node-2", only: [items.*.metadata.labels, items.*.metadata.ownerReferences, items.*.spec.affinity, items.*.spec.tolerations], mask: *hashes}
  - {get: apps/v1:controllerrevisions, mask: *hashes}

  # A template that cannot start takes one node, and no more.
  - {patch: apps/v1:daemonsets/log, body: {spec: {template: *template}}, with: {spec.template.spec.containers.0.image: missing}, only: []}
  - {wait: apps/v1:daemonsets/log, until: {status.observedGeneration: 2, status.updatedNumberScheduled: 1}, only: [status]}
  - {patch: apps/v1:daemonsets/log, body: {spec: {updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}, template: *template}}, with: {spec.template.spec.containers.0.image: "log:2"}, only: []}
  - {wait: "pods?labelSelector=pod-template-generation!=3", until: {items.0: null}, only: []}
  - {wait: apps/v1:daemonsets/log, until: {status.observedGeneration: 3, status.updatedNumberScheduled: 3, status.numberAvailable: 3}, only: [status]}
  - {get: apps/v1:controllerrevisions, only: [items.*.revision], unordered: [items]}

  # A taint that only keeps new Pods away leaves the daemon, and one that evicts does not.
  - {patch: /api/v1/nodes/node-1, body: {spec: {taints: [{key: a, effect: NoSchedule}]}}, only: []}
  - {patch: apps/v1:daemonsets/log, body: {spec: {revisionHistoryLimit: 0}}, only: []}
  - {wait: apps/v1:daemonsets/log, until: {status.desiredNumberScheduled: 2}, only: [status]}
  - {patch: /api/v1/nodes/node-1, body: {spec: {taints: [{key: a, effect: NoExecute}]}}, only: []}
  - {wait: apps/v1:daemonsets/log, until: {status.numberMisscheduled: 0}, only: [status]}

  - post: apps/v1:deployments
    body: {metadata: {name: web}, spec: {replicas: 5, selector: {matchLabels: {app: web}}, template: *template}}
    with: {spec.template.metadata.labels.app: web}
    only: []
  - post: policy/v1:poddisruptionbudgets
    body: *budget
    only: []
    cases:
      count: {}
      share: {metadata.name: share, spec.minAvailable: 50%}
      most: {metadata.name: most, spec: {minAvailable: null, maxUnavailable: 30%}}
      none: {metadata.name: none, spec.selector.matchLabels.app: none}
      daemons: {metadata.name: daemons, spec: {minAvailable: 50%, selector: {matchLabels: {app: log}}}}
  - only: [status]
    until: {status.currentHealthy: 5}
    mask: ['log-(\w{5})']
    each:
      - wait: policy/v1:poddisruptionbudgets/count
      - wait: policy/v1:poddisruptionbudgets/share
      - wait: policy/v1:poddisruptionbudgets/most
      - {wait: policy/v1:poddisruptionbudgets/none, until: {status.observedGeneration: 1}}
      - {wait: policy/v1:poddisruptionbudgets/daemons, until: {status.conditions.0.status: "False"}}
