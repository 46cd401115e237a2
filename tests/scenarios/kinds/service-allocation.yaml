# Addresses and node ports: asked for, taken, out of range, shared, released, and in a dry run.
define:
  - &service
    metadata: {name: s$(step)}
    spec: {type: LoadBalancer, externalTrafficPolicy: Local, ports: [{port: 80}]}
  - &holder {metadata.name: holder, spec: {clusterIP: 10.96.0.10, healthCheckNodePort: 30011, ports: [{port: 80, nodePort: 30010}]}}
  - &requests
    each:
      - with: {spec.clusterIP: 10.96.0.10}
      - with: {spec.clusterIP: 10.96.0.010}
      - with: {spec.clusterIP: 10.96.0.1}
      - with: {spec.clusterIP: 10.96.0.0}
      - with: {spec.clusterIP: 10.96.255.255}
      - with: {spec.clusterIP: 10.97.0.01}
      - with: {spec.ports.0.nodePort: 30010}
      - with: {spec.ports.0.nodePort: 30011}
      - with: {spec.ports.0.nodePort: 29999}
      - with: {spec.ports.0.nodePort: 32768}
      - with: {spec.ports.0.nodePort: -5}
      - with: {spec.healthCheckNodePort: 30010}
      - with: {spec.healthCheckNodePort: 80}
      - with: {spec: {healthCheckNodePort: 30012, ports: [{port: 80, nodePort: 30012}]}}
      - with: {spec.ports: [{name: a, port: 80, nodePort: 30013}, {name: b, port: 81, nodePort: 30013, protocol: UDP}]}
steps:
  - {name: holder, post: services, body: *service, with: *holder}
  - {name: the same again, post: services, body: *service, with: *holder}
  - {<<: *requests, post: services, body: *service}
  - {<<: *requests, post: services?dryRun=All, body: *service}
  - post: services
    body: *service
    cases:
      shared by number: {spec.ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}, {name: c, port: 80}]}
      asked for by the second: {spec.ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP, nodePort: 30020}]}
      taken by the second: {spec.ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP, nodePort: 30010}]}
      one each: {spec.ports: [{name: a, port: 53, nodePort: 30021}, {name: b, port: 53, protocol: UDP, nodePort: 30022}]}
      only when asked:
        spec.allocateLoadBalancerNodePorts: false
        spec.ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP, nodePort: 30023}]
      refused after allocation: {spec: {clusterIP: 10.96.0.11, sessionAffinity: x, ports: [{port: 80, nodePort: 30024}]}}
      so nothing was kept: {spec: {clusterIP: 10.96.0.11, ports: [{port: 80, nodePort: 30024}]}}
  - {name: dry delete, delete: services/holder?dryRun=All}
  - {name: still held, post: services, body: *service, with: {spec.clusterIP: 10.96.0.10}}
  - {patch: services/holder, body: {metadata: {finalizers: [example.com/lb]}}}
  - {delete: services/holder}
  - {name: held until it goes, post: services, body: *service, with: {spec.ports.0.nodePort: 30010}}
  - {patch: services/holder, body: {metadata: {finalizers: null}}}
  - {name: free again, post: services, body: *service, with: *holder}
  - {delete: services, only: [kind]}
  - {name: free after a collection, post: services, body: *service, with: *holder}
