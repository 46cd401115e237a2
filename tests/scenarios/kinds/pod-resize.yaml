# The subresources that change a running Pod's containers: resize and ephemeralcontainers.
define:
  - &resources {requests: {cpu: 100m, ephemeral-storage: 1Gi}, limits: {memory: 1Gi}}
  - &pod
    metadata: {name: web}
    spec:
      initContainers: [{name: setup, image: a, resources: *resources}, {name: side, image: a, restartPolicy: Always, resources: *resources}]
      containers: [{name: app, image: nginx, resources: *resources}]
  - &verdict [message, details, metadata.generation, metadata.labels, spec.containers, spec.ephemeralContainers]
steps:
  - {name: web, post: pods, body: *pod, only: []}
  - put: pods/web/resize?dryRun=All
    body: $(web)
    only: *verdict
    cases:
      more: {spec.containers.0: {image: other, resources: {requests: {cpu: 200m}}, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}, metadata.labels.a: b}
      sidecar: {spec.initContainers.1.resources.requests.cpu: 1}
      init: {spec.initContainers.0.resources.requests.cpu: 1}
      storage: {spec.containers.0.resources.requests.ephemeral-storage: 2Gi, spec.initContainers.1.resources.requests.ephemeral-storage: 2Gi}
      removed: {spec.containers.0.resources: null}
      above the limit: {spec.containers.0.resources.requests.memory: 2Gi}
      renamed: {spec.containers.0.name: other}
      fewer: {spec.initContainers: null}
  - {post: pods, body: {metadata: {name: plain}, spec: {containers: [{name: app, image: a}]}}, only: []}
  - {patch: pods/plain/resize, content: strategic, body: {spec: {containers: [{name: app, resources: {requests: {cpu: 1}}}]}}}
  - {patch: pods/web/status, body: {status: {containerStatuses: [{name: app, state: {running: {startedAt: "2020-01-01T00:00:00Z"}}}]}}, only: []}
  - {patch: pods/web/resize, body: {}}
  - {post: pods, body: *pod, with: {metadata.name: whole, spec.resources.limits.memory: 4Gi}, only: []}
  - {patch: pods/whole/resize, body: {}}
  - name: debugged
    patch: pods/plain/ephemeralcontainers
    body: {metadata: {labels: {a: b}}, spec: {hostname: other, ephemeralContainers: [{name: debug, image: busybox, targetContainerName: app}]}}
    only: *verdict
  - put: pods/plain/ephemeralcontainers?dryRun=All
    body: $(debugged)
    only: *verdict
    cases:
      taken away: {spec.ephemeralContainers: null}
      changed: {spec.ephemeralContainers.0.image: alpine}
      broken: {spec.ephemeralContainers: [{name: app, image: a, targetContainerName: none, ports: [{containerPort: 80}]}]}
