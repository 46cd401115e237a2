# The rules for a new Node.
define:
  - &node {metadata: {name: n$(step)}}
steps:
  - post: /api/v1/nodes
    body: *node
    cases:
      bad name: {metadata.name: Node_1}
      empty taint: {spec.taints=: [{}]}
      bad taint: {spec.taints: [{key: "a b", value: "$(repeat 64 -)", effect: Never}]}
      same taints:
        spec.taints:
          - {key: a, effect: NoSchedule}
          - {key: a, effect: NoExecute}
          - {key: a, value: b, effect: NoSchedule}
          - {key: a, effect: NoExecute, timeAdded: "2020-01-01T00:00:00Z"}
      negative capacity: {status.capacity: {cpu: -1}}
      fraction of a device: {status.allocatable: {example.com/gpu: 500m}}
      no swap: {status.nodeInfo.swap.capacity: -1}
      bad CIDR: {spec.podCIDR: 10.0.0.0}
      empty CIDR: {spec.podCIDRs: [""]}
      bad second CIDR: {spec.podCIDRs: [10.0.0.0/24, x]}
      one family twice: {spec.podCIDRs: [10.0.0.0/24, "::ffff:10.1.0.0/120"]}
      three CIDRs: {spec.podCIDRs: [10.0.0.0/24, "fd00::/64", 10.1.0.0/24]}
  - post: /api/v1/nodes
    body: *node
    only: [message, details]
    each:
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/taints: ""}}
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/taints: "null"}}
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/taints: "x"}}
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/taints: "{}"}}
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/taints: "[1]"}}
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/taints: '[{"key": "a", "effect": "NoSchedule", "value": 1}]'}}
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/taints: '[{"Key": "a", "EFFECT": "NoSchedule"}]'}}
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/taints: '[{"key": "a"}, {"key": "a"}]'}}
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/preferAvoidPods: "{"}}
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/preferAvoidPods: "[]"}}
      - with: {metadata.annotations: {scheduler.alpha.kubernetes.io/preferAvoidPods: '{"preferAvoidPods": 1}'}}
      - with:
          metadata.annotations:
            scheduler.alpha.kubernetes.io/preferAvoidPods: >-
              {"preferAvoidPods": [{}, {"podSignature": {"podController": {"controller": false}}},
              {"podSignature": {"podController": {"controller": true}}}]}
