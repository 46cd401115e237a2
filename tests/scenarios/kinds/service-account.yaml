# A ServiceAccount's references, warning, table and deletion.
steps:
  - post: serviceaccounts
    body: {metadata: {name: a$(step)}}
    cases:
      plain: {metadata.name: plain}
      references:
        secrets: [{name: a, namespace: other, kind: Secret, uid: x}, {kind: Secret}, {name: Not Checked}]
        imagePullSecrets: [{name: b}]
        automountServiceAccountToken: false
      enforcing: {metadata.annotations: {kubernetes.io/enforce-mountable-secrets: "false"}}
      bad name: {metadata.name: "a:b"}
      bare finalizer: {metadata.finalizers: [mine]}
  - patch: serviceaccounts/plain
    body: {}
    cases:
      starts enforcing: {metadata.annotations: {kubernetes.io/enforce-mountable-secrets: "true"}}
      warns only once: {secrets: [{name: a, fieldPath: x}]}
      bad label: {metadata.labels: {"a b": c}}
  - {put: serviceaccounts/absent, body: {metadata: {name: absent}}}
  - {get: serviceaccounts, accept: table, ignore: [rows.*.object]}
  - {get: serviceaccounts?fieldSelector=secrets=a}
  - {delete: serviceaccounts/plain}
