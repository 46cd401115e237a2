# Preemption spares the Pods whose disruption budget is used up, even at the cost of one of higher priority.
controllers: true
define:
  - &pod
    metadata: {name: guarded, labels: {app: guarded}}
    spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: "1"}}}]}
  - &node
    metadata: {name: a}
    status: {capacity: {cpu: "2", pods: "10"}, conditions: [{type: Ready, status: "True"}]}
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}, only: []}
  - {post: /api/v1/nodes, body: *node, only: [], cases: {a: {}, b: {metadata.name: b, status.capacity.cpu: "1"}}}
  - body: {spec: {taints: null}}
    only: []
    each: [{patch: /api/v1/nodes/a}, {patch: /api/v1/nodes/b}]
  - {post: /apis/scheduling.k8s.io/v1/priorityclasses, body: {metadata: {name: middle}, value: 10}, only: []}
  - post: pods
    body: *pod
    only: []
    cases:
      guarded: {spec.nodeName: a}
      alone: {metadata.name: alone, spec.nodeName: b}
      free: {metadata: {name: free, labels: null}, spec: {nodeName: a, priorityClassName: middle}}
  - {post: policy/v1:poddisruptionbudgets, body: {metadata: {name: guard}, spec: {maxUnavailable: 0, selector: {matchLabels: {app: guarded}}}}, only: []}
  - {watch: "events?fieldSelector=reason=UnmanagedPods", count: 1, only: ["*.object.type", "*.object.message", "*.object.source"]}
  - {post: pods, body: *pod, with: {metadata: {name: high, labels: null}, spec.priorityClassName: system-cluster-critical}, only: []}
  - {wait: pods/high, until: {status.nominatedNodeName: a}, only: []}
  - {wait: pods/free, until: {metadata.deletionGracePeriodSeconds: 30}, only: [status.conditions]}
  - {get: pods, only: [items.*.metadata.name, items.*.metadata.deletionGracePeriodSeconds]}
