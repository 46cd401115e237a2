# The defaults, rules and tables of the four kinds. No rule here matches anything.
define:
  - &rule {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [nothings]}
  - &hook {name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: 'https://127.0.0.1:1'}, rules: [*rule]}
  - &policy
    metadata: {name: one}
    spec: {matchConstraints: {resourceRules: [*rule]}, validations: [{expression: 'true'}]}
    status: {observedGeneration: 1}
  - &binding {metadata: {name: one}, spec: {policyName: one, validationActions: [Deny]}}
steps:
  - get: /apis/admissionregistration.k8s.io/v1
  - post: /apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations
    body: {metadata: {name: one}, webhooks: [*hook]}
    cases:
      empty: {webhooks: [{}]}
      twice: {webhooks: [*hook, *hook]}
      wrong:
        webhooks.0:
          name: a.b
          sideEffects: Some
          failurePolicy: a
          matchPolicy: a
          reinvocationPolicy: a
          timeoutSeconds: 31
          admissionReviewVersions: [V2, V2]
          objectSelector: {matchLabels: {a: 'b c'}}
          clientConfig: {url: 'http://127.0.0.1:1?a'}
      name: {webhooks.0.name: A.b.c}
      rules:
        webhooks.0.rules:
          - {}
          - {apiGroups: ['*', a], apiVersions: ['*', ''], operations: ['*', GET], resources: ['*/*', ''], scope: a}
          - {<<: *rule, resources: ['*', a, a/*, a/b, '*/c', d/c]}
      conditions:
        webhooks.0.matchConditions:
          - {}
          - {name: 'a b', expression: object.a}
          - {name: 'a b', expression: ' params == null'}
          - {name: c, expression: request.uid == '' && variables.a}
      service: {webhooks.0: {rules: null, clientConfig: {url: null, service: {namespace: a, name: b}}}}
  - {post: /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations, body: {metadata: {name: one}, webhooks: [*hook]}}
  - {put: /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/one, body: {metadata: {name: one}}}
  - {patch: /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/one, body: {webhooks: null}}
  - post: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies
    body: *policy
    cases:
      empty policy: {spec: null}
      constraints: {spec: {failurePolicy: a, matchConstraints: {matchPolicy: a, resourceRules: null, excludeResourceRules: [{<<: *rule, resourceNames: [.., ..]}]}}}
      no kind: {spec.paramKind: {apiVersion: a/b/c}}
      bad kind: {spec.paramKind: {apiVersion: A/1, kind: a_b}}
      variables:
        spec.variables: [{}, {name: in, expression: variables.b}, {name: b, expression: "int('x')"}, {name: c, expression: '[1]'}]
        spec.validations: [{expression: "variables.c[0] == 'a'"}, {expression: variables.d}]
        spec.matchConditions: [{name: a, expression: "variables.c == []"}]
      validations:
        spec.validations:
          - {message: ' ', messageExpression: ' ', reason: Unauthorized}
          - {expression: object.a, message: "a\nb", messageExpression: '1'}
          - {expression: params.a == 1, messageExpression: "authorizer.path('/').check('get').reason()"}
          - {expression: namespaceObject.metadata.uid == ''}
      annotations:
        spec.auditAnnotations: [{key: 'a b'}, {key: 'a b', valueExpression: '1'}, {key: c, valueExpression: 'null'}, {key: d, valueExpression: $(repeat 5121 a)}]
      policy: {spec.paramKind: {apiVersion: v1, kind: ConfigMap}}
  - patch: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies/one/status
    each:
      - body: {status: {typeChecking: {expressionWarnings: [{}]}, conditions: [{type: A}]}}
      - body: {metadata: {labels: {a: b}}, spec: {failurePolicy: Ignore}, status: {observedGeneration: 1}}
  - {patch: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies/one, body: {spec: {failurePolicy: Ignore}, status: null}}
  - post: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings
    body: *binding
    cases:
      empty binding: {spec: null}
      actions: {spec: {policyName: A, validationActions: [Deny, Warn, Warn, a]}}
      no reference: {spec.paramRef: {namespace: a}}
      two references: {spec.paramRef: {name: a/b, selector: {matchLabels: {a: b}}, parameterNotFoundAction: a}}
      binding: {spec: {paramRef: {name: a, parameterNotFoundAction: Allow}, matchResources: {resourceRules: [*rule]}}}
  - accept: table
    ignore: [rows.*.object]
    each:
      - get: /apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations
      - get: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies
      - get: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings
  - delete: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies/one
