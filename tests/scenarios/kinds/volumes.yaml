# PersistentVolumes and their claims.
define:
  - &volume
    metadata: {name: disk}
    spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany, ReadWriteOnce]}
    status: {phase: Bound}
  - &zone {required: {nodeSelectorTerms: [{matchExpressions: [{key: failure-domain.beta.kubernetes.io/zone, operator: In, values: [a]}]}]}}
  - &claim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    status: {phase: Bound}
steps:
  - post: /api/v1/persistentvolumes
    body: *volume
    cases:
      empty: {metadata: {name: A, finalizers: [mine]}, spec: null}
      bad fields:
        spec:
          accessModes: [ReadWriteOncePod, ReadOnlyMany, All]
          capacity: {storage: null, cpu: -1}
          persistentVolumeReclaimPolicy: Keep
          nodeAffinity: {}
          storageClassName: A
          volumeMode: ""
          volumeAttributesClassName: ""
      no size: {spec: {capacity: {storage: 0}, volumeAttributesClassName: A, csi: {driver: a, volumeHandle: a}}}
      two sources: {spec: {hostPath: {path: /./}, cephfs: {}, flexVolume: {}, local: {}, persistentVolumeReclaimPolicy: Recycle}}
      mount options: {metadata.annotations: {volume.beta.kubernetes.io/mount-options: ro}, spec.hostPath.path: /a}
      gce: {spec.gcePersistentDisk=: {}}
      glusterfs: {spec.glusterfs: {endpointsNamespace: ""}}
      glusterfs namespace: {spec.glusterfs: {endpointsNamespace: A}}
      iscsi: {spec.iscsi: {targetPortal: $(repeat 60 a), iqn: x, lun: 256, secretRef: {}, initiatorName: iqn}}
      iscsi without secret: {spec.iscsi: {chapAuthSession: true}}
      cinder: {spec.cinder: {secretRef: {}}}
      azure file: {spec.azureFile: {secretNamespace: ""}}
      local: {spec.local: {path: /a/../b}}
      storageos: {spec.storageos: {volumeName: A, secretRef: {}}}
      csi: {spec.csi: {controllerPublishSecretRef: {}, nodeStageSecretRef: {}, nodeExpandSecretRef: {name: A, namespace: a.b}}}
      valid: {spec: {csi: {driver: example.com, volumeHandle: a}, nodeAffinity: *zone, volumeAttributesClassName: fast}}
      deprecated:
        metadata: {name: old, annotations: {volume.beta.kubernetes.io/mount-options: ro, volume.beta.kubernetes.io/storage-class: slow}}
        spec: {rbd: {monitors: [a], image: a}, persistentVolumeReclaimPolicy: Recycle, claimRef: {namespace: a, name: b}}
      host path: {metadata.name: host, spec: {hostPath: {path: /a}, capacity: {storage: "0.0001"}}}
  - patch: /api/v1/persistentvolumes/disk
    each:
      - {body: {spec: {csi: {volumeHandle: b}}}, mask: ['(?s)after creation\n(.*)']}
      - body: {spec: {volumeMode: Block, volumeAttributesClassName: null, accessModes: null}}
      - body: {spec: {nodeAffinity: null}}
      - body: {spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: Exists}]}]}}}}
      - body: {spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]}]}}}}
      - body: {spec: {nodeAffinity: *zone}}
      - body: {spec: {csi: {controllerExpandSecretRef: {name: a, namespace: a}}, capacity: {storage: 2Gi}}, status: {phase: Bound}}
  - patch: /api/v1/persistentvolumes/disk/status
    each:
      - body: {status: {phase: Available, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}}
      - body: {spec: {capacity: null}, status: {reason: Why, lastPhaseTransitionTime: null}}
      - body: {status: {phase: Failed}}
  - delete: /api/v1/persistentvolumes/host
  - {get: /api/v1/persistentvolumes, accept: table}
  - post: persistentvolumeclaims
    body: *claim
    cases:
      empty claim: {metadata: {name: A, finalizers: [mine]}, spec: null}
      valid claim: {}
      annotated: {metadata: {name: old, annotations: {volume.beta.kubernetes.io/storage-class: slow}}, spec.resources.requests.storage: 1500m}
      clone: {metadata.name: clone, spec.dataSource: {kind: PersistentVolumeClaim, name: data}}
      unknown source: {metadata.name: unknown, spec.dataSource: {apiGroup: example.com, kind: Backup, name: a}}
      populated: {metadata.name: populated, spec.dataSourceRef: {apiGroup: example.com, kind: Backup, name: a}}
      elsewhere: {metadata.name: elsewhere, spec.dataSourceRef: {apiGroup: example.com, kind: Backup, name: a, namespace: b}}
  - patch: persistentvolumeclaims/old
    each:
      - body: {metadata: {annotations: null}}
      - body: {spec: {storageClassName: fast}}
      - body: {metadata: {annotations: null}, spec: {storageClassName: slow}}
  - patch: persistentvolumeclaims/data
    each:
      - body: {spec: {resources: {requests: {storage: 2Gi}}}}
      - body: {spec: {volumeMode: Block, accessModes: null}}
      - body: {spec: {volumeName: disk, storageClassName: grows}, status: {phase: Bound}}
      - body: {spec: {volumeName: other}}
  - patch: persistentvolumeclaims/data/status
    each:
      - body: {status: {capacity: {storage: -1}, allocatedResourceStatuses: {cpu: Done}, allocatedResources: {"a b": 1}}}
      - body: {status: {allocatedResources: {storage: -1}}}
      - body: {status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, currentVolumeAttributesClassName: fast}}
  - {patch: persistentvolumeclaims/data, body: {spec: {resources: {requests: {storage: 3Gi}}}}}
  - {post: /apis/storage.k8s.io/v1/storageclasses, body: {metadata: {name: grows}, provisioner: a, allowVolumeExpansion: true}}
  - {get: /apis/storage.k8s.io/v1/storageclasses/grows}
  - patch: persistentvolumeclaims/data
    each:
      - body: {spec: {resources: {requests: {storage: 3Gi}}, volumeAttributesClassName: fast}}
      - body: {spec: {resources: {requests: {storage: 2Gi}}}}
      - body: {spec: {resources: {requests: {storage: 1Gi}}}}
      - body: {spec: {volumeAttributesClassName: null}}
      - body: {spec: {volumeAttributesClassName: ""}}
  - delete: persistentvolumeclaims/clone
  - {get: persistentvolumeclaims, accept: table}
