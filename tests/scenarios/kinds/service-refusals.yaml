# The rules for a new Service.
define:
  - &service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80}]}
steps:
  - post: services
    body: *service
    cases:
      no spec: {spec: null}
      no name: {metadata.name: null, spec.clusterIP: None}
      name with a digit first: {metadata.name: 1web}
      long name: {metadata.name: $(repeat 64 a)}
      bare finalizer: {metadata.finalizers: [mine]}
      topology annotations differ:
        metadata.annotations: {service.kubernetes.io/topology-aware-hints: auto, service.kubernetes.io/topology-mode: ""}
      unknown type: {spec: {type: Other, externalTrafficPolicy: Local, ports: [{port: 80, nodePort: 1}]}}
      headless node port: {spec: {type: NodePort, clusterIP: None}}
      headless load balancer: {spec: {type: LoadBalancer, clusterIP: None, ports: null}}
      external name missing: {spec.type: ExternalName}
      external name is a dot: {spec: {type: ExternalName, externalName: .}}
      external name malformed: {spec: {type: ExternalName, externalName: DB..}}
      external name with addresses:
        spec: {type: ExternalName, externalName: db, clusterIP: x, ipFamilies: [IPv4], ipFamilyPolicy: ""}
      external name with policies:
        spec: {type: ExternalName, externalName: db, internalTrafficPolicy: Near, externalTrafficPolicy: Local}
      empty port: {spec.ports=: [{}]}
      bad port: {spec.ports: [{name: HTTP, port: 65536, protocol: tcp, targetPort: -1, appProtocol: ""}]}
      bad target name: {spec.ports: [{port: 80, targetPort: "80"}]}
      unnamed ports: {spec.ports: [{port: 80}, {port: 81}]}
      same names: {spec.ports: [{name: a, port: 80}, {name: a, port: 81}]}
      same ports: {spec.ports: [{name: a, port: 80}, {name: b, port: 80, protocol: UDP}, {name: c, port: 80}]}
      node ports on a cluster IP: {spec.ports: [{name: a, port: 80, nodePort: 30001}, {name: b, port: 81, nodePort: 30001}]}
      bad selector: {spec.selector=: {"a b": "c d"}}
      unknown affinity: {spec: {sessionAffinity: Cookie, sessionAffinityConfig: {clientIP: {timeoutSeconds: 0}}}}
      no affinity time: {spec: {sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 0}}}}
      long affinity: {spec: {sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 86401}}}}
      malformed addresses: {spec.externalIPs: ["", 192.0.2, 192.0.2.256, 192.0.2.0a, "fe80::1%eth0", "1::2::3", 192.0.2.0/24]}
      special addresses:
        spec.externalIPs: [0.0.0.0, "::", 127.0.0.2, "::1", "::ffff:127.0.0.1", 169.254.1.1, "fe80::1", 224.0.0.1, "ff12::1", 224.0.1.1]
      load balancer fields:
        spec:
          {loadBalancerSourceRanges: [x], allocateLoadBalancerNodePorts: false, loadBalancerClass: "", healthCheckNodePort: 30001}
      bad ranges: {spec: {type: LoadBalancer, loadBalancerSourceRanges: [192.0.2.0, " 192.0.2.0/33", 192.0.2.0/+8, "", "::/129"]}}
      bad ranges annotation: {metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "x, 10.0.0.0/8,"}}
      blank ranges annotation: {metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: " "}}
      bad class: {spec: {type: LoadBalancer, loadBalancerClass: a/b/c}}
      external policy when internal: {spec.externalTrafficPolicy: Cluster}
      unknown policies: {spec: {type: NodePort, externalTrafficPolicy: Near, internalTrafficPolicy: "", trafficDistribution: ""}}
      health check on a node port: {spec: {type: NodePort, externalTrafficPolicy: Local, healthCheckNodePort: 30001}}
  - post: services?dryRun=All
    body: *service
    cases:
      health check out of range: {spec: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 70000}}
  - {get: services}
