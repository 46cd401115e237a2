# PriorityClasses and RuntimeClasses, and what they do to Pods.
define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
steps:
  - get: /apis/scheduling.k8s.io/v1
  - get: /apis/node.k8s.io/v1
  - post: /apis/scheduling.k8s.io/v1/priorityclasses
    body: {metadata: {name: low}, value: -5}
    cases:
      bad fields: {metadata: {name: A, finalizers: [mine]}, value: 1000000001, preemptionPolicy: Always}
      reserved: {metadata.name: system-mine, preemptionPolicy: ""}
      other value: {metadata.name: system-node-critical}
      system default: {metadata.name: system-cluster-critical, value: 2000000000, globalDefault: true}
      valid: {preemptionPolicy: Never}
      default: {metadata.name: usual, value: 7, globalDefault: true}
  - patch: /apis/scheduling.k8s.io/v1/priorityclasses/low
    each:
      - body: {value: 1, preemptionPolicy: null}
      - body: {description: For batch work}
      - body: {globalDefault: true}
  - {post: /apis/scheduling.k8s.io/v1/priorityclasses, body: {metadata: {name: second}, globalDefault: true}}
  - {patch: /apis/scheduling.k8s.io/v1/priorityclasses/usual, body: {description: For the rest}}
  - delete: /apis/scheduling.k8s.io/v1/priorityclasses/system-node-critical
  - {get: /apis/scheduling.k8s.io/v1/priorityclasses, accept: table}
  - post: pods?dryRun=All
    body: *pod
    only: [message, spec.priority, spec.priorityClassName, spec.preemptionPolicy]
    cases:
      by default: {}
      by name: {spec.priorityClassName: low}
      by the system: {spec.priorityClassName: system-node-critical}
      own priority: {spec.priority: 1}
      own policy: {spec: {priorityClassName: low, preemptionPolicy: PreemptLowerPriority}}
  - delete: /apis/scheduling.k8s.io/v1/priorityclasses/usual
  - post: /apis/node.k8s.io/v1/runtimeclasses
    body: {metadata: {name: sandbox}, handler: runsc}
    cases:
      bad handler: {metadata: {name: A, finalizers: [mine]}, handler: null}
      bad overhead: {overhead.podFixed: {disks: -1}}
      bad scheduling:
        scheduling: {nodeSelector: {a: "b c"}, tolerations: [{operator: Is}, {key: a, effect: NoExecute}, {key: a, effect: NoExecute, tolerationSeconds: 1}]}
      valid runtime:
        overhead.podFixed: {cpu: "0.0001", memory: 1Mi}
        scheduling:
          nodeSelector: {beta.kubernetes.io/os: linux}
          tolerations: [{key: a, operator: Exists}, {key: b, operator: Equal, value: x, effect: NoExecute, tolerationSeconds: 5}, {key: c, value: x}]
  - {patch: /apis/node.k8s.io/v1/runtimeclasses/sandbox, body: {handler: other}}
  - put: /apis/node.k8s.io/v1/runtimeclasses/plain
    body: {metadata: {name: plain}, handler: runc}
    cases: {creates: {}, needs a version: {}}
  - {get: /apis/node.k8s.io/v1/runtimeclasses, accept: table}
  - post: pods?dryRun=All
    body: *pod
    with: {spec.runtimeClassName: sandbox}
    only: [message, spec.overhead, spec.nodeSelector, spec.tolerations]
    cases:
      confined: {}
      other overhead: {spec.overhead: {cpu: 1}}
      overhead without a class's: {spec: {runtimeClassName: plain, overhead: {cpu: 1}}}
      other selector: {spec.nodeSelector: {beta.kubernetes.io/os: windows}}
      overlapping tolerations:
        spec.tolerations:
          - {key: a, operator: Equal, value: x}
          - {key: b, operator: Equal, value: x, effect: NoExecute, tolerationSeconds: 9}
          - {key: b, operator: Equal, value: z, effect: NoSchedule}
          - {key: c, value: x}
          - {key: c, value: x, effect: NoSchedule}
          - {key: c, operator: Equal, value: x, effect: NoSchedule}
          - {key: d, operator: Exists, effect: NoExecute, tolerationSeconds: 1}
          - {key: d, operator: Exists, effect: NoExecute}
      tolerates all: {spec.tolerations: [{key: z, value: x}, {operator: Exists}]}
