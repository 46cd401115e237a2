# Why a Pod does not fit, in the real scheduler's words. No kubelet stands behind these nodes.
controllers: true
define:
  - &node
    metadata: {name: a, labels: {kubernetes.io/hostname: a, zone: east}}
    status:
      capacity: {cpu: "2", memory: 2Gi, pods: "10"}
      conditions: [{type: Ready, status: "True"}]
  - &pod
    metadata: {name: first}
    spec: {containers: [{name: app, image: nginx}]}
  - &refused
    until: {status.conditions.0.reason: Unschedulable}
    only: [status.conditions, status.nominatedNodeName]
  - &db {labelSelector: {matchLabels: {app: db}}, topologyKey: kubernetes.io/hostname}
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}, only: []}
  - {post: pods, body: *pod, only: []}
  - {wait: pods/first, <<: *refused}
  - {delete: pods/first, only: []}

  - post: /api/v1/nodes
    body: *node
    only: []
    cases:
      a: {}
      cordoned: {metadata: {name: b, labels: {kubernetes.io/hostname: b}}, spec.unschedulable: true}
      tainted:
        metadata: {name: c, labels: {kubernetes.io/hostname: c, zone: west}}
        spec.taints: [{key: gpu, value: big, effect: NoSchedule}]
  - {wait: /api/v1/nodes/b, until: {spec.taints.0.key: node.kubernetes.io/unschedulable}, only: [spec]}
  - {patch: /api/v1/nodes/a, body: {spec: {taints: null}}, only: []}
  - {patch: /api/v1/nodes/c, body: {spec: {taints: [{key: gpu, value: big, effect: NoSchedule}]}}, only: []}

  - post: pods
    body: *pod
    only: []
    with:
      metadata: {name: db, labels: {app: db}}
      spec.containers.0: {ports: [{containerPort: 80, hostPort: 8080}], resources: {requests: {cpu: "1"}}}
      spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution:
        - {labelSelector: {matchLabels: {app: noisy}}, topologyKey: zone}
  - {wait: pods/db, until: {spec.nodeName: a}, only: [spec.nodeName, status]}

  - post: pods
    body: *pod
    only: []
    cases:
      selector: {metadata.name: selector, spec.nodeSelector: {disk: ssd}}
      named:
        metadata.name: named
        spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms:
          - matchFields: [{key: metadata.name, operator: In, values: [c]}]
      port: {metadata.name: port, spec.containers.0.ports: [{containerPort: 80, hostPort: 8080, hostIP: 127.0.0.1}]}
      crowded: {metadata.name: crowded, spec.containers.0.resources.requests: {cpu: 1500m}}
      huge:
        metadata.name: huge
        spec.containers.0.resources.limits: {cpu: "3", memory: 3Gi, example.com/gpu: "1"}
      init: {metadata.name: init, spec.initContainers: [{name: init, image: nginx, resources: {requests: {cpu: "2"}}}]}
      lonely:
        metadata.name: lonely
        spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution:
          - {labelSelector: {matchLabels: {app: cache}}, topologyKey: zone}
      shy: {metadata.name: shy, spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution: [*db]}
      noisy: {metadata: {name: noisy, labels: {app: noisy}}}
      skewed:
        metadata: {name: skewed, labels: {app: db}}
        spec.topologySpreadConstraints: [{<<: *db, topologyKey: zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule}]
      rackless:
        metadata.name: rackless
        spec.topologySpreadConstraints: [{<<: *db, topologyKey: rack, maxSkew: 1, whenUnsatisfiable: DoNotSchedule}]
      claim: {metadata.name: claim, spec.volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
  - <<: *refused
    each:
      - wait: pods/selector
      - wait: pods/named
      - wait: pods/port
      - wait: pods/crowded
      - wait: pods/huge
      - wait: pods/init
      - wait: pods/lonely
      - wait: pods/shy
      - wait: pods/noisy
      - wait: pods/skewed
      - wait: pods/rackless
      - wait: pods/claim
  - {name: failed, watch: "events?fieldSelector=involvedObject.name=port", count: 1, only: ["*.object.message", "*.object.reason", "*.object.type", "*.object.source", "*.object.reportingComponent", "*.object.action", "*.object.count"]}
  - {name: scheduled, watch: "events?fieldSelector=involvedObject.name=db,reason=Scheduled", count: 1, only: ["*.object.message", "*.object.reason", "*.object.type", "*.object.source", "*.object.reportingComponent", "*.object.action", "*.object.count"]}
