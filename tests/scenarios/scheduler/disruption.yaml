# Preemption and eviction. No kubelet stands behind the node, so a deleted Pod stays to be looked at.
controllers: true
define:
  - &pod
    metadata: {name: low}
    spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: "2"}}}]}
  - &conditions [status.conditions, status.nominatedNodeName]
  - &event ["*.object.message", "*.object.reason", "*.object.type", "*.object.source", "*.object.action"]
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}, only: []}
  - post: /api/v1/nodes
    body:
      metadata: {name: a}
      spec: {unschedulable: true}
      status: {capacity: {cpu: "2", pods: "10"}, conditions: [{type: Ready, status: "True"}]}
    only: []
  - {wait: /api/v1/nodes/a, until: {spec.taints.0.key: node.kubernetes.io/unschedulable}, only: []}
  - {patch: /api/v1/nodes/a, body: {spec: {unschedulable: null, taints: null}}, only: []}
  - {post: pods, body: *pod, only: []}
  - {wait: pods/low, until: {spec.nodeName: a}, only: []}

  - {name: high, post: pods, body: *pod, with: {metadata.name: high, spec.priorityClassName: system-cluster-critical}, only: [metadata.uid]}
  - {wait: pods/low, until: {metadata.deletionGracePeriodSeconds: 30}, only: *conditions}
  - {wait: pods/high, until: {status.nominatedNodeName: a}, only: *conditions}
  - {name: preempted, watch: "events?fieldSelector=reason=Preempted", count: 1, only: *event}
  - {delete: "pods/low?gracePeriodSeconds=0", only: []}
  - {wait: pods/high, until: {spec.nodeName: a}, only: *conditions}

  - {patch: /api/v1/nodes/a, body: {spec: {taints: [{key: old, effect: NoExecute}]}}, only: []}
  - {wait: pods/high, until: {metadata.deletionGracePeriodSeconds: 30}, only: *conditions}
  - {name: evicted, watch: "events?fieldSelector=reason=TaintManagerEviction", count: 1, only: *event}

  - {patch: /api/v1/nodes/a/status, body: {status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True"}]}}, only: []}
  - {wait: /api/v1/nodes/a, until: {spec.taints.1.key: node.kubernetes.io/disk-pressure}, only: [spec]}
