# Aggregated roles, and Secrets that hold a lasting token.
controllers: true
steps:
  - wait: /apis/rbac.authorization.k8s.io/v1/clusterroles/view
    until: {rules.0.resources.0: configmaps}
    only: [rules]
  - post: /apis/rbac.authorization.k8s.io/v1/clusterroles
    body: {metadata: {name: widgets, labels: {team: a}}, rules: [{verbs: [get], apiGroups: [example.com], resources: [widgets]}]}
  - post: /apis/rbac.authorization.k8s.io/v1/clusterroles
    body: {metadata: {name: team}, aggregationRule: {clusterRoleSelectors: [{matchLabels: {team: a}}]}}
  - {wait: /apis/rbac.authorization.k8s.io/v1/clusterroles/team, until: {rules.0.resources.0: widgets}}
  - {patch: /apis/rbac.authorization.k8s.io/v1/clusterroles/widgets, body: {rules: [{verbs: [get], nonResourceURLs: [/a]}]}}
  - {wait: /apis/rbac.authorization.k8s.io/v1/clusterroles/team, until: {rules.0.nonResourceURLs.0: /a}}

  - {name: app, post: serviceaccounts, body: {metadata: {name: app}}}
  - post: secrets
    body: {metadata: {name: app, annotations: {kubernetes.io/service-account.name: app}}, type: kubernetes.io/service-account-token}
  - wait: secrets/app
    until: {data.namespace: YWNjZXNzLWNvbnRyb2xsZXJz}
    only: [metadata.annotations, data.namespace]
  - delete: serviceaccounts/app
  - {wait: secrets/app, until: gone}
