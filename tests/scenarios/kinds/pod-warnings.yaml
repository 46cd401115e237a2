define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
steps:
  - post: pods?dryRun=All
    body: *pod
    only: [message]
    cases:
      dotted name: {metadata.name: web.shop}
      long name: {metadata.name: $(repeat 64 a)}
      node selector: {spec.nodeSelector: {beta.kubernetes.io/os: linux}}
      node affinity:
        spec.affinity.nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: beta.kubernetes.io/arch, operator: Exists}
                  - {key: beta.kubernetes.io/instance-type, operator: Exists}
                  - {key: failure-domain.beta.kubernetes.io/region, operator: Exists}
                  - {key: app.kubernetes.io/created-by, operator: Exists}
                  - {key: scheduler.alpha.kubernetes.io/preferAvoidPods, operator: Exists}
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 1, preference: {matchExpressions: [{key: node-role.kubernetes.io/master, operator: In, values: ["not a value"]}]}}
      no selectors:
        spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: failure-domain.beta.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule}]
        spec.affinity:
          podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: zone}}]}
          podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}
      annotations:
        metadata.annotations:
          scheduler.alpha.kubernetes.io/critical-pod: ""
          security.alpha.kubernetes.io/sysctls: a=1
          security.alpha.kubernetes.io/unsafe-sysctls: a=1
          seccomp.security.alpha.kubernetes.io/pod: unconfined
          container.seccomp.security.alpha.kubernetes.io/app: unconfined
          container.apparmor.security.beta.kubernetes.io/app: unconfined
      old volumes:
        spec.volumes:
          - {name: a, photonPersistentDisk: {pdID: a}}
          - {name: b, gitRepo: {repository: a}}
          - {name: c, flocker: {datasetName: a}}
          - {name: d, storageos: {volumeName: a}}
          - {name: e, quobyte: {registry: "a:1", volume: a}}
          - {name: f, glusterfs: {endpoints: a, path: a}}
          - {name: g, cephfs: {monitors: [a]}}
      overlapping files:
        spec.serviceAccountName: default
        spec.volumes:
          - {name: a, configMap: {name: c, items: [{key: a, path: dir/}, {key: b, path: dir/file}, {key: c, path: directory}]}}
          - {name: b, secret: {secretName: s, items: [{key: a, path: file}, {key: b, path: file}]}}
          - {name: c, downwardAPI: {items: [{path: a/b, fieldRef: {fieldPath: metadata.name}}, {path: a, fieldRef: {fieldPath: metadata.uid}}]}}
          - name: d
            projected:
              sources:
                - {}
                - {configMap: {name: c, items: [{key: a, path: a/b}]}}
                - {secret: {name: s, items: [{key: a, path: a/b/c}]}}
                - {downwardAPI: {items: [{path: a/d, fieldRef: {fieldPath: metadata.name}}]}}
                - {serviceAccountToken: {path: a}}
      repeats:
        spec.hostAliases: [{ip: 10.0.0.1, hostnames: [a]}, {ip: 10.0.0.1, hostnames: [b]}]
        spec.imagePullSecrets: [{name: a}, {name: a}, {}, {}]
        spec.containers.0.env:
          - {name: A, value: one}
          - {name: A, value: "$(A):two"}
          - {name: A, value: "$(A)"}
          - {name: A, value: three}
          - {name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
      fractions of bytes: {spec.containers.0.resources: {limits: {memory: 100m, ephemeral-storage: 1.1Ki}}}
      fraction in an overhead: {spec.overhead: {memory: 100m}}
      exabytes: {spec.containers.0.resources.requests: {ephemeral-storage: 10E}}
      ports:
        spec.initContainers: [{name: init, image: busybox, ports: [{name: http, containerPort: 80}]}]
        spec.containers.0.ports:
          - {name: http, containerPort: 80}
          - {containerPort: 80, hostPort: 8080}
          - {containerPort: 80, hostPort: 8080, hostIP: 127.0.0.1}
          - {containerPort: 80, protocol: UDP}
          - {name: other, containerPort: 81, hostIP: 127.0.0.1}
      addresses:
        spec.dnsConfig.nameservers: [010.0.0.1, "::ffff:1.2.3.4", "2001:DB8::0:1"]
        spec.hostAliases: [{ip: 10.0.0.01, hostnames: [a]}]
