# A StatefulSet's claims. Their class does not exist, so they stay unbound on both servers.
controllers: true
define:
  - &set
    metadata: {name: db}
    spec:
      replicas: 2
      podManagementPolicy: Parallel
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}, spec: {automountServiceAccountToken: false, containers: [{name: app, image: db}], volumes: [{name: cache}, {name: data}]}}
      volumeClaimTemplates:
        - {metadata: {name: data, labels: {tier: a}}, spec: {storageClassName: none, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - &claims {only: [items.*.metadata.name, items.*.metadata.labels, items.*.metadata.ownerReferences, items.*.spec]}
steps:
  - {post: apps/v1:statefulsets, body: *set, only: [metadata.uid]}
  - {wait: apps/v1:statefulsets/db, until: {status.replicas: 2}, only: []}
  - {get: pods/db-1, only: [spec.volumes]}
  - {<<: *claims, get: persistentvolumeclaims}
  - {patch: apps/v1:statefulsets/db, body: {spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Delete}}}, only: []}
  - {<<: *claims, wait: "persistentvolumeclaims?", until: {items.0.ownerReferences.0.name: db, items.1.ownerReferences.0.name: db}}
  - {patch: apps/v1:statefulsets/db/scale, body: {spec: {replicas: 1}}, only: []}
  - {wait: persistentvolumeclaims/data-db-1, until: gone}
  - {patch: apps/v1:statefulsets/db, body: {spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain}}}, only: []}
  - {<<: *claims, wait: "persistentvolumeclaims?", until: {items.0.ownerReferences: null}}
