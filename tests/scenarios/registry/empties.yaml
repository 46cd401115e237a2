# Empty lists and maps, where the real server tells them from none and where it does not.
managed_fields: true
define:
  - &spec {containers: [{name: app, image: a}]}
  - &verdict [message, metadata.generation, metadata.resourceVersion, metadata.managedFields]
  - &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - &class /apis/storage.k8s.io/v1/storageclasses
  - &policy {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {podSelector: {}, egress: [{}]}}
  - &autoscaler {metadata: {name: a}, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}}
steps:
  - post: pods?dryRun=All
    body: {metadata: {name: a}, spec: *spec}
    only: *verdict
    cases:
      overhead: {spec.overhead=: {}}
      claims of a Pod: {spec.resources.claims=: []}
      groups on Windows: {spec.os.name: windows, spec.securityContext.supplementalGroups=: []}
      claim template:
        spec.volumes=: [{name: a, ephemeral: {volumeClaimTemplate: {spec: *claim, metadata: {finalizers: [], ownerReferences: [], managedFields: [], labels: {}}}}}]
      harmless:
        metadata=: {name: a, labels: {}, finalizers: [], ownerReferences: []}
        spec.securityContext=: {supplementalGroups: [], sysctls: []}
        spec.containers.0.resources=: {limits: {}, requests: {}, claims: []}
        spec.volumes=: []
      no class: {spec.runtimeClassName: ""}
  - {post: /apis/node.k8s.io/v1/runtimeclasses, body: {metadata: {name: heavy}, handler: a, overhead: {podFixed: {cpu: 1}}}, only: []}
  - {post: pods?dryRun=All, body: {metadata: {name: a}, spec: {<<: *spec, runtimeClassName: heavy, overhead: {}}}, only: [message, spec.overhead]}
  - {name: pod, post: pods, body: {metadata: {name: a}, spec: *spec}, only: *verdict}
  - {put: pods/a, body: $(pod), with: {spec.overhead=: {}, spec.securityContext.supplementalGroups=: []}, only: *verdict}
  - put: pods/a/ephemeralcontainers?dryRun=All
    body: $(pod)
    only: [message]
    cases:
      ports: {spec.ephemeralContainers=: [{name: debug, image: a, ports: [], resizePolicy: [], env: []}]}
      resources: {spec.ephemeralContainers=: [{name: debug, image: a, resources: {limits: {}}}]}
  - name: job
    post: batch/v1:jobs
    body: {metadata: {name: a}, spec: {template: {spec: {<<: *spec, restartPolicy: Never, overhead: {}}}}}
    only: *verdict
  - {put: batch/v1:jobs/a, body: $(job), with: {spec.template.spec.overhead=: {}}, only: *verdict}
  - post: resource.k8s.io/v1:resourceclaimtemplates
    body: {metadata: {name: a}, spec: {metadata: {finalizers: [], annotations: {}}, spec: {}}}

  - post: autoscaling/v2:horizontalpodautoscalers?dryRun=All
    body: *autoscaler
    cases:
      no policies up: {spec.behavior.scaleUp.policies=: []}
      no policies down: {spec.behavior.scaleDown=: {selectPolicy: Disabled, policies: []}}

  - {name: class, post: *class, body: {metadata: {name: a}, provisioner: example.com/a, parameters: {}}}
  - {put: /apis/storage.k8s.io/v1/storageclasses/a, body: $(class), with: {parameters=: {}}}
  - {patch: /apis/storage.k8s.io/v1/storageclasses/a, body: {parameters: {}}}
  - patch: /apis/storage.k8s.io/v1/storageclasses/a?fieldManager=one
    content: apply
    body: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, parameters: {}}
  - {name: frozen, post: configmaps, body: {metadata: {name: a}, immutable: true, data: {}, binaryData: {}}}
  - {put: configmaps/a, body: $(frozen), with: {data=: {}}}
  - {put: configmaps/a, body: $(frozen), with: {binaryData=: {}}}
  - {name: secret, post: secrets, body: {metadata: {name: a}, immutable: true, data: {}}}
  - {put: secrets/a, body: $(secret), with: {data=: {}}}

  - {post: networking.k8s.io/v1:networkpolicies, body: *policy, with: {spec.ingress=: [], spec.policyTypes=: []}}
  - put: networking.k8s.io/v1:networkpolicies/a?fieldManager=other
    body: *policy
    only: *verdict
    cases:
      the same: {}
      no rules: {spec.ingress=: []}
      no peers: {spec.egress.0.to=: []}
      no labels: {spec.podSelector.matchLabels=: {}}
  - {post: networking.k8s.io/v1:networkpolicies?dryRun=All, body: *policy, with: {metadata.name: b, spec.egress=: []}, only: [spec]}
  - name: hooks
    post: /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations
    body:
      metadata: {name: a}
      webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://127.0.0.1:1/"}}]
    only: *verdict
  - patch: /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/a?fieldManager=other
    content: json-patch
    only: *verdict
    each:
      - body: [{op: add, path: /webhooks/0/clientConfig/caBundle, value: ""}]
      - body: [{op: add, path: /webhooks/0/rules, value: []}]
  - {post: discovery.k8s.io/v1:endpointslices, body: {metadata: {name: a}, addressType: IPv4}, only: *verdict}
  - {patch: discovery.k8s.io/v1:endpointslices/a, body: {endpoints: [], ports: []}, only: [metadata.generation]}

  - post: /apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All
    body:
      metadata: {name: things.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Thing, plural: things}
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    only: [details.causes.*.field, details.causes.*.reason, spec.versions]
    cases:
      dependencies: {spec.versions.0.schema.openAPIV3Schema.dependencies=: {}}
      branches: {spec.versions.0.schema.openAPIV3Schema=: {type: object, allOf: [], enum: [], definitions: {}, properties: {}}}
      within a branch: {spec.versions.0.schema.openAPIV3Schema.allOf=: [{definitions: {}, properties: {}}]}
      branches beside a status: {spec.versions.0.schema.openAPIV3Schema.allOf=: [], spec.versions.0.subresources.status=: {}}
