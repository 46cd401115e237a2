define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
steps:
  - post: pods?dryRun=All
    body: *pod
    only: [message, details, spec.containers.*.securityContext, spec.initContainers.*.securityContext]
    cases:
      no spec: {spec: null}
      bad name and finalizer: {metadata: {name: Web, finalizers: [mine]}}
      padded images: {spec.containers.0.image: " nginx", spec.initContainers: [{name: init, image: "busybox "}]}
      ephemeral containers: {spec.ephemeralContainers: [{name: debug, image: busybox}]}
      node and gates: {spec: {nodeName: one, schedulingGates: [{name: wait}]}}
      token without an account: {spec.volumes: [{name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}]}
      seccomp agrees:
        metadata.annotations: {seccomp.security.alpha.kubernetes.io/pod: docker/default}
        spec.securityContext.seccompProfile: {type: RuntimeDefault}
      seccomp disagrees:
        metadata.annotations: {seccomp.security.alpha.kubernetes.io/pod: unconfined, container.seccomp.security.alpha.kubernetes.io/app: localhost/one}
        spec.securityContext.seccompProfile: {type: RuntimeDefault}
        spec.containers.0.securityContext.seccompProfile: {type: Localhost, localhostProfile: two}
      AppArmor annotations become fields:
        metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: localhost/mine, container.apparmor.security.beta.kubernetes.io/init: unconfined}
        spec.initContainers: [{name: init, image: busybox}]
      AppArmor annotation repeats the pod:
        metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: runtime/default}
        spec.securityContext.appArmorProfile: {type: RuntimeDefault}
      AppArmor annotation overrides the pod:
        metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined}
        spec.securityContext.appArmorProfile: {type: RuntimeDefault}
      AppArmor annotation repeats the container:
        metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: runtime/default}
        spec.containers.0.securityContext.appArmorProfile: {type: RuntimeDefault}
      AppArmor disagrees:
        metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: localhost/one}
        spec.containers.0.securityContext.appArmorProfile: {type: Localhost, localhostProfile: two}
      AppArmor annotation is unusable:
        metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: "localhost/ padded"}
      AppArmor annotation is malformed:
        metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: other}
        spec.securityContext.appArmorProfile: {type: RuntimeDefault}
      AppArmor on Windows:
        metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined}
        spec.os.name: windows
  - post: pods?dryRun=All
    body: *pod
    only: [message, details, spec.priority, spec.preemptionPolicy, spec.tolerations]
    cases:
      cluster critical: {spec.priorityClassName: system-cluster-critical}
      node critical: {spec: {priorityClassName: system-node-critical, priority: 2000001000}}
      unknown priority class: {spec.priorityClassName: high}
      unknown priority class and no name: {spec.priorityClassName: high, metadata: {name: null, generateName: web-}}
      own priority: {spec.priority: 5}
      own preemption policy: {spec.preemptionPolicy: Never}
      unknown runtime class: {spec.runtimeClassName: sandbox}
      own overhead: {spec.overhead: {cpu: 1}}
      tolerates everything: {spec.tolerations: [{operator: Exists}]}
      tolerates one taint: {spec.tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists}]}
      tolerates another effect: {spec.tolerations: [{operator: Exists, effect: NoSchedule}]}
