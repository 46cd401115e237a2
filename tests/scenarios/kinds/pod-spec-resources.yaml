# The rules for limits, requests and resource claims.
define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
steps:
  - post: pods?dryRun=All
    body: *pod
    ignore: [message]
    cases:
      names:
        spec.containers:
          - {name: a, image: i, resources: {limits: {gpu: 1}}}
          - {name: b, image: i, resources: {requests: {storage: 1}}}
          - {name: c, image: i, resources: {limits: {"<a>": 1}}}
          - {name: d, image: i, resources: {limits: {requests.example.com/gpu: 500m}}}
          - {name: e, image: i, resources: {limits: {a/b/c: 1}}}
          - {name: f, image: i, resources: {requests: {pods: 500m}}}
          - {name: g, image: i, resources: {requests: {requests.hugepages-2Mi: 1}}}
      amounts:
        spec.containers:
          - {name: a, image: i, resources: {limits: {cpu: -1}}}
          - {name: b, image: i, resources: {limits: {memory: 1Gi}, requests: {memory: 1025Mi}}}
          - {name: c, image: i, resources: {limits: {example.com/gpu: 1500m}}}
          - {name: d, image: i, resources: {limits: {example.com/gpu: 2}, requests: {example.com/gpu: 1}}}
          - {name: e, image: i, resources: {requests: {example.com/gpu: 1}}}
      huge pages:
        spec.containers:
          - {name: a, image: i, resources: {limits: {hugepages-2Mi: 2Mi}}}
          - {name: b, image: i, resources: {limits: {cpu: 1, hugepages-2Mi: 3Mi}}}
          - {name: c, image: i, resources: {limits: {cpu: 1, hugepages-large: 1}}}
          - {name: d, image: i, resources: {limits: {cpu: 1, hugepages-0: 0}}}
          - {name: e, image: i, resources: {limits: {cpu: 1, hugepages-500m: 1}}}
          - {name: f, image: i, resources: {limits: {cpu: 1, hugepages-2Mi: 4Mi}, requests: {hugepages-2Mi: 2Mi}}}
      claims of the pod:
        spec.resourceClaims:
          - {}
          - {name: Bad, resourceClaimName: ""}
          - {name: Bad, resourceClaimName: a, resourceClaimTemplateName: "<b>"}
      claims of a mirror pod:
        metadata.annotations: {kubernetes.io/config.mirror: x}
        spec.nodeName: node
        spec.resourceClaims: [{name: gpu, resourceClaimName: gpu}]
      claims used:
        spec.resourceClaims: [{name: nic, resourceClaimName: nic}, {name: gpu, resourceClaimName: gpu}]
        spec.containers.0.resources.claims:
          - {}
          - {name: gpu, request: Bad}
          - {name: gpu, request: a}
          - {name: gpu, request: a}
          - {name: gpu}
          - {name: gpu, request: b}
          - {name: disk}
      claims without any: {spec.containers.0.resources.claims: [{name: gpu}]}
      pod-level claims: {spec.resources: {claims: [{name: gpu}]}}
      pod-level unsupported name: {spec.resources: {requests: {ephemeral-storage: 1Gi}}}
      pod-level unknown name: {spec.resources: {requests: {gpu: 1}}}
      pod-level request over limit: {spec.resources: {limits: {cpu: 1}, requests: {cpu: 2}}}
      pod-level on windows: {spec.os.name: windows, spec.resources: {limits: {cpu: -1}}}
      containers request more:
        spec.resources: {requests: {cpu: 1}}
        spec.containers.0.resources: {requests: {cpu: 600m}}
        spec.initContainers: [{name: sidecar, image: i, restartPolicy: Always, resources: {requests: {cpu: 500m}}}]
      an init container requests more:
        spec.resources: {requests: {memory: 1Gi}}
        spec.initContainers:
          - {name: sidecar, image: i, restartPolicy: Always, resources: {requests: {memory: 512Mi}}}
          - {name: init, image: i, resources: {requests: {memory: 768Mi}}}
      a container's limit is higher:
        spec.resources: {limits: {cpu: 1}}
        spec.containers.0.resources: {limits: {cpu: 2}, requests: {cpu: 1}}
      containers have more huge pages:
        spec.resources: {limits: {cpu: 1, hugepages-2Mi: 2Mi}}
        spec.containers.0.resources: {limits: {cpu: 1, hugepages-2Mi: 4Mi}}
