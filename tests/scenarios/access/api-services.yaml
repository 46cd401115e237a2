# APIServices. One with a Service is only ever a dry run, so that the real server dials nothing.
define:
  - &all /apis/apiregistration.k8s.io/v1/apiservices
  - &one /apis/apiregistration.k8s.io/v1/apiservices/v1.example.com
  - &local
    metadata: {name: v1.example.com}
    spec: {group: example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10}
  - &service {namespace: default, name: api}
steps:
  - {get: /apis, only: [groups.0]}
  - get: /apis/apiregistration.k8s.io/v1
  - get: /apis/apiregistration.k8s.io/v1/apiservices/v1.
  - {get: "/apis/apiregistration.k8s.io/v1/apiservices?labelSelector=kube-aggregator.kubernetes.io/automanaged=onstart", accept: table, only: [columnDefinitions, rows.*.cells]}
  - post: /apis/apiregistration.k8s.io/v1/apiservices?dryRun=All
    body: *local
    cases:
      no spec: {spec: null}
      another name: {metadata.name: api}
      a slash: {metadata.name: a/b}
      a generated name: {metadata: {name: null, generateName: "%"}}
      bad names: {spec: {group: Example, version: "1"}}
      high priorities: {spec: {groupPriorityMinimum: 20001, versionPriority: 1001}}
      TLS without a Service: {spec: {caBundle: YWJj, insecureSkipTLSVerify: true}}
      a Service: {spec.service: *service, status.conditions: [{type: Available, status: "True"}]}
      an empty Service: {spec.service: {port: 0}}
      both kinds of trust: {spec: {service: *service, caBundle: YWJj, insecureSkipTLSVerify: true}}
  - {post: *all, body: *local}
  - {put: *one, body: *local}
  - {patch: *one, body: {spec: {versionPriority: 20}, status: null}}
  - {patch: *one, body: {spec: {version: v2}}}
  - patch: /apis/apiregistration.k8s.io/v1/apiservices/v1.example.com/status?dryRun=All
    body: {metadata: {labels: {a: b}}, spec: {versionPriority: 30}}
    cases:
      only the status: {status.conditions: [{type: Other, status: Unknown}]}
      a bad status: {status.conditions: [{type: Available, status: Maybe}]}
  - delete: *one

  # Each served version of a definition has one.
  - post: /apis/apiextensions.k8s.io/v1/customresourcedefinitions
    only: []
    body:
      metadata: {name: widgets.example.org}
      spec:
        group: example.org
        scope: Cluster
        names: {plural: widgets, kind: Widget}
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  - {wait: /apis/apiregistration.k8s.io/v1/apiservices/v1.example.org, until: {spec.version: v1}}
  - {delete: /apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.example.org, only: []}
  - {wait: /apis/apiregistration.k8s.io/v1/apiservices/v1.example.org, until: gone}
