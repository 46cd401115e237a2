define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
  - &terms {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}
steps:
  - name: web
    post: pods
    body: *pod
    only: []
    with:
      metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined}
      spec: {activeDeadlineSeconds: 100, initContainers: [{name: init, image: busybox}], tolerations: [{key: a, operator: Exists, effect: NoExecute}]}
      spec.containers.0.resources.limits: {memory: 1Gi}
  - put: pods/web?dryRun=All
    body: $(web)
    only: [message, details, metadata.generation, status, spec.priority, spec.tolerations]
    cases:
      label: {metadata.labels: {a: b}}
      status is ignored: {status.phase: Running}
      images: {spec.containers.0.image: httpd, spec.initContainers.0.image: alpine}
      same amount in another notation: {spec.containers.0.resources.limits.memory: "1073741824"}
      what admission added is left out: {spec: {priority: null, preemptionPolicy: null, tolerations: [{key: a, operator: Exists, effect: NoExecute}]}}
      gated field: {spec.hostnameOverride: other}
      no image: {spec.containers.0.image: null}
      padded image: {spec.containers.0.image: "httpd "}
      one more container: {spec.containers: [{name: app, image: nginx}, {name: two, image: nginx}]}
      no init container: {spec.initContainers: null}
      shorter deadline: {spec.activeDeadlineSeconds: 50}
      longer deadline: {spec: {activeDeadlineSeconds: 200, hostname: other}}
      negative deadline: {spec.activeDeadlineSeconds: -1}
      no deadline: {spec.activeDeadlineSeconds: null}
      toleration's time: {spec.tolerations.0.tolerationSeconds: 5}
      toleration's key: {spec.tolerations.0.key: b}
      bad new toleration: {spec.tolerations: [{key: a, operator: Exists, effect: NoExecute}, {key: b, operator: Maybe}]}
      new gate: {spec.schedulingGates: [{name: wait}]}
      AppArmor annotation changed: {metadata.annotations: {container.apparmor.security.beta.kubernetes.io/app: runtime/default}}
      AppArmor annotation added: {metadata.annotations: {container.apparmor.security.beta.kubernetes.io/init: unconfined}}
      mirror annotation added: {metadata.annotations: {kubernetes.io/config.mirror: a}}
  - put: pods/web?dryRun=All
    body: $(web)
    only: [details.causes]
    cases:
      node: {spec.nodeName: one}
      node selector: {spec.nodeSelector: {b: "2", a: "1"}}
      account and image: {spec.serviceAccountName: other, spec.containers.0.image: httpd}
      command: {spec.containers.0.command: [sh, -c, "a && b > c"]}
      variable: {spec.containers.0.env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}
      resources: {spec.containers.0.resources.limits: {cpu: 1}}
      probe: {spec.containers.0: {tty: true, livenessProbe: {httpGet: {port: http}}}}
      security: {spec: {hostPID: true, securityContext: {fsGroup: 1, seLinuxOptions: {level: s0}}}}
      volume: {spec.volumes: [{name: claim, ephemeral: {volumeClaimTemplate: {metadata: {labels: {a: b}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]}
      far apart: {spec: {restartPolicy: Never, setHostnameAsFQDN: true, enableServiceLinks: false, priority: 1}}
      affinity: {spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {a: b}}}]}
  - name: gated
    post: pods
    body: *pod
    only: []
    with:
      metadata.name: gated
      spec: {schedulingGates: [{name: one}, {name: two}], nodeSelector: {disk: ssd}}
      spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution: *terms
  - put: pods/gated?dryRun=All
    body: $(gated)
    only: [details.causes, metadata.generation]
    cases:
      gate removed: {spec.schedulingGates: [{name: two}]}
      gate replaced: {spec.schedulingGates.0.name: three}
      selector narrowed: {spec.nodeSelector.zone: a}
      selector changed: {spec.nodeSelector.disk: hdd}
      selector removed: {spec.nodeSelector: null}
      term narrowed: {spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.0.matchFields: [{key: metadata.name, operator: In, values: [one]}]}
      term changed: {spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.0.matchExpressions.0.values: [b]}
      term added: {spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: [{}, {}]}
      affinity removed: {spec.affinity: null}
      preference and pod affinity added:
        spec.affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: zone}}]}}
        spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}]
  - {post: pods, body: *pod, only: [], with: {metadata.name: free, spec.schedulingGates: [{name: one}]}}
  - patch: pods/free
    only: [details.causes, metadata.generation, status.conditions]
    each:
      - body: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: *terms}}}}
      - body: {spec: {schedulingGates: null}}
      - body: {spec: {nodeSelector: {disk: ssd}}}
