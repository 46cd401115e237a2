define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
  - &safe
    metadata: {name: safe}
    spec:
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers: [{name: app, image: nginx, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}}}]
  - &wild
    metadata:
      name: wild
      annotations:
        container.apparmor.security.beta.kubernetes.io/log: unconfined
        seccomp.security.alpha.kubernetes.io/pod: unconfined
        container.seccomp.security.alpha.kubernetes.io/log: unconfined
    spec:
      hostPID: true
      hostIPC: true
      securityContext:
        runAsUser: 0
        runAsNonRoot: false
        appArmorProfile: {type: Unconfined}
        seccompProfile: {type: Unconfined}
        seLinuxOptions: {type: container_engine_t, role: admin}
        sysctls: [{name: net.ipv4.tcp_rmem, value: "1"}, {name: net.ipv4.tcp_fin_timeout, value: "1"}, {name: net.ipv4.ip_local_reserved_ports, value: "1"}, {name: net.core.somaxconn, value: "1"}]
      volumes: [{name: root, hostPath: {path: /}}, {name: share, nfs: {server: files, path: /}}, {name: scratch}]
      containers:
        - name: log
          image: nginx
          ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81, hostPort: 1000}]
          livenessProbe: {tcpSocket: {host: b.example, port: 80}}
          securityContext: {privileged: true, runAsUser: 0, capabilities: {add: [SYS_ADMIN, CHOWN]}}
        - name: app
          image: nginx
          lifecycle: {preStop: {httpGet: {host: a.example, port: 80}}}
          securityContext: {runAsNonRoot: false, seccompProfile: {type: Unconfined}, seLinuxOptions: {type: spc_t, user: root}, capabilities: {add: [NET_RAW]}}
  - &windows
    metadata: {name: windows}
    spec:
      os: {name: windows}
      hostNetwork: true
      securityContext: {windowsOptions: {hostProcess: true}}
      containers: [{name: app, image: nginx}]
  - &label {patch: /api/v1/namespaces/$(ns), only: [message, details]}
  - &try
    post: pods?dryRun=All
    only: [message, details]
    each: [{body: *pod}, {body: *wild}, {body: *windows}]
steps:
  - post: /api/v1/namespaces?dryRun=All
    body: {metadata: {name: labelled}}
    only: [message, details]
    cases:
      every label: {metadata.labels: {pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/audit-version: v1.0, pod-security.kubernetes.io/warn-version: v1.99}}
      bad levels: {metadata.labels: {pod-security.kubernetes.io/enforce: strict, pod-security.kubernetes.io/audit: "", pod-security.kubernetes.io/warn: Baseline}}
      bad versions: {metadata.labels: {pod-security.kubernetes.io/enforce-version: "1.30", pod-security.kubernetes.io/audit-version: v1.030, pod-security.kubernetes.io/warn-version: v2.0}}
      unknown label: {metadata.labels: {pod-security.kubernetes.io/other: a}}
  - {<<: *label, body: {metadata: {labels: {pod-security.kubernetes.io/enforce: strict}}}}
  - post: pods
    only: []
    each:
      - {body: *safe, with: {metadata.name: tame}}
      - {body: *wild, with: {metadata.name: feral}}
      - {body: *pod, with: {metadata.name: web-1}}
      - {body: *pod, with: {metadata.name: web-2}}
      - {body: *pod, with: {metadata.name: web-3}}
      - {body: *pod, with: {metadata.name: host, spec.hostNetwork: true}}
      - {body: *pod, with: {metadata.name: host-2, spec.hostNetwork: true}}
  - {<<: *label, body: {metadata: {labels: {pod-security.kubernetes.io/warn: baseline}}}}
  - *try
  - {<<: *label, body: {metadata: {labels: {pod-security.kubernetes.io/warn: restricted, pod-security.kubernetes.io/enforce: baseline}}}}
  - *try
  - post: pods?dryRun=All
    body: *safe
    only: [message]
    cases:
      safe: {}
      unmasked: {spec.hostUsers: false, spec.containers.0.securityContext.procMount: Unmasked}
      one port: {spec.initContainers: [{name: init, image: busybox, ports: [{containerPort: 80, hostPort: 80}]}]}
      one profile: {spec.containers.0.securityContext.appArmorProfile.type: Unconfined}
      one volume: {spec.volumes: [{name: share, nfs: {server: files, path: /}}]}
      generated name: {metadata: {name: null, generateName: web-}, spec.hostPID: true}
    mask: ['web-\w{5}']
  - {<<: *label, body: {metadata: {labels: {pod-security.kubernetes.io/warn: null, pod-security.kubernetes.io/enforce: restricted}}}}
  - *try
  - only: [message]
    each:
      - {patch: pods/web-1, body: {metadata: {labels: {a: b}}, spec: {activeDeadlineSeconds: 60}}}
      - {patch: pods/web-1/status, body: {status: {phase: Running}}}
      - {patch: pods/web-1, content: strategic, body: {spec: {containers: [{name: app, image: httpd}]}}}
      - post: apps/v1:deployments
        body:
          metadata: {name: web}
          spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: nginx}]}}}
      - {patch: apps/v1:deployments/web, body: {metadata: {labels: {a: b}}}}
      - {patch: apps/v1:deployments/web/scale, body: {spec: {replicas: 2}}}
  - {<<: *label, body: {metadata: {labels: {pod-security.kubernetes.io/enforce-version: v1.7}}}}
  - *try
  - {<<: *label, body: {metadata: {labels: {pod-security.kubernetes.io/enforce-version: v1.22}}}}
  - *try
  - {<<: *label, body: {metadata: {labels: {pod-security.kubernetes.io/enforce-version: v1.29}}}}
  - *try
  - {<<: *label, body: {metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}}}
  - {<<: *label, body: {metadata: {labels: {pod-security.kubernetes.io/enforce: privileged, pod-security.kubernetes.io/enforce-version: null}}}}
  - *try
