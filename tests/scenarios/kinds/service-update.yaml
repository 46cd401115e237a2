# What an update keeps, drops and releases, as the type changes.
define:
  - &manifest
    metadata: {name: web}
    spec:
      type: LoadBalancer
      externalTrafficPolicy: Local
      loadBalancerClass: example.com/lb
      ports: [{name: a, port: 80}, {name: b, port: 81}]
  - &other
    metadata: {name: other}
    spec: {type: NodePort, clusterIP: 10.96.0.30, ports: [{port: 80, nodePort: 30030}]}
steps:
  - {name: web, post: services, body: *manifest}
  - {post: services, body: *other}
  - put: services/web
    body: *manifest
    cases:
      keeps everything: {}
      keeps by name: {spec.ports: [{name: b, port: 90}, {name: c, port: 80}]}
      moves a node port: {spec.ports: [{name: b, port: 90}, {name: c, port: 80, nodePort: $(web.spec.ports.1.nodePort)}]}
      takes another's: {spec.ports.0.nodePort: 30030}
      takes its health check port: {spec.ports.0.nodePort: $(web.spec.healthCheckNodePort)}
      out of range: {spec.ports.0.nodePort: 80}
      one node port twice: {spec.ports: [{name: a, port: 80, nodePort: 30031}, {name: b, port: 81, nodePort: 30031}]}
      once for each protocol: {spec.ports: [{name: a, port: 80, nodePort: 30031}, {name: b, port: 81, nodePort: 30031, protocol: UDP}]}
      not shared by number: {spec.ports: [{name: x, port: 53}, {name: z, port: 53, protocol: UDP}]}
      changes the health check: {spec.healthCheckNodePort: 30032}
      changes the class: {spec.loadBalancerClass: -x}
      removes the class: {spec.loadBalancerClass: null}
      stops picking: {spec: {allocateLoadBalancerNodePorts: false, ports: [{name: x, port: 53}]}}
      picks again: {}
  - {name: dry run, patch: services/web?dryRun=All, body: {spec: {ports: [{name: new, port: 1}]}}}
  - {patch: services/web/status, body: {status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}}}
  - patch: services/web
    body: {}
    cases:
      status is kept: {status=: null, metadata.labels: {a: b}}
      changed fields are refused:
        spec: {type: ClusterIP, allocateLoadBalancerNodePorts: false, loadBalancerClass: x, healthCheckNodePort: 30033}
      changed node ports are refused: {spec: {type: ClusterIP, externalTrafficPolicy: Cluster, ports: [{port: 80, nodePort: 30033}]}}
      drops the health check: {spec.externalTrafficPolicy: Cluster}
      asks for a taken health check: {spec: {externalTrafficPolicy: Local, healthCheckNodePort: 30030}}
      gains a health check: {spec.externalTrafficPolicy: Local}
      to node port: {spec.type: NodePort}
      to cluster IP: {spec.type: ClusterIP}
      gains external addresses: {spec.externalIPs: [192.0.2.01]}
      loses external addresses: {spec.externalIPs=: null}
      changed addresses are refused: {spec: {type: ExternalName, externalName: db, clusterIP: 10.96.0.31, ipFamilyPolicy: PreferDualStack}}
      to external name: {spec: {type: ExternalName, externalName: db}}
      back with a taken address: {spec: {type: ClusterIP, clusterIP: 10.96.0.30}}
      back as a load balancer: {spec.type: LoadBalancer}
      clears the address: {spec: {type: ExternalName, clusterIP: ""}}
      back as headless: {spec: {type: ClusterIP, clusterIP: None, externalName: ""}}
      headless to node port: {spec.type: NodePort}
      headless to external name: {spec: {type: ExternalName, externalName: db}}
  - {patch: services/other, body: {spec: {type: ExternalName, externalName: db}}}
  - {name: released, post: services, body: *other, with: {metadata.name: heir}}
  - post: services
    body: *manifest
    with:
      metadata: {name: ranges, annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: x}}
      spec.loadBalancerSourceRanges: [10.0.0.0/8]
  - {name: an unchanged annotation passes, patch: services/ranges, body: {spec: {loadBalancerSourceRanges: null}}}
