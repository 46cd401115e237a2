# The rules for LimitRanges and ResourceQuotas.
define:
  - &quota
    metadata: {name: most}
    spec: {hard: {pods: 2, limits.cpu: "1.0001", requests.memory: 1Gi}, scopes: [NotTerminating]}
    status: {used: {pods: 1}}
steps:
  - post: limitranges
    body: {metadata: {name: range}}
    cases:
      bad metadata: {metadata: {name: A, finalizers: [mine]}}
      bad types: {spec.limits=: [{}, {type: Node}, {type: example.com/x}, {type: example.com/x}]}
      bad container name: {spec.limits: [{type: Container, min: {storage: 1}}]}
      bad other name: {spec.limits: [{type: example.com/x, max: {storage: 1, disks: 1}}]}
      defaults for a pod: {spec.limits: [{type: Pod, default: {cpu: 1}, defaultRequest: {cpu: 2}}]}
      claim without bounds: {spec.limits: [{type: PersistentVolumeClaim}]}
      min above max: {spec.limits: [{type: Container, min: {cpu: 2}, max: {cpu: 1}}]}
      defaults above max: {spec.limits: [{type: Container, max: {cpu: 1}, default: {cpu: 2}, defaultRequest: {cpu: 3}}]}
      low ratio: {spec.limits: [{type: Pod, maxLimitRequestRatio: {cpu: 500m}}]}
      high ratio: {spec.limits: [{type: Pod, min: {cpu: 300m}, max: {cpu: 1}, maxLimitRequestRatio: {cpu: 4}}]}
      overcommitted: {spec.limits: [{type: Container, default: {example.com/gpu: 2}, defaultRequest: {example.com/gpu: 1}}]}
      valid: {spec.limits: [{type: Container, max: {cpu: "1.0001"}, min: {memory: 1Mi}}, {type: Pod, max: {cpu: 4}}]}
      empty: {metadata.name: empty}
  - {patch: limitranges/range, body: {spec: {limits: [{type: Node}]}}}
  - {put: limitranges/new, body: {metadata: {name: new}}}
  - {get: limitranges, accept: table}
  - delete: limitranges/range
  - post: resourcequotas
    body: *quota
    cases:
      bad quota metadata: {metadata: {name: A, finalizers: [mine]}}
      unknown name: {spec=: {hard: {disks: 1}}}
      not for quota: {spec=: {hard: {storage: 1}}}
      malformed name: {spec=: {hard: {"a b": 1}}}
      negative fraction: {spec=: {hard: {pods: -0.5}}}
      bad scopes: {spec.scopes: [Other, BestEffort, NotBestEffort, Terminating, NotTerminating, VolumeAttributesClass]}
      bad selector:
        spec.scopeSelector.matchExpressions:
          - {scopeName: Other, operator: Is}
          - {scopeName: BestEffort, operator: In}
          - {scopeName: NotBestEffort, operator: Exists, values: [a]}
      valid quota: {}
      empty quota: {metadata.name: empty, spec: null}
  - patch: resourcequotas/most
    each:
      - body: {spec: {scopes: [Terminating]}}
      - body: {spec: {scopes: null}}
      - body: {spec: {hard: {pods: 3}, scopes: [NotTerminating, NotTerminating]}, status: {used: {pods: 1}}}
  - patch: resourcequotas/most/status
    each:
      - body: {status: {hard: {disks: 1}, used: {pods: -1}}}
      - body: {spec: {hard: null}, status: {hard: {pods: 2, limits.cpu: 1, cpu: 2}, used: {cpu: "0.0001"}}}
  - {get: resourcequotas, accept: table}
  - delete: resourcequotas/most
