# Policies in force: what their expressions see, parameters, actions and failures.
define:
  - &policies /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies
  - &bindings /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings
  - &maps {apiGroups: [''], apiVersions: [v1], operations: ['*'], resources: [configmaps]}
  - &kind {apiVersion: v1, kind: Secret}
steps:
  - post: secrets
    only: []
    each:
      - body: {metadata: {name: low, labels: {limit: 'yes'}}, stringData: {max: '1'}}
      - body: {metadata: {name: high, labels: {limit: 'yes'}}, stringData: {max: '2'}}
  - {post: configmaps, only: [], body: {metadata: {name: kept, labels: {case: show}}}}
  - post: *policies
    only: []
    body: {spec: {matchConstraints: {resourceRules: [*maps]}}}
    cases:
      rules:
        metadata.name: rules
        spec:
          matchConditions:
            - {name: failing, expression: "object.data.skip != 'yes'"}
            - {name: named, expression: "request.name != 'exempt'"}
          variables:
            - {name: count, expression: size(object.data)}
            - {name: many, expression: variables.count > 2}
            - {name: broken, expression: object.nothing}
          validations:
            - {expression: '!variables.many', messageExpression: "'%d keys'.format([variables.count])", reason: Forbidden}
            - {expression: "!('a' in object.data)", messageExpression: string(object.nothing), message: no a}
            - {expression: "!('b' in object.data) || variables.broken"}
            - {expression: " !('c' in object.data)", reason: RequestEntityTooLarge}
          auditAnnotations: [{key: k, valueExpression: "'d' in object.data ? string(object.nothing) : ''"}]
      lenient: {metadata.name: lenient, spec: {failurePolicy: Ignore, validations: [{expression: object.nothing == 1}]}}
      params:
        metadata.name: params
        spec:
          paramKind: *kind
          validations: [{expression: 'false', messageExpression: "params == null ? 'none' : '%s %s'.format([params.kind, params.data])"}]
      unknown:
        metadata.name: unknown
        spec:
          matchConstraints: {resourceRules: [{<<: *maps, resourceNames: [unknown]}]}
          paramKind: {apiVersion: example.com/v1, kind: Nothing}
          validations: [{expression: 'true'}]
      show:
        metadata.name: show
        spec:
          matchConstraints:
            resourceRules: [{<<: *maps, apiGroups: ['*'], resources: [configmaps, namespaces, deployments]}]
            excludeResourceRules: [{<<: *maps, resourceNames: [excluded]}]
          validations:
            - expression: 'false'
              messageExpression: >-
                '%s'.format([[request.operation, request.?name.orValue('-'), request.?namespace.orValue('-'), dyn(request.kind),
                dyn(request.resource), request.dryRun, request.options, oldObject == null]])
            - expression: 'false'
              messageExpression: "namespaceObject == null ? 'no namespace' : '%s'.format([namespaceObject.metadata.labels])"
            - expression: 'false'
              messageExpression: "object == null ? 'no object' : '%s'.format([[object.kind, object.?spec.orValue(1), object.?status.orValue(1)]])"
            - expression: authorizer.requestResource.check('get').allowed() && authorizer.path('/x').check('get').allowed()
            - expression: authorizer.serviceAccount('a', 'b').group('').resource('pods').namespace('a').check('get').allowed()
  - post: *bindings
    only: []
    body: {spec: {validationActions: [Deny]}}
    cases:
      deny: {metadata.name: deny, spec: {policyName: rules, matchResources: {objectSelector: {matchLabels: {case: deny}}}}}
      warn: {metadata.name: warn, spec: {policyName: rules, validationActions: [Warn, Audit], matchResources: {objectSelector: {matchLabels: {case: warn}}}}}
      ignore: {metadata.name: lenient, spec.policyName: lenient}
      orphan: {metadata.name: orphan, spec.policyName: nothing}
      elsewhere: {metadata.name: elsewhere, spec: {policyName: params, matchResources: {namespaceSelector: {matchLabels: {a: b}}}}}
      unresolved: {metadata.name: unknown, spec.policyName: unknown}
      by selector:
        metadata.name: selected
        spec:
          policyName: params
          validationActions: [Warn]
          paramRef: {selector: {matchLabels: {limit: 'yes'}}, parameterNotFoundAction: Deny}
          matchResources: {objectSelector: {matchLabels: {case: selected}}}
      missing:
        metadata.name: missing
        spec:
          policyName: params
          validationActions: [Warn]
          paramRef: {name: nothing, parameterNotFoundAction: Deny}
          matchResources: {objectSelector: {matchLabels: {case: missing}}}
      spared: {metadata.name: spared, spec: {policyName: params, paramRef: {name: nothing, parameterNotFoundAction: Allow}}}
      shown: {metadata.name: show, spec: {policyName: show, validationActions: [Warn], matchResources: {objectSelector: {matchLabels: {case: show}}}}}
      last: {metadata.name: last, spec: {policyName: params, matchResources: {objectSelector: {matchLabels: {case: last}}}}}
  - post: configmaps?dryRun=All
    body: {metadata: {name: one, labels: {case: last}}}
    until: {message: 'configmaps "one" is forbidden: ValidatingAdmissionPolicy ''params'' with binding ''last'' denied request: none'}
  - post: configmaps?dryRun=All
    body: {metadata: {name: one, labels: {case: deny}}, data: {skip: 'no'}}
    unordered: [warnings]
    cases:
      allowed: {}
      skipped: {data: {skip: 'yes', a: x}}
      failing condition: {data: null}
      failing and false conditions: {data: null, metadata.name: exempt}
      computed message: {data: {x: x, z: x}}
      fixed message: {data.a: x}
      failing variable: {data.b: x}
      no message: {data.c: x}
      failing annotation: {data.d: x, metadata.labels.case: warn}
      warnings: {data: {a: x, b: x}, metadata.labels.case: warn}
      each parameter: {metadata.labels.case: selected}
      no parameter: {metadata.labels.case: missing}
      no such kind: {metadata: {name: unknown, labels: null}}
      not shown: {metadata: {name: excluded, labels: {case: show}}}
  - only: []
    each:
      - {post: configmaps?fieldManager=me&fieldValidation=Strict&dryRun=All, body: {metadata: {name: two, labels: {case: show}}}}
      - {patch: configmaps/kept?dryRun=All, body: {metadata: {labels: null}}}
      - {delete: configmaps/kept?dryRun=All&gracePeriodSeconds=0}
      - {delete: configmaps?labelSelector=case}
      - {post: /api/v1/namespaces, body: {metadata: {name: shown, labels: {case: show}}}}
      - post: apps/v1:deployments
        body:
          metadata: {name: web, labels: {case: show}}
          spec:
            selector: {matchLabels: {a: b}}
            template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: nginx}]}}
