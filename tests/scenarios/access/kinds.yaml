# Roles and bindings as objects: defaults, validation, tables, and those that a cluster begins with.
define:
  - &read {verbs: [get], apiGroups: [""], resources: [pods]}
  - &binding {metadata: {name: a}, roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: User, name: ann}]}
steps:
  - get: /apis/rbac.authorization.k8s.io/v1
  - get: /apis/authentication.k8s.io/v1
  - get: /apis/authorization.k8s.io/v1
  - {get: /apis/rbac.authorization.k8s.io/v1/clusterroles, only: [items.*.metadata.name]}
  - {get: /apis/rbac.authorization.k8s.io/v1/rolebindings, only: [items.*.metadata.name, items.*.subjects]}
  - {name: view, get: /apis/rbac.authorization.k8s.io/v1/clusterroles/view}
  - {name: unchanged, put: /apis/rbac.authorization.k8s.io/v1/clusterroles/view, body: $(view)}

  - body: {metadata: {name: "a:b"}, rules: [*read]}
    cases: &roles
      plain: {}
      no rules: {rules=: null}
      empty rule: {rules=: [{}]}
      a path: {rules=: [{verbs: [get], nonResourceURLs: [/healthz]}]}
      a path and a resource: {rules.0.nonResourceURLs: [/healthz]}
      bad name: {metadata.name: a%b}
      bad finalizer: {metadata.finalizers: [plain]}
    post: rbac.authorization.k8s.io/v1:roles?dryRun=All
  - post: /apis/rbac.authorization.k8s.io/v1/clusterroles?dryRun=All
    body: {metadata: {name: "a:b"}, rules: [*read]}
    cases:
      <<: *roles
      no selectors: {aggregationRule=: {}}
      bad selector: {aggregationRule: {clusterRoleSelectors: [{matchExpressions: [{key: a, operator: Near}]}]}}
  - post: rbac.authorization.k8s.io/v1:rolebindings?dryRun=All
    body: *binding
    cases: &bindings
      plain: {}
      no role: {roleRef=: null}
      a role: {roleRef.kind: Role}
      odd role: {roleRef: {apiGroup: other, kind: Thing, name: a/b}}
      odd subjects: {subjects: [{}, {kind: Group, name: a, apiGroup: other}, {kind: ServiceAccount, name: A, apiGroup: other}]}
      an account: {subjects: [{kind: ServiceAccount, name: a}]}
  - {post: "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings?dryRun=All", body: *binding, cases: *bindings}
  - name: made by an update
    put: rbac.authorization.k8s.io/v1:rolebindings/a
    body: *binding
    with: {subjects: [{kind: User, name: ann}, {kind: User, name: bo}, {kind: Group, name: dev}, {kind: ServiceAccount, name: app, namespace: shop}]}
  - {patch: rbac.authorization.k8s.io/v1:rolebindings/a, body: {roleRef: {name: edit}}}
  - {get: rbac.authorization.k8s.io/v1:rolebindings, accept: table}
  - {get: /apis/rbac.authorization.k8s.io/v1/clusterrolebindings/cluster-admin, accept: table}
  - {get: /apis/rbac.authorization.k8s.io/v1/clusterroles/view, accept: table}
  - delete: rbac.authorization.k8s.io/v1:rolebindings/a
