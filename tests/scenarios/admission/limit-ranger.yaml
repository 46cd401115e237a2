# A LimitRange gives containers their defaults, and bounds Pods and claims.
steps:
  - post: limitranges
    body:
      metadata: {name: range}
      spec:
        limits:
          - {type: Container, min: {cpu: 100m}, max: {cpu: 2}, default: {cpu: 1, memory: 1Gi}, defaultRequest: {cpu: 500m}, maxLimitRequestRatio: {cpu: 4}}
          - {type: Pod, max: {memory: 3Gi}}
          - {type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 2Gi}}
  - post: pods?dryRun=All
    body: {metadata: {name: web}, spec: {containers: [{name: app, image: nginx}]}}
    only: [code, message, metadata.annotations, spec.containers.*.resources, spec.initContainers.*.resources, status.qosClass]
    cases:
      defaults: {spec.initContainers: [{name: init, image: nginx, resources: {limits: {cpu: 1}}}]}
      too little: {spec.containers.0.resources: {requests: {cpu: 0}, limits: {cpu: 50m}}}
      too much: {spec.containers.0.resources.limits.cpu: 3}
      uneven: {spec.containers.0.resources: {requests: {cpu: 300m}, limits: {cpu: 2}}}
      above the default limit: {spec.containers.0.resources.requests.cpu: 2}
      too much together: {spec.initContainers: [{name: side, image: nginx, restartPolicy: Always, resources: {limits: {memory: 2560Mi}}}]}
      too much for the pod: {spec.resources.limits.memory: 4Gi}
  - post: persistentvolumeclaims
    body: {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
    cases:
      small: {spec.resources.requests.storage: 1G}
      large: {spec.resources.requests.storage: 3Gi}
      fits: {}
  - {post: /api/v1/namespaces/default/limitranges, body: {metadata: {name: range}, spec: {limits: [{type: Pod, min: {cpu: 1}, max: {cpu: 2}, maxLimitRequestRatio: {cpu: 2}}]}}}
  - {post: /api/v1/namespaces/default/pods, body: {metadata: {name: web}, spec: {containers: [{name: app, image: nginx}]}}}
