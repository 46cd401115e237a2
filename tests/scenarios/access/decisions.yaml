# What bindings allow, as requests and reviews find it; escalation; impersonation.
define:
  - &ann {Impersonate-User: ann}
  - &to-ann [{kind: User, name: ann}]
steps:
  - post: rbac.authorization.k8s.io/v1:roles
    body:
      metadata: {name: worker}
      rules:
        - {verbs: [get, list], apiGroups: [""], resources: [pods]}
        - {verbs: ["*"], apiGroups: [""], resources: [configmaps], resourceNames: [mine]}
        - {verbs: [get], apiGroups: ["*"], resources: ["*/scale"]}
        - {verbs: [create, update, patch], apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings]}
        - {verbs: [bind], apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], resourceNames: [view]}
        - {verbs: [patch], apiGroups: [""], resources: [secrets]}
  - {post: rbac.authorization.k8s.io/v1:rolebindings, body: {metadata: {name: worker}, roleRef: {kind: Role, name: worker}, subjects: *to-ann}}
  - post: /apis/rbac.authorization.k8s.io/v1/clusterroles
    body: {metadata: {name: paths}, rules: [{verbs: [get], nonResourceURLs: [/logs/*]}]}
  - post: /apis/rbac.authorization.k8s.io/v1/clusterrolebindings
    body: {metadata: {name: paths}, roleRef: {kind: ClusterRole, name: paths}, subjects: [{kind: Group, name: ops}]}
  - post: rbac.authorization.k8s.io/v1:rolebindings
    body: {metadata: {name: lost}, roleRef: {kind: Role, name: missing}, subjects: [{kind: ServiceAccount, name: app}]}
  - {name: lets the real server's caches catch up, watch: pods?timeoutSeconds=1, count: all}

  - headers: *ann
    each:
      - get: pods
      - get: pods/a
      - get: pods/a/status
      - delete: pods/a
      - get: /api/v1/pods
      - get: /api/v1/namespaces/default/pods
      - get: configmaps/mine
      - get: configmaps/theirs
      - get: configmaps
      - get: configmaps?fieldSelector=metadata.name=mine
      - {post: configmaps, body: {metadata: {name: mine}}}
      - get: apps/v1:deployments/a/scale
      - get: apps/v1:deployments/a
      - {get: /apis/apps/v1, only: [kind]}
      - get: /openid/v1/jwks
      - name: an apply that creates
        patch: secrets/new?fieldManager=ann
        content: apply
        body: {apiVersion: v1, kind: Secret, metadata: {name: new}}
  - {get: pods, headers: {Impersonate-User: "system:serviceaccount:$(ns):app"}}

  - headers: *ann
    post: rbac.authorization.k8s.io/v1:roles?dryRun=All
    body: {metadata: {name: new}}
    cases:
      held: {rules: [{verbs: [get], apiGroups: [""], resources: [pods, deployments/scale]}]}
      not held: {rules: [{verbs: [get, delete, watch], apiGroups: ["", apps], resources: [pods]}]}
      any verb: {rules: [{verbs: ["*"], apiGroups: [""], resources: [pods]}]}
      other names: {rules: [{verbs: [get], apiGroups: [""], resources: [configmaps], resourceNames: [mine, theirs]}]}
      every name: {rules: [{verbs: [get], apiGroups: [""], resources: [configmaps]}]}
  - headers: *ann
    post: rbac.authorization.k8s.io/v1:rolebindings?dryRun=All
    body: {metadata: {name: new}, roleRef: {kind: ClusterRole}, subjects: *to-ann}
    cases:
      held: {roleRef: {kind: Role, name: worker}}
      may bind: {roleRef.name: view}
      not held: {roleRef.name: cluster-admin}
      missing: {roleRef.name: missing}
  - {post: rbac.authorization.k8s.io/v1:roles, body: {metadata: {name: big}, rules: [{verbs: ["*"], apiGroups: ["*"], resources: ["*"]}]}}
  - {headers: *ann, patch: rbac.authorization.k8s.io/v1:roles/big, body: {metadata: {finalizers: [example.com/hold]}}}
  - {headers: *ann, patch: rbac.authorization.k8s.io/v1:roles/big, body: {metadata: {labels: {a: b}}}}

  - post: /apis/authorization.k8s.io/v1/subjectaccessreviews
    body: {spec: {user: ann, resourceAttributes: {verb: get, resource: pods, namespace: $(ns)}}}
    cases:
      allowed: {}
      refused: {spec.resourceAttributes.subresource: log}
      a master: {spec.groups: ["system:masters"]}
      a missing role: {spec.user: "system:serviceaccount:$(ns):app"}
      a path: {spec: {groups: [ops], resourceAttributes: null, nonResourceAttributes: {verb: get, path: /logs/a}}}
      both: {spec.nonResourceAttributes: {verb: get, path: /a}}
      nothing: {spec=: {}}
      odd selectors: {spec.resourceAttributes: {fieldSelector: {}, labelSelector: {rawSelector: a, requirements: [{key: a, operator: Exists}]}}}
  - post: authorization.k8s.io/v1:localsubjectaccessreviews
    body: {spec: {user: ann, resourceAttributes: {verb: get, resource: pods, namespace: $(ns)}}}
    cases:
      allowed: {}
      elsewhere: {spec.resourceAttributes.namespace: default}
  - headers: *ann
    each:
      - post: /apis/authorization.k8s.io/v1/selfsubjectaccessreviews
        body: {spec: {resourceAttributes: {verb: list, resource: pods, namespace: $(ns)}}}
      - post: /apis/authorization.k8s.io/v1/selfsubjectrulesreviews
        body: {spec: {namespace: $(ns)}}
        unordered: [status.resourceRules, status.nonResourceRules]
      - {post: /apis/authorization.k8s.io/v1/selfsubjectrulesreviews, body: {}}
  - post: /apis/authentication.k8s.io/v1/selfsubjectreviews
    body: {}
    each:
      - name: the administrator
      - headers: {Impersonate-User: ann, Impersonate-Group: dev, Impersonate-Uid: "7", Impersonate-Extra-Example.com%2fteam: red}
      - headers: {Impersonate-User: "system:serviceaccount:shop:app"}
      - headers: {Impersonate-User: "system:anonymous"}
