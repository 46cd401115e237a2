# Endpoints and EndpointSlices, and the other small kinds of the core group.
define:
  - &endpoints
    metadata: {name: web}
    subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 80}]}]
  - &slice
    metadata: {name: web}
    addressType: IPv4
    endpoints: [{addresses: [192.0.2.1], deprecatedTopology: {a: b}}]
    ports: [{port: 80}]
steps:
  - get: /apis
    only: ["groups.(name=apps|batch|networking.k8s.io|policy|storage.k8s.io|apiextensions.k8s.io|scheduling.k8s.io|coordination.k8s.io|node.k8s.io|discovery.k8s.io|resource.k8s.io|flowcontrol.apiserver.k8s.io).name"]
  - get: /apis/discovery.k8s.io/v1
  - get: /api/v1
    only:
      - resources.(name=componentstatuses|endpoints|limitranges|resourcequotas|resourcequotas/status)
      - resources.(name=persistentvolumes|persistentvolumes/status|persistentvolumeclaims|persistentvolumeclaims/status)
  - post: endpoints
    body: *endpoints
    cases:
      bad metadata: {metadata: {name: Web, finalizers: [mine]}}
      empty subset: {subsets=: [{}]}
      bad addresses:
        subsets.0: {addresses: [{ip: x, hostname: A.b, nodeName: ""}], notReadyAddresses: [{ip: 127.0.0.1}, {}, {ip: "fe80::1"}]}
      bad ports: {subsets.0.ports: [{port: 0, protocol: tcp, appProtocol: ""}, {name: A, port: 80}]}
      valid: {}
      odd addresses: {metadata.name: odd, subsets.0: {addresses: [{ip: 192.0.02.1}], notReadyAddresses: [{ip: "2001:DB8::1"}]}}
      managed: {metadata: {name: managed, labels: {endpoints.kubernetes.io/managed-by: endpoint-controller}}, subsets.0.addresses.0.ip: 192.0.02.1}
      many:
        metadata.name: many
        subsets:
          - {addresses: [{ip: 192.0.2.9}]}
          - {addresses: [{ip: "2001:db8::1"}, {ip: 192.0.2.2}], ports: [{name: b, port: 81}, {name: a, port: 80}]}
      none: {metadata.name: none, subsets: null}
      not ready: {metadata.name: not-ready, subsets: [{notReadyAddresses: [{ip: 192.0.2.1}]}]}
  - {put: endpoints/web, body: *endpoints, cases: {bad: {subsets.0.ports.0.port: 0}, good: {subsets.0.ports.0.port: 81}}}
  - {put: endpoints/new, body: *endpoints, with: {metadata.name: new}}
  - {get: endpoints, accept: table}
  - get: endpoints/missing
  - delete: endpoints/web
  - post: discovery.k8s.io/v1:endpointslices
    body: *slice
    cases:
      bad metadata: {metadata: {name: Web, finalizers: [mine]}}
      no type: {addressType: null}
      unknown type: {addressType: IP}
      bad ports: {ports: [{name: A, protocol: "", appProtocol: "a b"}, {}, {port: 70000}]}
      bad IPv4: {endpoints: [{}, {addresses: [x, "2001:db8::1", 127.0.0.1]}]}
      bad IPv6: {addressType: IPv6, endpoints: [{addresses: [x, 192.0.2.1, "2001:DB8::1", "::ffff:1.2.3.4", 01.2.3.4, "::1", "2001:00db8::1"]}]}
      bad names: {addressType: FQDN, endpoints: [{addresses: ["", a, A.b., $(repeat 64 a).com]}]}
      bad endpoint:
        endpoints.0: {nodeName: "", hostname: "", hints: {forZones: [{name: "a b"}, {name: z}, {name: z}], forNodes: [{name: A}, {name: b}, {name: b}]}}
      many zones: {endpoints.0.hints=: {forZones: [{}, {}, {}, {}, {}, {}, {}, {}, {}], forNodes: [{}]}}
      many nodes: {endpoints.0.hints=: {forNodes: [{}, {}, {}, {}, {}, {}, {}, {}, {}]}}
      valid slice: {}
      by name: {metadata.name: names, addressType: FQDN, endpoints: [{addresses: [a.b., a.c, a.d, a.e]}], ports: [{name: a}, {}]}
      odd address: {metadata.name: odd, endpoints.0.addresses: [192.0.02.1]}
      empty slice: {metadata.name: empty, endpoints: null, ports: null}
  - patch: discovery.k8s.io/v1:endpointslices/web
    each:
      - body: {addressType: IPv6}
      - body: {metadata: {annotations: {a: b}}}
      - body: {metadata: {labels: {a: b}}}
      - body: {ports: [{port: 81}]}
      - body: {endpoints: [{addresses: [192.0.02.1]}]}
  - {get: discovery.k8s.io/v1:endpointslices, accept: table}
  - delete: discovery.k8s.io/v1:endpointslices/web
  - get: /api/v1/componentstatuses/etcd-0
  - get: /api/v1/componentstatuses/missing
  - get: /api/v1/componentstatuses?fieldSelector=metadata.name=etcd-0
  - {get: /api/v1/componentstatuses/etcd-0, accept: table}
  - get: /api/v1/componentstatuses?labelSelector=a=b
  - delete: /api/v1/componentstatuses/etcd-0
