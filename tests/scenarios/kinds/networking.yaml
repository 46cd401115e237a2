# The kinds of networking.k8s.io.
define:
  - &backend {service: {name: web, port: {number: 80}}}
  - &ingress
    metadata: {name: web}
    spec: {rules: [{host: a.example.com, http: {paths: [{path: /, pathType: Prefix, backend: *backend}]}}]}
    status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}
steps:
  - get: /apis/networking.k8s.io/v1
  - post: networking.k8s.io/v1:ingresses
    body: *ingress
    cases:
      empty: {metadata: {name: A, finalizers: [mine]}, spec: null}
      bad hosts: {spec.rules=: [{host: 192.0.2.1}, {host: "a.*.com"}, {host: A, http: {}}, {host: "*"}]}
      bad paths:
        spec.rules.0.http.paths:
          - {path: x}
          - {pathType: Regex, backend: *backend}
          - {pathType: Exact, backend: *backend}
          - {pathType: Prefix, path: "/a//b/./c/../%2f%2F/..", backend: *backend}
          - {pathType: ImplementationSpecific, path: x, backend: *backend}
          - {pathType: ImplementationSpecific}
      both backends: {spec.defaultBackend=: {service: {}, resource: {}}}
      empty service: {spec.defaultBackend=: {service: {}}}
      both ports: {spec.defaultBackend.service: {name: 1a, port: {name: a, number: 1}}}
      bad port name: {spec.defaultBackend.service: {name: a, port: {name: "1"}}}
      bad port number: {spec.defaultBackend.service: {name: a, port: {number: -1}}}
      bad resource: {spec.defaultBackend.resource: {apiGroup: "", name: a/b}}
      bad TLS: {spec: {tls: [{hosts: ["", "*a"], secretName: A}], ingressClassName: ""}}
      classes differ: {metadata.annotations: {kubernetes.io/ingress.class: a}, spec.ingressClassName: b}
      valid: {}
      annotated: {metadata: {name: old, annotations: {kubernetes.io/ingress.class: a}}, spec=: {defaultBackend: *backend, tls: [{}]}}
      many hosts: {metadata.name: many, spec: {ingressClassName: a, rules: [{}, {host: "*.a"}, {host: b}, {host: c}, {host: d}]}}
  - patch: networking.k8s.io/v1:ingresses/web
    each:
      - body: {spec: {rules: null}}
      - body: {metadata: {annotations: {kubernetes.io/ingress.class: a}}, spec: {ingressClassName: b}}
  - patch: networking.k8s.io/v1:ingresses/web/status
    each:
      - body: {status: {loadBalancer: {ingress: [{ip: x, hostname: 192.0.2.1}, {hostname: A}]}}}
      - body: {spec: null, status: {loadBalancer: {ingress: [{hostname: lb.example.com}, {ip: 192.0.02.1}]}}}
  - {get: networking.k8s.io/v1:ingresses, accept: table}
  - delete: networking.k8s.io/v1:ingresses/web
  - post: /apis/networking.k8s.io/v1/ingressclasses
    body: {metadata: {name: edge}, spec: {controller: example.com/edge}}
    cases:
      empty class: {metadata: {name: A, finalizers: [mine]}, spec: null}
      no path: {spec.controller: $(repeat 251 a)}
      bad controller: {spec.controller: "A/b c"}
      empty parameters: {spec.parameters: {namespace: a}}
      no namespace: {spec.parameters: {kind: A, name: a, scope: Namespace}}
      bad namespace: {spec.parameters: {kind: A, name: a, scope: Namespace, namespace: A}}
      bad scope: {spec.parameters: {kind: A, name: a, scope: ""}}
      valid class: {spec.parameters: {apiGroup: example.com, kind: Settings, name: a}}
      default class: {metadata: {name: usual, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}}
  - patch: /apis/networking.k8s.io/v1/ingressclasses/edge
    each:
      - body: {spec: {controller: x}}
      - body: {spec: {parameters: {name: b}}}
  - {get: /apis/networking.k8s.io/v1/ingressclasses, accept: table}
  - post: networking.k8s.io/v1:ingresses?dryRun=All
    body: *ingress
    cases:
      gets the default class: {}
      keeps its annotation: {metadata.annotations: {kubernetes.io/ingress.class: a}}
  - post: networking.k8s.io/v1:networkpolicies
    body: {metadata: {name: fence}}
    cases:
      bad selector: {metadata: {name: A, finalizers: [mine]}, spec: {podSelector: {matchLabels: {a: "b c"}}, policyTypes: [In, Egress]}}
      many types: {spec.policyTypes: [Ingress, Ingress, Out]}
      bad ports:
        spec.ingress: [{ports: [{protocol: ""}, {port: 0, endPort: 70000}, {port: 9, endPort: 8}, {port: A, endPort: 1}, {endPort: 1}]}]
      bad peers:
        spec.egress=:
          - to:
              - {}
              - {ipBlock: {}, podSelector: {}}
              - {ipBlock: {cidr: x, except: [y]}}
              - {ipBlock: {cidr: 10.0.0.0/8, except: [x, 10.0.0.0/8, 11.0.0.0/9, "::/64"]}}
              - {namespaceSelector: {matchExpressions: [{key: a, operator: In}]}}
      empty policy: {}
      full policy:
        metadata.name: full
        spec:
          podSelector: {matchLabels: {app: web}}
          ingress: [{ports: [{port: 80}], from: [{ipBlock: {cidr: 10.0.0.1/8, except: [010.1.0.0/16]}}]}]
          egress: [{ports: [{port: dns}]}]
  - patch: networking.k8s.io/v1:networkpolicies/fence
    each:
      - body: {spec: {policyTypes: [Out]}}
      - body: {spec: {policyTypes: [Egress]}}
  - {get: networking.k8s.io/v1:networkpolicies, accept: table}
  - post: /apis/networking.k8s.io/v1/ipaddresses
    body: {metadata: {name: 192.0.2.1, labels: {mine: "yes"}}, spec: {parentRef: {group: example.com, resource: Gates, namespace: a, name: b}}}
    cases:
      no address: {metadata.name: a, spec: null}
      not canonical: {metadata.name: "2001:DB8::1", spec.parentRef=: {}}
      bad parent: {spec.parentRef: {group: A, resource: a/b, namespace: ., name: "%"}}
      valid address: {}
  - {patch: /apis/networking.k8s.io/v1/ipaddresses/192.0.2.1, body: {spec: {parentRef: {name: c}}}}
  - {get: /apis/networking.k8s.io/v1/ipaddresses/192.0.2.1, accept: table}
  - get: /apis/networking.k8s.io/v1/servicecidrs/kubernetes
  - post: /apis/networking.k8s.io/v1/servicecidrs
    body: {metadata: {name: more}, spec: {cidrs: [10.97.0.0/24]}}
    cases:
      no ranges: {spec: null}
      three ranges: {spec.cidrs: [a, b, c]}
      same family: {spec.cidrs: [10.97.0.1/24, 010.98.0.0/24]}
      odd ranges: {spec.cidrs: ["2001:DB8::/64", "::ffff:1.2.3.0/120"]}
      malformed range: {spec.cidrs: [x, y]}
      valid range: {status: {conditions: [{type: Ready}]}}
  - patch: /apis/networking.k8s.io/v1/servicecidrs/more
    each:
      - body: {spec: {cidrs: [10.98.0.0/24]}}
      - body: {spec: {cidrs: [10.98.0.0/24, x]}}
      - body: {spec: {cidrs: [10.97.0.0/24, "2001:db8::/64"]}, status: null}
      - body: {spec: {cidrs: [10.97.0.0/24]}}
  - {patch: /apis/networking.k8s.io/v1/servicecidrs/more/status, body: {metadata: {labels: {a: b}}, spec: null, status: {conditions: [{type: A}]}}}
  - {get: /apis/networking.k8s.io/v1/servicecidrs, accept: table}
