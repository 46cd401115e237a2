# The rules for security contexts, operating systems and the annotations that name profiles.
define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
steps:
  - post: pods?dryRun=All
    body: *pod
    ignore: [message]
    cases:
      pod:
        spec.hostPID: true
        spec.shareProcessNamespace: true
        spec.securityContext:
          fsGroup: -1
          runAsUser: 2147483648
          runAsGroup: -1
          supplementalGroups: [0, -1]
          fsGroupChangePolicy: ""
          seccompProfile: {}
          appArmorProfile: {}
          windowsOptions: {runAsUserName: ""}
          supplementalGroupsPolicy: Loose
          seLinuxChangePolicy: MountOption
      sysctls:
        spec.hostNetwork: true
        spec.hostIPC: true
        spec.securityContext.sysctls: [{}, {name: Bad}, {name: a..b}, {name: $(repeat 254 a)}, {name: vm.a}, {name: vm.a},
          {name: net/ipv4/conf/eth0.1/a}, {name: net.*}, {name: kernel.shm*}, {name: kernel/sem}, {name: fs.mqueue.a},
          {name: fs.mqueue/a}, {name: kernel.shm_other}]
      containers:
        spec.containers:
          - {name: a, image: i, securityContext: {runAsUser: -1, runAsGroup: 2147483648, procMount: Unmasked}}
          - {name: b, image: i, securityContext: {procMount: Hidden}}
          - {name: c, image: i, securityContext: {allowPrivilegeEscalation: false, privileged: true}}
          - name: d
            image: i
            securityContext:
              allowPrivilegeEscalation: false
              capabilities: {add: [SYS_ADMIN, CAP_SYS_ADMIN]}
              seLinuxOptions: {level: "<s0>"}
              windowsOptions: {gmsaCredentialSpecName: a}
              runAsUser: 1
              seccompProfile: {type: RuntimeDefault}
              appArmorProfile: {type: Localhost, localhostProfile: p}
      profiles:
        spec.containers:
          - {name: a, image: i, securityContext: {seccompProfile: &bare {type: Localhost}, appArmorProfile: *bare}}
          - {name: b, image: i, securityContext: {seccompProfile: &other {type: Other, localhostProfile: p}, appArmorProfile: *other}}
          - {name: c, image: i, securityContext: {seccompProfile: &extra {type: Unconfined, localhostProfile: "<p>"}, appArmorProfile: *extra}}
          - {name: d, image: i, securityContext: {seccompProfile: &odd {type: Localhost, localhostProfile: "/../p "}, appArmorProfile: *odd}}
          - {name: e, image: i, securityContext: {seccompProfile: &empty {type: Localhost, localhostProfile: ""}, appArmorProfile: *empty}}
          - {name: f, image: i, securityContext: {appArmorProfile: {type: Localhost, localhostProfile: $(repeat 4096 a)}}}
      own users:
        spec: {hostUsers: false, hostNetwork: true, hostPID: true, hostIPC: true}
        spec.volumes: [{name: disk, persistentVolumeClaim: {claimName: disk}}]
        spec.containers.0.volumeDevices: [{name: disk, devicePath: /dev/disk}]
      windows options:
        spec.containers:
          - {name: a, image: i, securityContext: {windowsOptions: {gmsaCredentialSpecName: "", gmsaCredentialSpec: ""}}}
          - {name: b, image: i, securityContext: {windowsOptions: {gmsaCredentialSpec: $(repeat 65537 a)}}}
          - {name: c, image: i, securityContext: {windowsOptions: {runAsUserName: "a\tb\\c\\d"}}}
          - {name: d, image: i, securityContext: {windowsOptions: {runAsUserName: 'a\b\c'}}}
          - {name: e, image: i, securityContext: {windowsOptions: {runAsUserName: '$(repeat 256 a)\'}}}
          - {name: f, image: i, securityContext: {windowsOptions: {runAsUserName: '.a\. .'}}}
          - {name: g, image: i, securityContext: {windowsOptions: {runAsUserName: "$(repeat 104 a)<"}}}
      host processes in part:
        spec.securityContext.windowsOptions.hostProcess: true
        spec.initContainers: [{name: init, image: i, securityContext: {windowsOptions: {hostProcess: false}}}]
      no os name: {spec.os=: {}}
      unknown os: {spec.os.name: plan9}
      linux:
        spec.os.name: linux
        spec.securityContext.windowsOptions.runAsUserName: a
        spec.containers.0.securityContext.windowsOptions.runAsUserName: a
      windows:
        spec: {os: {name: windows}, hostUsers: true, hostPID: true, hostIPC: true, shareProcessNamespace: false}
        spec.securityContext:
          <<: &common
            {appArmorProfile: {type: Unconfined}, seLinuxOptions: {user: u}, seccompProfile: {type: Unconfined}, runAsUser: 0, runAsGroup: 0}
          fsGroup: 0
          fsGroupChangePolicy: Always
          sysctls: [{name: vm.a, value: "1"}]
          supplementalGroups: [1]
          supplementalGroupsPolicy: Merge
          seLinuxChangePolicy: Recursive
        spec.containers.0.securityContext:
          {<<: *common, capabilities: {drop: [ALL]}, readOnlyRootFilesystem: false, privileged: false,
           allowPrivilegeEscalation: false, procMount: Default}
      seccomp annotations:
        metadata.annotations:
          seccomp.security.alpha.kubernetes.io/pod: other
          container.seccomp.security.alpha.kubernetes.io/app: localhost//a/../b
      apparmor annotation:
        metadata.annotations: {container.apparmor.security.beta.kubernetes.io/missing: docker/default}
