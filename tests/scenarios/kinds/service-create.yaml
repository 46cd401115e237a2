# What a new Service gets by default, and the warnings that it can earn.
define:
  - &service
    metadata: {name: s$(step)}
    spec: {selector: {app: web}, ports: [{port: 80}]}
steps:
  - post: services
    body: *service
    cases:
      plain: {}
      status is reset: {status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}, conditions: [{type: Ready, status: "True"}]}}
      generated name: {metadata: {name: null, generateName: web-}}
      named target: {spec.ports: [{port: 80, targetPort: http, appProtocol: kubernetes.io/h2c}]}
      empty target: {spec.ports: [{port: 80, targetPort: ""}]}
      client affinity: {spec.sessionAffinity: ClientIP}
      longest affinity: {spec: {sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 86400}}}}
      unused affinity config: {spec.sessionAffinityConfig: {clientIP: {timeoutSeconds: -1}}}
      external addresses: {spec.externalIPs: [192.0.2.1, "2001:db8::1"]}
      local traffic: {spec: {internalTrafficPolicy: Local, trafficDistribution: PreferSameNode, publishNotReadyAddresses: true}}
      node port: {spec.type: NodePort}
      load balancer: {spec.type: LoadBalancer}
      health check: {spec: {type: LoadBalancer, externalTrafficPolicy: Local}}
      no node ports: {spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false, loadBalancerClass: example.com/lb}}
      headless: {spec.clusterIP: None}
      headless without ports: {spec: {clusterIP: None, ports: null}}
      headless without selector: {spec: {clusterIP: None, selector: null}}
      external name: {spec=: {type: ExternalName, externalName: db.example.com.}}
      external name with policy: {spec: {type: ExternalName, externalName: db, internalTrafficPolicy: Local}}
      external name with node port: {spec: {type: ExternalName, externalName: db, ports: [{port: 80, nodePort: 7}]}}
      old topology hints: {metadata.annotations: {service.kubernetes.io/topology-aware-hints: auto}}
      ignored when headless:
        spec: {clusterIP: None, loadBalancerIP: 192.0.2.01, externalIPs: [192.0.2.2], sessionAffinity: ClientIP}
      ignored addresses: {spec: {type: ExternalName, externalName: db, externalIPs: [192.0.2.2]}}
      ignored name: {spec.externalName: Not Checked}
      unchecked load balancer address: {spec.loadBalancerIP: nonsense}
      odd addresses:
        spec.clusterIP: 10.96.0.077
        spec.externalIPs: [192.000.2.1, "::ffff:192.0.2.1", "2001:DB8:0::1", "2001:00db8::1", "2001:db8::192.0.2.01"]
      odd ranges:
        spec.type: LoadBalancer
        spec.loadBalancerSourceRanges:
          [" 192.0.2.1/24 ", 192.0.2.1/24, 192.0.02.0/24, 192.0.2.0/024, "::ffff:192.0.2.1/120", "::ffff:192.0.2.0/64",
           "2001:DB8::/32", "2001:DB8::1/32", 0.0.0.0/0]
      ranges in an annotation:
        spec.type: LoadBalancer
        metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "192.0.2.0/24, 10.0.0.1/8"}
  - {name: put creates, put: services/made, body: *service, with: {metadata.name: made, spec.type: NodePort}}
  - {name: status creates too, put: services/absent/status, body: *service, with: {metadata.name: absent}}
  - {name: delete returns the object, delete: services/made}
  - name: the server's own
    get: /api/v1/namespaces/default/services/kubernetes
    ignore: [spec.ports.0.targetPort]
