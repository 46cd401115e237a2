# Writes are charged to quotas. No controller runs, so each quota's status is written by hand.
define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: 400m}, limits: {memory: 1Gi}}}]}
  - &claim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 2Gi}}}
  - &hard
    pods: 2
    cpu: 1
    limits.memory: 4Gi
    requests.example.com/gpu: 1
    configmaps: 1
    count/deployments.apps: 0
    count/events: 0
    services.nodeports: 1
    services.loadbalancers: 0
    requests.storage: 9Gi
    fast.storageclass.storage.k8s.io/requests.storage: 3Gi
    gpu.deviceclass.resource.k8s.io/devices: 2
steps:
  - {post: resourcequotas, body: {metadata: {name: all}, spec: {hard: *hard}}}
  - {name: before there is a status, post: pods?dryRun=All, body: *pod, only: [kind]}
  - {patch: resourcequotas/all/status, body: {status: {hard: *hard}}}
  # The real server reads quotas from a cache, which has caught up when a watch shows the change.
  - {wait: resourcequotas/all, until: {status.hard.pods: "2"}}
  - {name: before usage is known, post: pods, body: *pod}
  - patch: resourcequotas/all/status
    body:
      status:
        used:
          {pods: 0, cpu: 0, limits.memory: 0, requests.example.com/gpu: 0, configmaps: 0, count/deployments.apps: 0, count/events: 0,
           services.nodeports: 0, services.loadbalancers: 0, requests.storage: 0,
           fast.storageclass.storage.k8s.io/requests.storage: 0, gpu.deviceclass.resource.k8s.io/devices: 0}
  - {wait: resourcequotas/all, until: {status.used.pods: "0"}}
  - {post: pods?dryRun=All, body: *pod, only: [kind]}
  - post: pods
    body: *pod
    only: [kind, code, message]
    cases:
      unspecified: {spec: {containers: [{name: b, image: a}, {name: a, image: a}], initContainers: [{name: c, image: a, resources: {requests: {cpu: 1}}}]}}
      too large: {spec.containers.0.resources: {requests: {cpu: 2}, limits: {example.com/gpu: 2}}}
      first: {}
      sized as a whole: {metadata.name: whole, spec: {resources: {limits: {cpu: 500m}}, containers: [{name: a, image: a}]}}
      one too many, though its name is taken: {}
  - post: configmaps
    body: {metadata: {name: a}}
    cases: {one: {}, two: {metadata: {name: null, generateName: b-}}}
    mask: ['"b-(\w{5})"', '^b-(\w{5})$']
  - post: apps/v1:deployments
    body: {metadata: {name: web}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
  - {post: events, body: {metadata: {name: a}, involvedObject: {namespace: $(ns)}}, only: [kind]}
  - {post: services, body: {metadata: {name: web}, spec: {type: NodePort, ports: [{port: 80}]}}, only: [kind]}
  - patch: services/web
    only: [kind, message]
    each:
      - body: {metadata: {labels: {a: b}}}
      - body: {spec: {type: LoadBalancer, ports: [{name: a, port: 80}, {name: b, port: 81}]}}
  - post: persistentvolumeclaims
    body: *claim
    only: [kind, message]
    cases:
      of the class: {}
      more of the class: {metadata.name: more}
      of another: {metadata.name: other, spec.storageClassName: slow}
  - {patch: persistentvolumeclaims/data/status, body: {status: {allocatedResources: {storage: 5Gi}}}, only: [kind]}
  - post: resource.k8s.io/v1:resourceclaims
    only: [kind, message]
    each:
      - body: {metadata: {name: a}, spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu, allocationMode: All}}]}}}
      - body: {metadata: {name: a}, spec: {devices: {requests: [{name: a, firstAvailable: [{name: a, deviceClassName: gpu, count: 2}, {name: b, deviceClassName: gpu}]}]}}}
  - get: resourcequotas/all
