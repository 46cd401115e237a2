# Where a Pod's claims let it go. No kubelet stands behind these nodes.
controllers: true
define:
  - &node
    metadata: {name: a, labels: {topology.kubernetes.io/zone: east}}
    status: {capacity: {cpu: "2", pods: "10"}, conditions: [{type: Ready, status: "True"}]}
  - &volume
    metadata: {name: solo}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: disks.example.com, volumeHandle: solo}}
  - &claim
    metadata: {name: solo}
    spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1Gi}}}
  - &pod
    metadata: {name: first}
    spec: {containers: [{name: app, image: nginx}], volumes: [{name: data, persistentVolumeClaim: {claimName: solo}}]}
  - &in-west {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [west]}]}]}}
  - &class {metadata: {name: local}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
  - &refused {until: {status.conditions.0.reason: Unschedulable}, only: [status.conditions]}
  - &placed {until: {status.conditions.0.status: "True"}, only: [spec.nodeName]}
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}, only: []}
  - {post: /api/v1/nodes, body: *node, only: [], cases: {a: {}, b: {metadata: {name: b, labels: {topology.kubernetes.io/zone: west}}}}}
  - body: {spec: {taints: null}}
    only: []
    each: [{patch: /api/v1/nodes/a}, {patch: /api/v1/nodes/b}]
  - post: /apis/storage.k8s.io/v1/csinodes
    body: {metadata: {name: a}, spec: {drivers: [{name: disks.example.com, nodeID: a, allocatable: {count: 1}}]}}
    only: []
  - post: /apis/storage.k8s.io/v1/storageclasses
    body: *class
    only: []
    cases:
      local: {}
      northern:
        metadata.name: northern
        provisioner: cloud.example.com
        allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [north]}]}]
  - post: /api/v1/persistentvolumes
    body: *volume
    only: []
    cases:
      solo: {metadata.labels: {topology.kubernetes.io/zone: north__east}, spec.accessModes: [ReadWriteOncePod]}
      extra: {metadata: {name: extra, labels: {failure-domain.beta.kubernetes.io/zone: east}}, spec.csi.volumeHandle: extra}
      large: {metadata.name: large, spec: {storageClassName: local, nodeAffinity: *in-west, capacity: {storage: 2Gi}, csi: {volumeHandle: large}}}
      small: {metadata.name: small, spec: {storageClassName: local, nodeAffinity: *in-west, csi: {volumeHandle: small}}}
  - post: persistentvolumeclaims
    body: *claim
    only: [metadata.uid]
    cases:
      solo: {spec: {volumeName: solo, accessModes: [ReadWriteOncePod]}}
      extra: {metadata.name: extra, spec.volumeName: extra}
      local: {metadata.name: local, spec.storageClassName: local}
      huge: {metadata.name: huge, spec: {storageClassName: local, resources: {requests: {storage: 3Gi}}}}
      northern: {metadata.name: northern, spec.storageClassName: northern}
  - until: {status.phase: Bound}
    only: []
    each: [{wait: persistentvolumeclaims/solo}, {wait: persistentvolumeclaims/extra}]
  - {wait: /api/v1/persistentvolumes/small, until: {status.phase: Available}, only: []}
  - {post: pods, body: *pod, only: []}
  - {wait: pods/first, <<: *placed}

  - post: pods
    body: *pod
    only: []
    cases:
      second: {metadata.name: second}
      extra: {metadata.name: extra, spec.volumes.0.persistentVolumeClaim.claimName: extra}
      local: {metadata.name: local, spec.volumes.0.persistentVolumeClaim.claimName: local}
      huge: {metadata.name: huge, spec.volumes.0.persistentVolumeClaim.claimName: huge}
      northern: {metadata.name: northern, spec.volumes.0.persistentVolumeClaim.claimName: northern}
  - <<: *refused
    each: [{wait: pods/second}, {wait: pods/extra}, {wait: pods/huge}, {wait: pods/northern}]
  - {wait: pods/local, <<: *placed}
  - {wait: persistentvolumeclaims/local, until: {status.phase: Bound}, only: [spec.volumeName, metadata.annotations]}
  - {get: /api/v1/persistentvolumes/small, only: [metadata.annotations, spec.claimRef.name, spec.claimRef.uid]}

  - {delete: pods/extra, only: []}
  - {delete: "pods/first?gracePeriodSeconds=0", only: []}
  - {wait: pods/second, <<: *placed}
