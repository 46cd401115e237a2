# Where the rules for a template differ from a Pod's, and the fields that admission keeps a Pod from getting wrong.
define:
  - &deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: nginx}]}
steps:
  - post: apps/v1:deployments?dryRun=All
    body: *deployment
    only: [details]
    cases:
      metadata:
        spec.template.metadata:
          labels: {other: "-"}
          annotations: {"-": a, kubernetes.io/config.mirror: x, seccomp.security.alpha.kubernetes.io/pod: other}
      classes:
        spec.template.spec: {priorityClassName: Bad, runtimeClassName: "", preemptionPolicy: Always}
      empty preemption policy: {spec.template.spec.preemptionPolicy: ""}
      negative overhead: {spec.template.spec.overhead: {cpu: -1}}
      overhead of huge pages: {spec.template.spec.overhead: {hugepages-2Mi: 1Mi}}
      ephemeral containers: {spec.template.spec.ephemeralContainers: [{name: debug}]}
      negative grace period:
        spec.template.spec.terminationGracePeriodSeconds: -1
        spec.template.spec.containers.0.lifecycle.preStop.sleep.seconds: 0
      profiles that differ from their annotations:
        spec.template.metadata.annotations:
          seccomp.security.alpha.kubernetes.io/pod: unconfined
          container.seccomp.security.alpha.kubernetes.io/app: localhost/other
          container.apparmor.security.beta.kubernetes.io/app: unconfined
        spec.template.spec.securityContext: {seccompProfile: {type: RuntimeDefault}, appArmorProfile: {type: RuntimeDefault}}
        spec.template.spec.containers.0.securityContext.seccompProfile: {type: Localhost, localhostProfile: mine}
      what only a pod may not do:
        spec.template.spec:
          hostNetwork: true
          containers: [{name: app, image: " nginx ", ports: [{containerPort: 80}]}]
          volumes:
            - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
            - {name: old, persistentVolumeClaim: {claimName: -new}}
            - name: new
              ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}

  # A template that has an SELinux policy may change to one that a new template may not have.
  - {post: "apps/v1:deployments", body: *deployment, only: []}
  - patch: apps/v1:deployments/web
    only: [details, spec.template.spec.securityContext]
    each:
      - body: {spec: {template: {spec: {securityContext: {seLinuxChangePolicy: MountOption}}}}}
      - body: {spec: {template: {spec: {securityContext: {seLinuxChangePolicy: Recursive}}}}}
      - body: {spec: {template: {spec: {securityContext: {seLinuxChangePolicy: Other}}}}}
      - body: {spec: {template: {spec: {securityContext: {seLinuxChangePolicy: MountOption}}}}}
