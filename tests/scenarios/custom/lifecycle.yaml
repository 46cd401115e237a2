# A definition's defaults, conditions and names, and its deletion.
define:
  - &crds /apis/apiextensions.k8s.io/v1/customresourcedefinitions
  - &hats /apis/apiextensions.k8s.io/v1/customresourcedefinitions/hats.example.com
  - &caps /apis/apiextensions.k8s.io/v1/customresourcedefinitions/caps.example.com
  - &definition
    metadata: {name: hats.example.com}
    spec:
      group: example.com
      scope: Cluster
      names: {kind: Hat, plural: hats, shortNames: [h]}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    status: {storedVersions: [v9]}
  - &hat {apiVersion: example.com/v1, kind: Hat, metadata: {name: a}}
steps:
  - {get: /apis/apiextensions.k8s.io/v1}
  - {name: created, post: *crds, body: *definition}
  - {name: established, wait: *hats, until: {status.conditions.1.status: "True"}}
  - {name: the created version is stale, put: *hats, body: $(created)}
  - {name: no version, put: *hats, body: *definition}
  - {get: *hats, accept: table, ignore: [rows.*.cells.1]}
  - patch: *hats
    only: [message, metadata.generation]
    each:
      - {name: fixed names, body: {spec: {scope: Namespaced, group: other.com, names: {kind: Cap, plural: caps}}}}
      - {name: a label, body: {metadata: {labels: {a: b}}}}
      - {name: a bundle, body: {spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {caBundle: Cg==}}}}}}
  - {patch: /apis/apiextensions.k8s.io/v1/customresourcedefinitions/hats.example.com/status, body: {status: {acceptedNames: {plural: A}}}}
  - post: *crds
    only: []
    body: *definition
    with: {metadata.name: caps.example.com, spec.names: {plural: caps, singular: cap, listKind: Caps, shortNames: [h, hat, c]}}
  - {name: in conflict, wait: *caps, until: {status.conditions.1.reason: NotAccepted}, only: [status]}
  - {get: /apis/example.com/v1/caps}
  - {name: free, post: /apis/example.com/v1/hats, body: *hat}
  - {name: held, post: /apis/example.com/v1/hats, body: *hat, with: {metadata: {name: b, finalizers: [example.com/hold]}}}
  - {name: hats, watch: /apis/example.com/v1/hats?resourceVersion=$(held.rv)}
  - {name: deleted, delete: *hats, body: {propagationPolicy: Foreground}}
  - {next: hats, count: 2, only: ["*.type", "*.object.metadata.name"], unordered: [""]}
  - {wait: *hats, until: {status.conditions.2.reason: InstanceDeletionInProgress}, only: [status, metadata.finalizers]}
  - {name: too late, post: /apis/example.com/v1/hats, body: *hat}
  - {patch: /apis/example.com/v1/hats/b, body: {metadata: {finalizers: null}}, only: []}
  - {wait: *hats, until: gone}
  - {name: the watch ends, next: hats, count: all, only: ["*.type"]}
  - {name: the names pass on, wait: *caps, until: {status.conditions.1.status: "True"}, only: [status]}
  - {get: /apis/example.com/v1/hats}
  - {get: /apis/example.com/v1/caps}
  - post: *crds
    only: []
    body: *definition
    with: {metadata: {name: hats.a.k8s.io, finalizers: [example.com/hold], annotations: {api-approved.kubernetes.io: unapproved}}, spec.group: a.k8s.io}
  - wait: &protected /apis/apiextensions.k8s.io/v1/customresourcedefinitions/hats.a.k8s.io
    until: {status.conditions.(type=Established).status: "True", status.conditions.(type=KubernetesAPIApprovalPolicyConformant).status: "False"}
    only: [status]
    unordered: [status.conditions]
  - {delete: *protected, only: [metadata.finalizers]}
  - {wait: *protected, until: {status.conditions.3.status: "False"}, only: [status.conditions.3, metadata.finalizers]}
