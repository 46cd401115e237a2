# What policies and webhooks see: managers, other versions, and the options of a CONNECT.
managed_fields: true
webhook:
  /allow: {allowed: true}
  /deny: {allowed: false}
  /strip: {allowed: true, patchType: JSONPatch, patch: [{op: remove, path: /metadata/managedFields}]}
  /rename: {allowed: true, patchType: JSONPatch, patch: [{op: replace, path: /metadata/managedFields/0/manager, value: hook}]}
  /spoil: {allowed: true, patchType: JSONPatch, patch: [{op: replace, path: /metadata/managedFields/0/operation, value: Other}]}
  /target: {allowed: true, patchType: JSONPatch, patch: [{op: add, path: /spec/targetCPUUtilizationPercentage, value: 33}]}
  /command: {allowed: true, patchType: JSONPatch, patch: [{op: add, path: /container, value: other}]}
define:
  - &base {sideEffects: None, admissionReviewVersions: [v1]}
  - &maps {<<: *base, rules: [{apiGroups: ['', apps], apiVersions: [v1], operations: ['*'], resources: [configmaps, deployments/scale]}]}
  - &v1 [{apiGroups: [autoscaling], apiVersions: [v1], operations: ['*'], resources: [horizontalpodautoscalers, horizontalpodautoscalers/status]}]
  - &streams [{apiGroups: [''], apiVersions: [v1], operations: [CONNECT], resources: [pods/*, services/*]}]
  - &calls {next: webhook, ignore: ['*.request.userInfo']}
steps:
  - post: /apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations
    only: []
    body:
      metadata: {name: hooks}
      webhooks:
        - {<<: *maps, name: strip.example.com, clientConfig: {url: $(webhook.url)/strip, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: strip}}}
        - {<<: *maps, name: rename.example.com, clientConfig: {url: $(webhook.url)/rename, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: rename}}}
        - {<<: *maps, name: spoil.example.com, clientConfig: {url: $(webhook.url)/spoil, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: spoil}}}
        - {<<: *maps, name: look.example.com, clientConfig: {url: $(webhook.url)/allow, caBundle: $(webhook.ca)}, namespaceSelector: &own {matchLabels: {kubernetes.io/metadata.name: $(ns)}}}
        - {<<: *base, name: target.example.com, rules: *v1, clientConfig: {url: $(webhook.url)/target, caBundle: $(webhook.ca)}}
        - {<<: *base, name: command.example.com, rules: [{apiGroups: [''], apiVersions: [v1], operations: [CONNECT], resources: [pods/attach]}], clientConfig: {url: $(webhook.url)/command, caBundle: $(webhook.ca)}}
  - post: /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations
    only: []
    body:
      metadata: {name: hooks}
      webhooks:
        - {<<: *maps, name: look.example.com, clientConfig: {url: $(webhook.url)/allow, caBundle: $(webhook.ca)}, namespaceSelector: *own}
        - {<<: *base, name: exact.example.com, matchPolicy: Exact, rules: *v1, clientConfig: {url: $(webhook.url)/deny, caBundle: $(webhook.ca)}}
        - {<<: *base, name: equivalent.example.com, rules: *v1, clientConfig: {url: $(webhook.url)/allow, caBundle: $(webhook.ca)}}
        - {<<: *base, name: events.example.com, rules: [{apiGroups: [events.k8s.io], apiVersions: [v1], operations: [CREATE], resources: [events]}], clientConfig: {url: $(webhook.url)/allow, caBundle: $(webhook.ca)}, namespaceSelector: *own}
        - {<<: *base, name: streams.example.com, rules: *streams, clientConfig: {url: $(webhook.url)/deny, caBundle: $(webhook.ca)}}
  - post: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies
    only: []
    body:
      metadata: {name: owners}
      spec:
        matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]}
        validations: [{expression: "object.metadata.managedFields.all(entry, entry.manager != 'stranger')"}]
  - post: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings
    only: []
    body: {metadata: {name: owners}, spec: {policyName: owners, validationActions: [Deny]}}
  - {post: "secrets?dryRun=All&fieldManager=stranger", body: {metadata: {name: a}}, until: {code: 422}}
  - {post: "secrets?dryRun=All&fieldManager=friend", body: {metadata: {name: a}}}
  - {next: webhook, only: []}

  - {post: configmaps, body: {metadata: {name: a}, data: {a: a}}, only: []}
  - {patch: configmaps/a?fieldManager=other, body: {data: {b: b}}, only: []}
  - {delete: configmaps/a, only: []}
  - *calls
  - post: configmaps?dryRun=All
    body: {metadata: {name: a}, data: {a: a}}
    cases: {stripped: {metadata.labels.case: strip}, renamed: {metadata.labels.case: rename}, spoiled: {metadata.labels.case: spoil}}
  - *calls
  - post: apps/v1:deployments
    only: []
    body: {metadata: {name: a}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
  - {patch: "apps/v1:deployments/a/scale?fieldManager=other", body: {spec: {replicas: 2}}}
  - *calls

  - post: autoscaling/v2:horizontalpodautoscalers
    body:
      metadata: {name: a}
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
        maxReplicas: 2
        metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 30}}}]
  - {patch: autoscaling/v2:horizontalpodautoscalers/a/status, body: {status: {desiredReplicas: 2}}}
  - {delete: autoscaling/v1:horizontalpodautoscalers/missing}
  - {post: events, body: {metadata: {name: a}, involvedObject: {namespace: $(ns)}, message: a}, only: []}
  - *calls

  - {post: pods, body: {metadata: {name: a}, spec: {containers: [{name: app, image: a}]}}, only: []}
  - post: pods/a/exec?command=ls&command=-l&stdout=true&container=app
  - get: pods/a/attach?stdin=true&stdout=false
  - post: pods/a/portforward?ports=80,443
  - get: pods/a/proxy/some/path?a=b
  - get: services/missing/proxy/
  - post: pods/missing/exec
  - *calls
