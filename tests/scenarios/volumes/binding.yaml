# Claims are bound to volumes, and neither goes while it is in use.
controllers: true
define:
  - &volume
    spec: {storageClassName: "", accessModes: [ReadWriteOnce], capacity: {storage: 2Gi}, csi: {driver: example.com, volumeHandle: a}}
  - &claim
    spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
  - &event [type, reason, message, source]
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}, only: []}
  - post: /api/v1/persistentvolumes
    body: *volume
    only: []
    cases:
      small: {metadata.name: small, spec.capacity.storage: 1Gi}
      large: {metadata.name: large, spec.capacity.storage: 4Gi}
      block: {metadata.name: block, spec.volumeMode: Block}
      shared: {metadata.name: shared, spec.accessModes: [ReadWriteOnce, ReadWriteMany]}
      promised: {metadata.name: promised, spec.claimRef: {namespace: $(ns), name: heir}}
      fitting: {metadata.name: fitting, spec.capacity.storage: 3Gi}
  - {wait: /api/v1/persistentvolumes/fitting, until: {status.phase: Available}}
  - {post: persistentvolumeclaims, body: *claim, with: {metadata.name: data}}
  - {wait: persistentvolumeclaims/data, until: {status.phase: Bound}}
  - get: /api/v1/persistentvolumes/fitting
  - post: persistentvolumeclaims
    body: *claim
    only: [metadata.uid]
    cases:
      heir: {metadata.name: heir}
      by name: {metadata.name: named, spec.volumeName: large}
      too large: {metadata.name: huge, spec.resources.requests.storage: 1Ti}
      mismatch: {metadata.name: mismatch, spec.volumeName: small}
      taken: {metadata.name: taken, spec.volumeName: fitting}
      unknown class: {metadata.name: unknown, spec.storageClassName: missing}
  - only: [metadata.annotations, spec.volumeName, status]
    until: {status.phase: Bound}
    each:
      - wait: persistentvolumeclaims/heir
      - wait: persistentvolumeclaims/named
  - {get: /api/v1/persistentvolumes/promised, only: [metadata.annotations, spec.claimRef.uid]}
  - post: /apis/storage.k8s.io/v1/storageclasses
    body: {provisioner: example.com/disk}
    only: []
    cases:
      outside: {metadata.name: outside}
      late: {metadata.name: late, volumeBindingMode: WaitForFirstConsumer}
  - post: persistentvolumeclaims
    body: *claim
    only: []
    cases:
      provisioned outside: {metadata.name: outside, spec.storageClassName: outside}
      waits for a Pod: {metadata.name: late, spec.storageClassName: late}
  - only: *event
    until: {involvedObject.kind: PersistentVolumeClaim}
    each:
      - wait: events?fieldSelector=involvedObject.name=huge
      - wait: events?fieldSelector=involvedObject.name=mismatch
      - wait: events?fieldSelector=involvedObject.name=taken
      - wait: events?fieldSelector=involvedObject.name=unknown
      - wait: events?fieldSelector=involvedObject.name=outside,reason=ExternalProvisioning
      - wait: events?fieldSelector=involvedObject.name=late,reason=WaitForFirstConsumer
  - {get: persistentvolumeclaims/outside, only: [metadata.annotations, status]}

  - post: pods
    only: [metadata.uid]
    body:
      metadata: {name: user}
      spec:
        nodeName: manual
        containers: [{name: app, image: nginx}]
        volumes:
          - {name: data, persistentVolumeClaim: {claimName: data}}
          - {name: scratch, ephemeral: {volumeClaimTemplate: {metadata: {labels: {a: b}}, spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
  - {wait: persistentvolumeclaims/user-scratch, until: {status.phase: Bound}, ignore: [metadata.resourceVersion]}
  - {delete: persistentvolumeclaims/data, only: []}
  - {delete: /api/v1/persistentvolumes/large, only: []}
  - {delete: /api/v1/persistentvolumes/block, only: []}
  - {wait: /api/v1/persistentvolumes/block, until: gone}
  - {get: persistentvolumeclaims/data, only: [metadata.finalizers]}
  - {get: /api/v1/persistentvolumes/large, only: [metadata.finalizers]}
  - {delete: pods/user?gracePeriodSeconds=0, only: []}
  - {wait: persistentvolumeclaims/data, until: gone}
  - {wait: /api/v1/persistentvolumes/fitting, until: {status.phase: Released}, only: [spec.claimRef.name]}
  - {patch: /api/v1/persistentvolumes/large, body: {metadata: {finalizers: null}}, only: []}
  - {wait: persistentvolumeclaims/named, until: {status.phase: Lost}, only: [status]}
  - {wait: "events?fieldSelector=involvedObject.name=named,reason=ClaimLost", until: {type: Warning}, only: *event}

  - {post: /apis/storage.k8s.io/v1/volumeattributesclasses, body: {metadata: {name: gold}, driverName: a, parameters: {a: b}}, only: []}
  - {delete: /apis/storage.k8s.io/v1/volumeattributesclasses/gold, only: []}
  - {wait: /apis/storage.k8s.io/v1/volumeattributesclasses/gold, until: gone}
