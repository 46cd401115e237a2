# Deletion, its options and its preconditions.
steps:
  - {name: a, post: configmaps, body: {metadata: {name: a}}}
  - {name: b, post: configmaps, body: {metadata: {name: b}}}
  - delete: configmaps/a
    cases:
      other uid: {preconditions.uid: $(b.uid)}
      empty uid: {preconditions.uid: ""}
      other revision: {preconditions.resourceVersion: $(b.rv)}
      right uid and other revision: {preconditions: {uid: $(a.uid), resourceVersion: $(b.rv)}}
      unknown policy: {propagationPolicy: Sideways}
      policy and orphanDependents: {propagationPolicy: Orphan, orphanDependents: true}
      both match: {preconditions: {uid: $(a.uid), resourceVersion: $(a.rv)}}
  - get: configmaps/a
  - {name: twice, delete: configmaps/a}
  - {name: missing with a precondition, delete: configmaps/a, body: {preconditions: {uid: $(a.uid)}}}
  - delete: configmaps/b?propagationPolicy=Sideways
  - {delete: configmaps/b, body: {apiVersion: v1, kind: ConfigMap}, ignore: [message]}
  - {delete: configmaps/b?gracePeriodSeconds=soon, ignore: [message]}
  - {delete: configmaps/b, text: "{", ignore: [message]}
  - {delete: configmaps/b, body: {gracePeriodSeconds: soon}, ignore: [message]}
  - {delete: configmaps/b, body: {}, content: text/plain}
  - delete: configmaps/b?dryRun=All
    each:
      - {name: core options, body: {apiVersion: v1, kind: DeleteOptions, dryRun: [All]}}
      - {name: meta options, body: {apiVersion: meta.k8s.io/v1, kind: DeleteOptions, dryRun: [All]}}
      - {name: another group's options, body: {apiVersion: apps/v1, kind: DeleteOptions, dryRun: [All]}}
      - {name: unknown option, body: {extra: 1, dryRun: [All]}}
      - {name: YAML options, content: yaml, body: {dryRun: [All]}}
      - {name: a body hides the query, body: {gracePeriodSeconds: 30}}
  - get: configmaps
  - post: apps/v1:deployments
    body:
      metadata: {name: web}
      spec:
        selector: {matchLabels: {app: web}}
        template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}
    only: [metadata]
  - delete: apps/v1:deployments/web
  - delete: apps/v1:deployments/web
