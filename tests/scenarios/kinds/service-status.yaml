# A Service's status, its table and its field selectors.
steps:
  - post: services
    body: {spec: {ports: [{name: a, port: 80}, {name: b, port: 53, protocol: UDP}]}}
    cases:
      lb: {metadata.name: lb, spec: {type: LoadBalancer, externalIPs: [192.0.2.9], selector: {tier: web, app: shop}}}
      pending: {metadata.name: pending, spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false}}
      plain: {metadata.name: plain, spec: {clusterIP: 10.96.0.40, externalIPs: [192.0.2.2, 192.0.2.1]}}
      headless: {metadata.name: headless, spec: {clusterIP: None, ports: null}}
      external: {metadata.name: external, spec: {type: ExternalName, externalName: db.example.com}}
  - patch: services/lb/status
    body: {}
    cases:
      malformed:
        status.loadBalancer.ingress:
          [{ip: x}, {ipMode: VIP}, {ip: 192.0.2.1, ipMode: ""}, {hostname: A_B}, {hostname: 192.0.2.01}, {hostname: "::1"}]
      no default under another type: {spec.type: NodePort, status.loadBalancer.ingress: [{ip: 192.0.2.1}]}
      bare finalizer: {metadata.finalizers: [mine]}
      conditions are not checked: {status.conditions: [{type: "not a name", status: Maybe}]}
      assigned:
        metadata.labels: {set: here}
        spec: {clusterIP: x, ports: [{port: 1, nodePort: 1}]}
        status.loadBalancer.ingress:
          - {hostname: lb.example.com, ports: [{port: 80, protocol: any}]}
          - {ip: 192.0.2.01, hostname: hidden.example.com}
          - {ip: 192.0.2.01, ipMode: Proxy}
          - {}
  - {name: not a load balancer, patch: services/plain/status, body: {status: {loadBalancer: {ingress: [{ip: x}]}}}}
  - {get: services/lb/status}
  - {get: services, accept: table, ignore: [rows.*.object]}
  - only: [items.*.metadata.name, message]
    each:
      - get: services?fieldSelector=spec.type=LoadBalancer
      - get: services?fieldSelector=spec.clusterIP=10.96.0.40
      - get: services?fieldSelector=spec.clusterIP=
      - get: services?fieldSelector=spec.clusterIP!=None,spec.type=ClusterIP
      - get: services?fieldSelector=spec.externalName=db
