# The kinds of storage.k8s.io.
steps:
  - get: /apis/storage.k8s.io/v1
  - post: /apis/storage.k8s.io/v1/storageclasses
    body: {metadata: {name: fast}, provisioner: Example.com/Disk}
    cases:
      empty: {metadata: {name: A, finalizers: [mine]}, provisioner: null}
      bad fields: {provisioner: A B, parameters: {"": a, b: $(repeat 262144 a)}, reclaimPolicy: Recycle, volumeBindingMode: ""}
      bad topologies:
        allowedTopologies:
          - matchLabelExpressions: [{key: "a b"}, {key: a, values: [x, x]}, {key: a, values: [x]}]
          - matchLabelExpressions: [{key: b, values: [x, z]}]
          - matchLabelExpressions: [{key: b, values: [z, x]}]
      empty topology: {allowedTopologies=: [{}]}
      valid: {parameters: {a: b}, allowedTopologies: [{matchLabelExpressions: [{key: beta.kubernetes.io/os, values: [linux]}]}]}
      default: {metadata: {name: usual, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}, reclaimPolicy: ""}
  - patch: /apis/storage.k8s.io/v1/storageclasses/fast
    each:
      - body: {parameters: null, provisioner: b, reclaimPolicy: Retain, volumeBindingMode: WaitForFirstConsumer}
      - body: {allowVolumeExpansion: true}
  - {get: /apis/storage.k8s.io/v1/storageclasses, accept: table}
  - post: persistentvolumeclaims?dryRun=All
    body: {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
    cases:
      gets the default class: {}
      asks for no class: {spec.storageClassName: ""}
  - delete: /apis/storage.k8s.io/v1/storageclasses/fast
  - post: /apis/storage.k8s.io/v1/volumeattributesclasses
    body: {metadata: {name: gold}}
    cases:
      empty attributes: {}
      valid attributes: {driverName: example.com, parameters: {iops: "9"}}
  - {patch: /apis/storage.k8s.io/v1/volumeattributesclasses/gold, body: {driverName: "a b", parameters: {iops: "1"}}}
  - {get: /apis/storage.k8s.io/v1/volumeattributesclasses, accept: table}
  - post: /apis/storage.k8s.io/v1/csidrivers
    body: {metadata: {name: example.com}}
    cases:
      bad driver:
        metadata.name: A
        spec:
          fsGroupPolicy: ""
          volumeLifecycleModes: [Other]
          tokenRequests: [{audience: a, expirationSeconds: 1}, {audience: a, expirationSeconds: 1}, {expirationSeconds: 4294967297}]
      valid driver: {spec.nodeAllocatableUpdatePeriodSeconds: 1}
  - patch: /apis/storage.k8s.io/v1/csidrivers/example.com
    each:
      - body: {spec: {attachRequired: false, volumeLifecycleModes: [Ephemeral]}}
      - body: {spec: {podInfoOnMount: true, tokenRequests: [{audience: a}, {audience: b}]}}
  - {put: /apis/storage.k8s.io/v1/csidrivers/example.com, body: {metadata: {name: example.com}}}
  - {get: /apis/storage.k8s.io/v1/csidrivers, accept: table}
  - post: /apis/storage.k8s.io/v1/csinodes
    body: {metadata: {name: a}}
    cases:
      bad node: {spec.drivers=: [{}, {name: a, nodeID: $(repeat 257 a), allocatable: {count: -1}}, {name: a, nodeID: a, topologyKeys: ["", b, b]}]}
      valid node: {spec.drivers: [{name: A, nodeID: a}]}
  - patch: /apis/storage.k8s.io/v1/csinodes/a
    each:
      - body: {spec: {drivers: [{name: A, nodeID: a, allocatable: {count: 1}}]}}
      - body: {spec: {drivers: [{name: b, nodeID: b}]}}
  - {get: /apis/storage.k8s.io/v1/csinodes, accept: table}
  - post: storage.k8s.io/v1:csistoragecapacities
    body: {metadata: {name: room}}
    cases:
      bad capacity: {capacity: -1, nodeTopology: {matchLabels: {a: "b c"}}}
      valid capacity:
        storageClassName: fast
        nodeTopology: {matchLabels: {beta.kubernetes.io/os: a}, matchExpressions: [{key: beta.kubernetes.io/arch, operator: Exists}]}
  - patch: storage.k8s.io/v1:csistoragecapacities/room
    each:
      - body: {storageClassName: slow, nodeTopology: {matchLabels: null}}
      - body: {capacity: 1Gi}
  - {get: storage.k8s.io/v1:csistoragecapacities, accept: table}
  - delete: storage.k8s.io/v1:csistoragecapacities/room
  - post: /apis/storage.k8s.io/v1/volumeattachments
    body: {metadata: {name: a}, spec: {attacher: example.com, nodeName: a}, status: {attached: true}}
    cases:
      empty attachment: {spec: null}
      both sources: {spec.source=: {persistentVolumeName: A, inlineVolumeSpec: {}}}
      empty name: {spec.source.persistentVolumeName: ""}
      bad inline:
        spec.source.inlineVolumeSpec=:
          {claimRef: {}, capacity: {storage: 1}, persistentVolumeReclaimPolicy: Delete, nodeAffinity: {}, storageClassName: a, volumeMode: Block}
      valid attachment: {spec.source.persistentVolumeName: disk}
      inline: {metadata.name: b, spec.source.inlineVolumeSpec: {accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a}}}
  - {patch: /apis/storage.k8s.io/v1/volumeattachments/a, body: {spec: {nodeName: B}}}
  - patch: /apis/storage.k8s.io/v1/volumeattachments/a/status
    each:
      - body: {status: {attachError: {message: $(repeat 1025 a)}, attachmentMetadata: {a: $(repeat 262144 a)}}}
      - body: {metadata: {labels: {a: b}}, status: {attached: true, detachError: {message: a, errorCode: -1}}}
  - {get: /apis/storage.k8s.io/v1/volumeattachments, accept: table}
