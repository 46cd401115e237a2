# Cluster IPs, families and policies, on a cluster that has only IPv4.
define:
  - &service
    metadata: {name: s$(step)}
    spec: {selector: {app: web}, ports: [{port: 80}]}
  - &manual
    metadata: {name: s$(step)}
    spec: {clusterIP: None}
steps:
  - post: services
    body: *service
    cases:
      prefers both: {spec.ipFamilyPolicy: PreferDualStack}
      requires both: {spec.ipFamilyPolicy: RequireDualStack}
      unknown policy: {spec.ipFamilyPolicy: ""}
      IPv6: {spec.ipFamilies: [IPv6]}
      two families: {spec.ipFamilies: [IPv4, IPv6]}
      two families required: {spec: {ipFamilies: [IPv6, IPv4], ipFamilyPolicy: RequireDualStack}}
      bad families: {spec.ipFamilies: [IPv4, IPv4, ipv6, "", ipv6]}
      only the list: {spec.clusterIPs: [10.96.0.9]}
      list differs: {spec: {clusterIP: 10.96.0.9, clusterIPs: [10.96.0.8]}}
      malformed comes first: {metadata.name: BAD, spec: {clusterIP: none, ports: null}}
      None and more: {spec: {clusterIP: None, clusterIPs: [None, 10.96.0.9, None]}}
      one family twice: {spec: {clusterIP: 10.96.0.9, clusterIPs: [10.96.0.9, 10.96.0.8]}}
      three addresses: {spec: {clusterIP: 10.96.0.9, clusterIPs: [10.96.0.9, "fd00::1", 10.96.0.8]}}
      two addresses: {spec: {clusterIP: 10.96.0.9, clusterIPs: [10.96.0.9, "fd00::1"]}}
      two addresses preferred: {spec: {clusterIP: "fd00::1", clusterIPs: ["fd00::1", 10.96.0.9], ipFamilyPolicy: PreferDualStack}}
      IPv6 address: {spec.clusterIP: "fd00::1"}
      IPv6 address and family: {spec: {clusterIP: "fd00::1", ipFamilies: [IPv6]}}
      crossed families: {spec: {clusterIP: 10.96.0.9, clusterIPs: [10.96.0.9, "fd00::1"], ipFamilies: [IPv6, IPv4]}}
      wrapped address: {spec.clusterIP: "::ffff:10.96.0.9"}
      headless IPv6: {spec: {clusterIP: None, ipFamilies: [IPv6]}}
  - post: services
    body: *manual
    cases:
      both: {metadata.name: both}
      preferred: {metadata.name: preferred, spec: {ipFamilyPolicy: PreferDualStack, ipFamilies: [IPv6]}}
      single: {metadata.name: single, spec: {ipFamilyPolicy: SingleStack, ipFamilies: [IPv6]}}
      single with two: {spec: {ipFamilyPolicy: SingleStack, ipFamilies: [IPv6, IPv4]}}
  - {name: web, post: services, body: *service, with: {metadata.name: web, spec.clusterIP: 10.96.0.20}}
  - each:
      - {patch: services/both, body: {spec: {selector: {app: web}}}}
      - {patch: services/both, body: {spec: {ipFamilies: [IPv4]}}}
      - {patch: services/both, body: {spec: {ipFamilies: [IPv6, IPv4]}}}
      - {patch: services/both, body: {spec: {ipFamilyPolicy: SingleStack}}}
      - {patch: services/both, body: {spec: {ipFamilyPolicy: null, ipFamilies: null}}}
      - {patch: services/preferred, body: {spec: {selector: {app: web}}}}
      - {patch: services/single, body: {spec: {ipFamilyPolicy: RequireDualStack}}}
      - {patch: services/both, body: {spec: {clusterIP: 10.96.0.21, ports: [{port: 80}]}}}
  - patch: services/web
    body: {}
    cases:
      now prefers both: {spec.ipFamilyPolicy: PreferDualStack}
      keeps its policy: {spec=: {ipFamilyPolicy: null, ipFamilies: null, clusterIP: null, clusterIPs: null}}
      adds IPv6: {spec.ipFamilies: [IPv4, IPv6]}
      moves to IPv6: {spec.ipFamilies: [IPv6]}
      changes address: {spec.clusterIP: 10.96.0.22}
      changes the list: {spec.clusterIPs: [10.96.0.22]}
      changes address without the list: {spec=: {clusterIP: 10.96.0.22, clusterIPs: null}}
      changes both: {spec: {clusterIP: 10.96.0.22, clusterIPs: [10.96.0.22]}}
      becomes headless: {spec.clusterIP: None}
