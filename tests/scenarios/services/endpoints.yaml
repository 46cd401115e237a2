# The Endpoints and EndpointSlices of a Service. The node has no kubelet, so each Pod's status is written by hand.
controllers: true
define:
  - &pod
    metadata: {labels: {app: web}}
    spec: {nodeName: manual, automountServiceAccountToken: false, containers: [{name: app, image: nginx, ports: [{name: http, containerPort: 8080}]}]}
  - &ready {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: "2020-01-01T00:00:00Z"}]}
  # How often each was written depends on timing.
  - &racy [metadata.generation, metadata.resourceVersion, metadata.annotations]
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}, only: []}
  - {post: /api/v1/nodes, body: {metadata: {name: manual, labels: {topology.kubernetes.io/zone: east}}}, only: []}
  - post: services
    body:
      metadata: {name: web, labels: {tier: front}}
      spec: {selector: {app: web}, trafficDistribution: PreferSameNode, ports: [{port: 80, targetPort: http, appProtocol: http}]}
  - {wait: endpoints/web, until: {metadata.name: web}}
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=front, until: {addressType: IPv4}}
  - post: pods
    body: *pod
    only: [metadata.uid]
    cases:
      a: {metadata.name: a, spec: {hostname: first, subdomain: web}}
      b: {metadata: {name: b, finalizers: [example.com/hold]}}
      unselected: {metadata: {name: c, labels: null}}
  - only: []
    each:
      - {patch: pods/c/status, body: {status: {<<: *ready, podIP: 192.0.2.3, podIPs: [{ip: 192.0.2.3}]}}}
      - {patch: pods/a/status, body: {status: {<<: *ready, podIP: 192.0.2.1, podIPs: [{ip: 192.0.2.1}]}}}
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=front, until: {endpoints.0.conditions.ready: true}, ignore: *racy}
  - {patch: pods/b/status, body: {status: {podIP: 192.0.2.2, podIPs: [{ip: 192.0.2.2}]}}, only: []}
  - {wait: endpoints/web, until: {subsets.0.notReadyAddresses.0.ip: 192.0.2.2}, ignore: *racy}
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=front, until: {endpoints.1.conditions.ready: false}, only: [endpoints]}
  - {patch: pods/b/status, body: {status: *ready}, only: []}
  - {patch: pods/a, body: {metadata: {labels: null}}, only: []}
  - {wait: endpoints/web, until: {subsets.0.addresses.0.ip: 192.0.2.2, subsets.0.addresses.1: null}, only: [subsets]}
  - {delete: pods/b, only: []}
  - {wait: endpoints/web, until: {subsets: null}, ignore: *racy}
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=front, until: {endpoints.0.conditions.terminating: true}, only: [endpoints]}
  - {delete: endpoints/web, only: []}
  - {wait: endpoints/web, until: {metadata.name: web}, only: [metadata.labels]}
  - {delete: services/web, only: []}
  - {wait: endpoints/web, until: gone}
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=front, until: gone}

  - {patch: pods/c, body: {metadata: {labels: {app: db}}}, only: []}
  - {post: services, body: {metadata: {name: db, labels: {tier: back}}, spec: {clusterIP: None, selector: {app: db}}}, only: [metadata.uid]}
  - {wait: endpoints/db, until: {subsets.0.addresses.0.ip: 192.0.2.3}, ignore: *racy}
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=back, until: {endpoints.0.conditions.ready: true}, ignore: *racy}

  - {post: services, body: {metadata: {name: outside}, spec: {ports: [{port: 80}]}}, only: []}
  - post: endpoints
    body:
      metadata: {name: outside, labels: {tier: outside}, annotations: {a: b}}
      subsets: [{addresses: [{ip: 192.0.2.9, hostname: far, nodeName: manual}], ports: [{port: 81}]}]
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=outside, until: {addressType: IPv4}}
  - {patch: endpoints/outside, body: {subsets: [{notReadyAddresses: [{ip: 192.0.2.9}], ports: [{port: 81}]}]}, only: []}
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=outside, until: {endpoints.0.conditions.ready: false}}
  - {patch: endpoints/outside, body: {metadata: {labels: {endpointslice.kubernetes.io/skip-mirror: "true"}}}, only: []}
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=outside, until: gone}
