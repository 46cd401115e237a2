# Valid Pods that use nearly every field, many with a value at the edge of what is allowed.
define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
steps:
  - post: pods?dryRun=All
    body: *pod
    only: [details]
    unordered: [warnings]
    cases:
      containers:
        spec.volumes:
          - {name: v}
          - {name: disk, persistentVolumeClaim: {claimName: web-v}}
          - name: made
            ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1m}}}}}
        spec.initContainers:
          - {name: init, image: i, ports: [{containerPort: 1, hostPort: 65535}]}
          - name: sidecar
            image: i
            restartPolicy: Always
            resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]
            startupProbe: {grpc: {port: 1, service: s}, terminationGracePeriodSeconds: 1}
            lifecycle: {postStart: {sleep: {seconds: 0}}, preStop: {sleep: {seconds: 30}}}
        spec.containers.0:
          imagePullPolicy: Never
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext: {privileged: true}
          ports: [{name: a-1, containerPort: 65535, hostPort: 65535}, {containerPort: 1, hostPort: 65535, protocol: SCTP}]
          env:
            - {name: 1 odd name!, value: a}
            - {name: b, valueFrom: {fieldRef: {fieldPath: spec.host}}}
            - {name: c, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['Example.com/a']"}}}
            - {name: d, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
            - {name: e, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
            - {name: f, valueFrom: {resourceFieldRef: {resource: requests.hugepages-2Mi}}}
            - {name: g, valueFrom: {configMapKeyRef: {name: a.b, key: .A_b-}}}
            - {name: h, valueFrom: {secretKeyRef: {name: a, key: b}}}
          envFrom: [{prefix: "1 ", configMapRef: {name: a-}}, {secretRef: {name: a}}]
          volumeMounts:
            - {name: v, mountPath: relative, subPath: ..a/b, mountPropagation: Bidirectional, recursiveReadOnly: Disabled}
            - {name: v, mountPath: /b, subPathExpr: $(NAME), readOnly: true, mountPropagation: None, recursiveReadOnly: Enabled}
          volumeDevices: [{name: disk, devicePath: /dev/a}, {name: made, devicePath: /dev/b}]
          livenessProbe: {httpGet: {port: a-1, scheme: HTTPS, httpHeaders: [{name: X-1, value: ""}]}}
          readinessProbe: {tcpSocket: {port: 1}, successThreshold: 2}
          startupProbe: {exec: {command: [""]}}
      resources:
        spec.resourceClaims: [{name: gpu, resourceClaimName: a.b}, {name: nic, resourceClaimTemplateName: nic}]
        spec.resources: {limits: {cpu: 2, memory: 1Gi, hugepages-2Mi: 4Mi}, requests: {cpu: 1500m}}
        spec.initContainers:
          - {name: init, image: i, resources: {requests: {cpu: 1500m}}}
          - {name: sidecar, image: i, restartPolicy: Always, resources: {requests: {cpu: 500m}}}
        spec.containers.0.resources:
          limits: {cpu: 2, memory: 1024Mi, ephemeral-storage: 0, hugepages-2Mi: 4Mi, example.com/gpu: 10P, a.kubernetes.io/b: 1500m}
          requests: {cpu: 1, a.kubernetes.io/b: 500m}
          claims: [{name: gpu, request: a}, {name: gpu, request: b}, {name: nic}]
      volumes:
        spec.serviceAccountName: default
        spec.volumes:
          - {name: a, emptyDir: {medium: Any, sizeLimit: 0}}
          - {name: b, hostPath: {path: ..relative, type: Socket}}
          - {name: c, gitRepo: {repository: r, directory: .}}
          - {name: d, gcePersistentDisk: {pdName: d, partition: 255}}
          - {name: e, awsElasticBlockStore: {volumeID: d}}
          - {name: f, secret: {secretName: Any, defaultMode: 511, items: [{key: k, path: a/..b, mode: 0}]}}
          - {name: g, nfs: {server: s, path: /}}
          - {name: h, iscsi: {targetPortal: $(repeat 62 p), iqn: "iqn.2001-04.com.example:a:b", lun: 255, chapAuthSession: true,
              secretRef: {name: s}, initiatorName: naa.0123456789abcdef0123456789ABCDEF}}
          - {name: i, glusterfs: {endpoints: e, path: p}}
          - {name: j, flocker: {datasetUUID: u}}
          - {name: k, rbd: {monitors: [m], image: i}}
          - {name: l, cinder: {volumeID: v, secretRef: {name: s}}}
          - {name: m, cephfs: {monitors: [m]}}
          - {name: n1, quobyte: {registry: "a:1,[::1]:2,:", tenant: $(repeat 64 a), volume: v}}
          - name: o
            downwardAPI:
              items:
                - {path: a, fieldRef: {fieldPath: metadata.labels}}
                - {path: b, resourceFieldRef: {containerName: any, resource: limits.memory, divisor: 1Ei}}
          - {name: p, fc: {wwids: [w], lun: 256}}
          - {name: q, flexVolume: {driver: d, options: {example.com/k8s.io: a}}}
          - {name: r, configMap: {name: Any}}
          - {name: s, azureFile: {secretName: s, shareName: s}}
          - {name: t, vsphereVolume: {volumePath: p}}
          - {name: u, photonPersistentDisk: {pdID: p}}
          - {name: v, portworxVolume: {volumeID: p}}
          - {name: w, azureDisk: {diskName: d, diskURI: /subscriptions/a, kind: Managed}}
          - {name: x, storageos: {volumeName: v, volumeNamespace: s}}
          - {name: y1, scaleIO: {gateway: g, system: s, volumeName: v}}
          - {name: z, csi: {driver: Example.COM, nodePublishSecretRef: {name: s}}}
          - name: projected
            projected:
              sources:
                - secret: {name: s, items: [{key: k, path: a}]}
                - configMap: {name: c, items: [{key: k, path: b}]}
                - downwardAPI: {items: [{path: c, fieldRef: {fieldPath: metadata.uid}}]}
                - serviceAccountToken: {path: d, expirationSeconds: 600}
                - serviceAccountToken: {path: e, expirationSeconds: 4294967296}
          - name: ephemeral
            ephemeral:
              volumeClaimTemplate:
                metadata: {labels: {a: b}, annotations: {a: b}}
                spec:
                  accessModes: [ReadWriteOncePod, ReadWriteOncePod]
                  selector: {matchLabels: {a: b}}
                  resources: {requests: {storage: 1Gi}}
                  storageClassName: ""
                  volumeMode: Block
                  volumeAttributesClassName: fast
                  dataSource: &snapshot {apiGroup: example.com, kind: Snapshot, name: s}
                  dataSourceRef: *snapshot
      linux:
        metadata.annotations:
          seccomp.security.alpha.kubernetes.io/pod: docker/default
          container.seccomp.security.alpha.kubernetes.io/app: localhost/a/b
          container.apparmor.security.beta.kubernetes.io/app: localhost/a b
        spec: {os: {name: linux}, hostUsers: false, shareProcessNamespace: true}
        spec.securityContext:
          runAsUser: 2147483647
          runAsGroup: 0
          fsGroup: 0
          supplementalGroups: [0]
          supplementalGroupsPolicy: Strict
          fsGroupChangePolicy: OnRootMismatch
          seLinuxChangePolicy: Recursive
          seccompProfile: {type: RuntimeDefault}
          sysctls: [{name: net/ipv4/conf/eth0.1/rp_filter, value: "1"}, {name: kernel.sem, value: "1"}]
        spec.containers.0.securityContext:
          allowPrivilegeEscalation: false
          capabilities: {add: [SYS_ADMIN], drop: [CAP_SYS_ADMIN]}
          procMount: Unmasked
          seccompProfile: {type: Localhost, localhostProfile: a/b}
          appArmorProfile: {type: Localhost, localhostProfile: a b}
      windows:
        spec: {os: {name: windows}, hostNetwork: true}
        spec.securityContext:
          runAsNonRoot: true
          windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\Local service', gmsaCredentialSpecName: a.b}
        spec.containers.0:
          ports: [{containerPort: 80}]
          securityContext: {windowsOptions: {runAsUserName: 'Domain.Example-1.com\a.', gmsaCredentialSpec: "{}"}}
      placement:
        metadata:
          labels: {app: web, tier: front}
          annotations:
            controller.kubernetes.io/pod-deletion-cost: "-2147483648"
            scheduler.alpha.kubernetes.io/tolerations: '[{"operator": "Exists"}]'
        spec:
          restartPolicy: OnFailure
          activeDeadlineSeconds: 2147483647
          hostname: a
          subdomain: b
          nodeSelector: {example.com/a: ""}
          readinessGates: [{conditionType: example.com/Ready}]
          schedulingGates: [{name: example.com/a}, {name: b}]
          hostAliases: [{ip: "::ffff:1.2.3.4", hostnames: [a.b]}]
          dnsPolicy: None
          dnsConfig: {nameservers: [1.1.1.1, 010.1.1.1, "::1"], searches: [., _a.b_c.d.], options: [{name: ndots}]}
          tolerations: [{operator: Exists}, {key: a, value: b, effect: NoExecute, tolerationSeconds: -1}]
          topologySpreadConstraints:
            - {maxSkew: 1, topologyKey: any text, whenUnsatisfiable: DoNotSchedule, minDomains: 1, nodeTaintsPolicy: Honor,
               labelSelector: {matchLabels: {tier: front}}, matchLabelKeys: [app]}
            - {maxSkew: 1, topologyKey: any text, whenUnsatisfiable: ScheduleAnyway, nodeAffinityPolicy: Ignore}
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                  - matchExpressions: [{key: a, operator: Lt, values: [text]}, {key: b, operator: DoesNotExist}]
                  - matchFields: [{key: metadata.name, operator: NotIn, values: [a.b]}]
              preferredDuringSchedulingIgnoredDuringExecution:
                - {weight: 100, preference: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}}
            podAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - {weight: 1, podAffinityTerm: {topologyKey: zone, namespaces: [a], namespaceSelector: {matchLabels: {a: b}}}}
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - {topologyKey: zone, labelSelector: {matchLabels: {tier: front}}, matchLabelKeys: [app], mismatchLabelKeys: [tier]}
