# The rules for volumes.
define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
steps:
  - post: pods?dryRun=All
    body: *pod
    ignore: [message]
    cases:
      names:
        spec.volumes: [{}, {name: Bad}, {name: Bad}, {name: v}, {name: v}]
      several sources:
        spec.volumes:
          - {name: a, emptyDir: {}, hostPath: {}, gcePersistentDisk: {}, cephfs: {}, downwardAPI: {}, ephemeral: {}}
          - {name: b, nfs: {}, iscsi: {targetPortal: $(repeat 63 a), initiatorName: x}, csi: {}}
      empty sources:
        spec.volumes:
          - {name: v, hostPath: {type: Unknown}}
          - {name: v, gitRepo: {}}
          - {name: v, gcePersistentDisk: {}}
          - {name: v, awsElasticBlockStore: {}}
          - {name: v, secret: {}}
          - {name: v, nfs: {}}
          - {name: v, iscsi: {}}
          - {name: v, glusterfs: {}}
          - {name: v, flocker: {}}
          - {name: v, persistentVolumeClaim: {}}
          - {name: v, rbd: {}}
          - {name: v, cinder: {secretRef: {}}}
          - {name: v, cephfs: {}}
          - {name: v, quobyte: {}}
          - {name: v, fc: {}}
          - {name: v, flexVolume: {}}
          - {name: v, configMap: {}}
          - {name: v, azureFile: {}}
          - {name: v, vsphereVolume: {}}
          - {name: v, photonPersistentDisk: {}}
          - {name: v, portworxVolume: {}}
          - {name: v, azureDisk: {}}
          - {name: v, storageos: {secretRef: {}}}
          - {name: v, scaleIO: {}}
          - {name: v, csi: {nodePublishSecretRef: {}}}
          - {name: v, ephemeral: {}}
          - {name: v, ephemeral: {volumeClaimTemplate: {}}}
      bad values:
        spec.volumes:
          - {name: v, emptyDir: {sizeLimit: -1}}
          - {name: v, hostPath: {path: /a/../b, type: Unknown}}
          - {name: v, gitRepo: {repository: r, directory: /..}}
          - {name: v, gcePersistentDisk: {pdName: d, partition: 256}}
          - {name: v, awsElasticBlockStore: {volumeID: d, partition: -1}}
          - {name: v, nfs: {server: s, path: relative}}
          - {name: v, flocker: {datasetName: a/b, datasetUUID: u}}
          - {name: v, quobyte: {registry: "a:1,b,[::1]:2,::1:3,[a:4", volume: v}}
          - {name: v, quobyte: {registry: a, tenant: $(repeat 65 a), volume: v}}
          - {name: v, fc: {targetWWNs: [a], wwids: [b]}}
          - {name: v, fc: {targetWWNs: [a], lun: 256}}
          - {name: v, flexVolume: {driver: d, options: {a.K8s.io/b: c, notk8s.io: d}}}
          - {name: v, azureDisk: {diskName: d, diskURI: "https://a?b&c", cachingMode: All, kind: Managed}}
          - {name: v, azureDisk: {diskName: d, diskURI: /subscriptions/a, kind: Other}}
          - {name: v, storageos: {volumeName: Bad, volumeNamespace: a.b}}
          - {name: v, csi: {driver: $(repeat 63 A)_, nodePublishSecretRef: {name: Bad}}}
      iscsi:
        spec.volumes:
          - {name: v, iscsi: {targetPortal: p, iqn: other, lun: 256, chapAuthSession: true, initiatorName: ""}}
          - {name: v, iscsi: {targetPortal: p, iqn: "iqn.2001-04.com.example:", initiatorName: "iqn.2001-4.a:b"}}
          - {name: v, iscsi: {targetPortal: p, iqn: "iqn.2001-04.a:b c", initiatorName: "iqn.2001-04.a_b:c"}}
          - {name: v, iscsi: {targetPortal: p, iqn: eui.0123, chapAuthDiscovery: true, initiatorName: naa.0123456789abcdef}}
          - {name: v, iscsi: {targetPortal: $(repeat 63 p), iqn: "iqn iqn.2001-04.a:b", initiatorName: eui-0123456789abcdef}}
      keys as files:
        spec.volumes:
          - {name: v, secret: {secretName: s, defaultMode: 512, items: [{}, {key: k, path: /a/../b, mode: -1}]}}
          - {name: v, configMap: {name: c, defaultMode: -1, items: [{key: k, path: ..data}, {key: k, path: ..}, {key: k, path: ../a}]}}
      fields as files:
        spec.volumes:
          - name: v
            downwardAPI:
              defaultMode: 512
              items:
                - {mode: 512}
                - {path: ..a, fieldRef: {fieldPath: spec.host}, resourceFieldRef: {}}
                - {path: b, resourceFieldRef: {resource: limits.cpu, divisor: 2}}
                - {path: c, resourceFieldRef: {containerName: app, resource: limits.pods}}
      projected:
        spec.volumes:
          - name: v
            projected:
              defaultMode: 512
              sources:
                - secret: {items: [{path: a}, {key: k}, {key: k}]}
                - configMap: {name: c, items: [{key: k, path: a}]}
                - downwardAPI: {items: [{path: a}]}
                - serviceAccountToken: {expirationSeconds: 599}
                - serviceAccountToken: {expirationSeconds: 4294967297, path: ../token}
                - {secret: {name: s}, configMap: {}}
      claim templates:
        spec.volumes:
          - name: a
            ephemeral:
              volumeClaimTemplate:
                metadata: {name: n1, uid: u, finalizers: [f], labels: {a: "-"}, annotations: {"-": b}}
                spec:
                  accessModes: [ReadWriteOncePod, Unknown, ReadOnlyMany]
                  selector: {matchExpressions: [{key: a, operator: In}]}
                  resources: {requests: {storage: 0}}
                  storageClassName: Bad
                  volumeMode: Tape
                  volumeAttributesClassName: Bad
                  dataSource: {}
                  dataSourceRef: {apiGroup: Bad, kind: Snapshot, name: s}
          - name: b
            ephemeral:
              volumeClaimTemplate:
                spec:
                  accessModes: [ReadWriteOncePod, Unknown]
                  resources: {requests: {storage: 1Gi}}
                  dataSource: {kind: Snapshot, name: s}
                  dataSourceRef: {kind: PersistentVolumeClaim, name: s, namespace: Bad}
      a claim that is made for the pod:
        spec.volumes:
          - {name: old, persistentVolumeClaim: {claimName: web-new}}
          - &ephemeral
            name: new
            ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
      a claim with too long a name: {metadata.name: $(repeat 250 a), spec.volumes: [*ephemeral]}
