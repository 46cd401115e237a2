# A Node's defaults, updates, status, table and field selector.
define:
  - &node {metadata: {name: n$(step)}}
steps:
  - post: /api/v1/nodes
    body: *node
    cases:
      bare: {metadata.name: bare}
      already tainted: {spec.taints: [{key: node.kubernetes.io/not-ready, value: x, effect: NoSchedule}]}
      other taints: {spec.taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute, timeAdded: "2020-01-01T00:00:00Z"}]}
      single CIDR wins: {spec: {podCIDR: 10.1.0.0/24, podCIDRs: [10.2.0.0/24, "fd00::/64"]}}
      CIDRs only: {spec.podCIDRs: ["FD00::/64", 10.01.0.1/24]}
      removed fields: {spec: {externalID: x, configSource: {configMap: {name: x}}}, status.config: {error: x}}
      allocatable given: {status: {capacity: {cpu: 2}, allocatable: {memory: 0.0001}}}
      addresses may repeat: {status.addresses: [{type: Hostname, address: a}, {type: Hostname, address: a}]}
      full:
        metadata:
          name: full.example.com
          labels: {node-role.kubernetes.io/worker: "", node-role.kubernetes.io/edge: x, kubernetes.io/role: worker}
        spec: {unschedulable: true, providerID: "cloud://a", podCIDRs: [10.3.0.0/24, "fd00::/64"]}
        status:
          capacity: {cpu: 1500100u, memory: 1024Mi, pods: 110, "any name": 1}
          conditions: [{type: Ready, status: "False"}, {type: Ready, status: "True"}]
          addresses: [{type: ExternalIP, address: 192.0.2.1}, {type: InternalIP, address: 127.0.0.2}, {type: InternalIP, address: x}]
          nodeInfo: {kubeletVersion: v1.34.0, osImage: Linux, kernelVersion: "6.1", containerRuntimeVersion: "cri://1", swap: {capacity: 1}}
          features: {supplementalGroupsPolicy: true}
          runtimeHandlers: [{name: runc, features: {userNamespaces: true}}]
  - patch: /api/v1/nodes/bare
    body: {}
    cases:
      bad first CIDR: {spec.podCIDR: x}
      first values: {spec: {podCIDR: 10.4.0.1/24, providerID: "cloud://b"}}
      taints removed: {spec=: {taints: null, configSource: {}}, status.phase: Running}
      external ID: {spec.externalID: x}
      faults come twice: {spec.taints: [{key: a}], metadata.finalizers: [mine]}
  - patch: /api/v1/nodes/full.example.com
    body: {}
    cases:
      both CIDRs change: {spec: {podCIDR: 10.5.0.0/24, podCIDRs: [10.5.0.0/24, "fd01::/64"]}}
      values are cleared: {spec=: {podCIDR: null, podCIDRs: null, providerID: null}}
  - patch: /api/v1/nodes/bare/status
    body: {}
    cases:
      reported:
        metadata.labels: {kubernetes.io/role: agent}
        spec.unschedulable: true
        status: {capacity: {cpu: 4}, conditions: [{type: Ready, status: Unknown}], config: {error: x}}
      bad status: {status: {capacity: {pods: -0.5}, addresses: [{type: Hostname, address: a}, {type: Hostname, address: a}]}}
      swap is not checked here: {status.nodeInfo.swap.capacity: 0}
  - {name: but is here, patch: /api/v1/nodes/bare, body: {spec: {unschedulable: true}}}
  - {get: /api/v1/nodes, accept: table, ignore: [rows.*.object]}
  - only: [items.*.metadata.name, message]
    each:
      - get: /api/v1/nodes?fieldSelector=spec.unschedulable=true
      - get: /api/v1/nodes?fieldSelector=spec.unschedulable=false,metadata.name=bare
      - get: /api/v1/nodes?fieldSelector=metadata.namespace=
      - get: /api/v1/nodes?fieldSelector=status.phase=Running
  - {put: /api/v1/nodes/absent, body: {metadata: {name: absent}}}
  - {delete: /api/v1/nodes/bare}
