define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
steps:
  - {post: pods?dryRun=All, body: *pod}
  - post: pods?dryRun=All
    body: *pod
    only: [spec, status, metadata.annotations, message]
    cases:
      given values stay:
        spec: {dnsPolicy: Default, restartPolicy: Never, schedulerName: mine, enableServiceLinks: false, terminationGracePeriodSeconds: 0}
        spec.containers.0: {imagePullPolicy: Never, terminationMessagePath: /end, terminationMessagePolicy: FallbackToLogsOnError}
      negative grace period: {spec.terminationGracePeriodSeconds: -5}
      account by its old name: {spec.serviceAccount: old}
      account by both names: {spec: {serviceAccount: old, serviceAccountName: new}}
      retired annotations: {metadata.annotations: {pod.beta.kubernetes.io/init-containers: "[]", kept: "yes"}}
      only retired annotations: {metadata.annotations: {pod.alpha.kubernetes.io/init-container-statuses: "[]"}}
      host network:
        spec.hostNetwork: true
        spec.containers.0.ports: [{containerPort: 80}, {containerPort: 53, hostPort: 53, protocol: UDP}]
        spec.initContainers: [{name: init, image: "busybox:1", ports: [{containerPort: 81}]}]
      probes and hooks:
        spec.containers.0:
          livenessProbe: {httpGet: {port: 80}}
          readinessProbe: {grpc: {port: 90}, periodSeconds: 2}
          startupProbe: {exec: {command: ["true"]}, timeoutSeconds: 0}
          lifecycle: {postStart: {httpGet: {port: 80}}, preStop: {httpGet: {port: 80, path: /stop, scheme: HTTPS}}}
          env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}]
      volumes:
        spec.serviceAccountName: default
        spec.volumes:
          - {name: bare}
          - {name: host, hostPath: {path: /tmp}}
          - {name: secret, secret: {secretName: s}}
          - {name: config, configMap: {name: c, defaultMode: 0}}
          - {name: fields, downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}
          - name: projected
            projected: {sources: [{serviceAccountToken: {path: token}}, {downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}]}
          - {name: iscsi, iscsi: {targetPortal: portal, iqn: "iqn.2001-04.com.example:disk", lun: 1}}
          - {name: rbd, rbd: {monitors: [one], image: disk}}
          - {name: azure, azureDisk: {diskName: disk, diskURI: "https://blobs.example/disk"}}
          - {name: azure-raw, azureDisk: {diskName: disk, diskURI: "https://blobs.example/disk", fsType: ""}}
          - {name: scale, scaleIO: {gateway: gateway, system: system, volumeName: disk, secretRef: {name: s}}}
          - {name: claim, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1500u}}}}}}
      gated fields:
        spec.hostnameOverride: other
        spec.volumes:
          - {name: picture, image: {reference: busybox}}
          - {name: trust, projected: {sources: [{clusterTrustBundle: {name: roots, path: roots}}, {podCertificate: {signerName: example.com/a, keyType: ED25519}}]}}
        spec.containers.0:
          restartPolicy: Never
          restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [1]}}]
          lifecycle: {stopSignal: SIGTERM}
          volumeMounts: [{name: picture, mountPath: /picture}]
        spec.initContainers:
          - {name: once, image: busybox, restartPolicy: Never}
          - {name: sidecar, image: busybox, restartPolicy: Always, lifecycle: {stopSignal: SIGTERM, preStop: {sleep: {seconds: 1}}}}
      gated source of a variable: {spec.containers.0.env: [{name: A, valueFrom: {fileKeyRef: {volumeName: v, path: p, key: k}}}]}
      status is reset: {status: {phase: Running, podIP: 10.0.0.1, message: hello}}
      class is taken as sent: {status.qosClass: Guaranteed}
      scheduling gates: {spec.schedulingGates: [{name: example.com/wait}]}
      label keys:
        metadata.labels: {app: shop, tier: front}
        spec.affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - {topologyKey: zone, labelSelector: {}, matchLabelKeys: [app, absent], mismatchLabelKeys: [tier]}
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - {weight: 1, podAffinityTerm: {topologyKey: zone, labelSelector: {matchExpressions: [{key: a, operator: Exists}]}, matchLabelKeys: [tier]}}
        spec.topologySpreadConstraints:
          - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, matchLabelKeys: [app]}
  - name: pull policies
    post: pods?dryRun=All
    only: [spec.containers.*.image, spec.containers.*.imagePullPolicy]
    body:
      metadata: {name: images}
      spec:
        containers:
          - {name: c1, image: "nginx:latest"}
          - {name: c2, image: "nginx:1.27"}
          - {name: c3, image: "nginx:Latest"}
          - {name: c4, image: "nginx:"}
          - {name: c5, image: "Nginx"}
          - {name: c6, image: "team/App"}
          - {name: c7, image: "Team/app"}
          - {name: c8, image: "localhost:5000/app"}
          - {name: c9, image: "localhost:5000/app:latest"}
          - {name: c10, image: "registry.example:port/app"}
          - {name: c11, image: "a_b.example/app"}
          - {name: c12, image: "-a.example/app"}
          - {name: c13, image: "[::1]:5000/app"}
          - {name: c14, image: "a__b/c--d.e"}
          - {name: c15, image: "a___b"}
          - {name: c16, image: "a..b"}
          - {name: c17, image: "a/"}
          - {name: c18, image: "/a"}
          - {name: c19, image: "a b"}
          - {name: c20, image: "nginx@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
          - {name: c21, image: "nginx:latest@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
          - {name: c22, image: "nginx:latest@sha256:abc"}
          - {name: c23, image: "nginx:latest@sha384:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
          - {name: c24, image: "nginx:latest@md5:0123456789abcdef0123456789abcdef"}
          - {name: c25, image: "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
          - {name: c26, image: "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef:latest"}
          - {name: c27, image: "$(repeat 247 a)"}
          - {name: c28, image: "$(repeat 248 a)"}
          - {name: c29, image: "registry.example/$(repeat 255 a)"}
          - {name: c30, image: "registry.example/$(repeat 256 a)"}
  - post: pods?dryRun=All
    body: *pod
    only: [spec.resources, spec.containers.*.resources, spec.initContainers.*.resources, status.qosClass, message]
    cases:
      limits are requested: {spec.containers.0.resources.limits: {cpu: 0.5, memory: 1Gi}}
      a request stays: {spec.containers.0.resources: {limits: {cpu: 1, memory: 1Gi}, requests: {cpu: 100m}}}
      equal in another notation: {spec.containers.0.resources: {limits: {cpu: 1, memory: 1Ki}, requests: {memory: 1024}}}
      only a request: {spec.containers.0.resources.requests: {memory: 1Gi}}
      only zeros: {spec.containers.0.resources.limits: {cpu: 0, memory: 0}}
      only storage: {spec.containers.0.resources.limits: {ephemeral-storage: 1Gi}}
      rounded up: {spec.containers.0.resources.limits: {cpu: 100u, memory: 1e3}}
      unlimited init container:
        spec.containers.0.resources.limits: {cpu: 1, memory: 1Gi}
        spec.initContainers: [{name: init, image: busybox}]
      pod limits: {spec.resources.limits: {cpu: 2, memory: 1Gi}}
      pod requests: {spec.resources.requests: {cpu: 2}}
      empty pod resources: {spec.resources=: {}, spec.containers.0.resources.limits: {cpu: 1, memory: 1Gi}}
      pod requests from containers:
        spec.resources.limits: {cpu: 8}
        spec.containers.0.resources: {requests: {cpu: 1, memory: 1Gi}, limits: {hugepages-2Mi: 4Mi}}
        spec.initContainers:
          - {name: sidecar, image: busybox, restartPolicy: Always, resources: {requests: {cpu: 500m, memory: 512Mi}}}
          - {name: init, image: busybox, resources: {requests: {cpu: 2, memory: 1Mi}}}
