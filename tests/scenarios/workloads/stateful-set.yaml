controllers: true
nodes: 2
define:
  - &template {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: "db:1"}]}}
  - &set {metadata: {name: db, annotations: {team: red}}, spec: {replicas: 3, serviceName: db, selector: {matchLabels: {app: db}}, template: *template}}
  # Hashes have the real form but other values.
  - &hashes ['(?:db-|^)([4-9bcdf]{6,10})$']
  - &events {only: ["*.object.type", "*.object.reason", "*.object.message", "*.object.source"]}
steps:
  - {name: events, watch: "events?fieldSelector=involvedObject.name=db"}
  - {post: apps/v1:statefulsets, body: *set, only: []}
  - {<<: *events, next: events, count: 3}
  - {wait: apps/v1:statefulsets/db, until: {status.availableReplicas: 3}, only: [status], mask: *hashes}
  - {get: pods/db-1, only: [metadata.labels, metadata.generateName, metadata.ownerReferences, spec.hostname, spec.subdomain], mask: *hashes}
  - {get: apps/v1:controllerrevisions, mask: *hashes}

  # Only the Pods from the partition up, from the highest. One below it comes back as it was.
  - {patch: apps/v1:statefulsets/db, body: {spec: {updateStrategy: {rollingUpdate: {partition: 1}}, template: *template}}, with: {spec.template.spec.containers.0.image: "db:2"}, only: []}
  - {wait: apps/v1:statefulsets/db, until: {status.updatedReplicas: 2, status.availableReplicas: 3}, only: [status], mask: *hashes}
  - {delete: pods/db-0, only: []}
  - {wait: pods/db-0, until: {metadata.deletionTimestamp: null, status.phase: Running}, only: [spec.containers.0.image]}
  - {patch: apps/v1:statefulsets/db, body: {spec: {updateStrategy: {rollingUpdate: {partition: 0}}}}, only: []}
  - {wait: apps/v1:statefulsets/db, until: {status.currentReplicas: 3, status.updatedReplicas: 3}, only: [status], mask: *hashes}

  # An earlier template gets a new number, and the other is forgotten.
  - {patch: apps/v1:statefulsets/db, body: {spec: {replicas: 1, revisionHistoryLimit: 0, template: *template}}, only: []}
  - {wait: "apps/v1:controllerrevisions?", until: {items.1: null, items.0.revision: 3}, only: [items.*.revision]}
  - {wait: apps/v1:statefulsets/db, until: {status.currentReplicas: 1, status.availableReplicas: 1}, only: [status], mask: *hashes}

  # In order, nothing follows a Pod that cannot start. In parallel, all do.
  - {post: apps/v1:statefulsets, body: *set, with: {metadata.name: stuck-db, spec.template.spec.containers.0.image: missing}, only: []}
  - {post: apps/v1:statefulsets, body: *set, with: {metadata.name: wide-db, spec: {podManagementPolicy: Parallel, ordinals: {start: 5}}, spec.template.spec.containers.0.image: missing}, only: []}
  - {wait: apps/v1:statefulsets/wide-db, until: {status.replicas: 3}, only: [status], mask: *hashes}
  - {wait: apps/v1:statefulsets/stuck-db, until: {status.replicas: 1}, only: [status], mask: *hashes}
  - {get: pods, only: [items.*.metadata.name]}
