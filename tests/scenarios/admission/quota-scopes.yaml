# A quota with scopes is charged only for the Pods and claims that meet them all.
define:
  - &status {status: {hard: {pods: 9}, used: {pods: 0}}}
steps:
  - post: resourcequotas
    body: {spec: {hard: {pods: 9}}}
    only: [kind]
    cases:
      best effort: {metadata.name: best-effort, spec.scopes: [BestEffort]}
      lasting: {metadata.name: lasting, spec.scopes: [NotBestEffort, NotTerminating]}
      terminating: {metadata.name: terminating, spec.scopes: [Terminating]}
      across: {metadata.name: across, spec.scopes: [CrossNamespacePodAffinity]}
      critical: {metadata.name: critical, spec.scopeSelector.matchExpressions: [{scopeName: PriorityClass, operator: In, values: [system-node-critical]}]}
      plain: {metadata.name: plain, spec.scopeSelector.matchExpressions: [{scopeName: PriorityClass, operator: DoesNotExist}]}
      gold: {metadata.name: gold, spec=: {scopeSelector: {matchExpressions: [{scopeName: VolumeAttributesClass, operator: NotIn, values: [tin]}]}}}
  - body: *status
    only: [kind]
    each:
      - patch: resourcequotas/best-effort/status
      - patch: resourcequotas/lasting/status
      - patch: resourcequotas/terminating/status
      - patch: resourcequotas/across/status
      - patch: resourcequotas/critical/status
      - patch: resourcequotas/plain/status
      - {patch: resourcequotas/gold/status, body: {status: {hard: {persistentvolumeclaims: 9}, used: {persistentvolumeclaims: 0}}}}
  - {wait: resourcequotas/gold, until: {status.used.persistentvolumeclaims: "0"}}
  - post: pods
    body: {spec: {containers: [{name: app, image: nginx}]}}
    only: [kind]
    cases:
      small: {metadata.name: small}
      sized: {metadata.name: sized, spec: {priorityClassName: system-node-critical, containers: [{name: a, image: a, resources: {requests: {cpu: 1}}}]}}
      near: {metadata.name: near, spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a, namespaces: [b]}]}
  - {patch: pods/sized, body: {spec: {activeDeadlineSeconds: 60}}, only: [kind]}
  - post: persistentvolumeclaims
    body: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
    only: [kind]
    cases:
      of gold: {metadata.name: gold, spec.volumeAttributesClassName: gold}
      of tin: {metadata.name: tin, spec.volumeAttributesClassName: tin}
      of nothing: {metadata.name: none}
  - {get: resourcequotas?includeObject=None, accept: table}
