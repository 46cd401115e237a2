# Objects of these resources can act on the whole server, so `cargo xtask compare` stores only the ones below,
# which do nothing, and sends every random write as a dry run.
apiservices:
  object:
    metadata: {name: v1.local.example.com}
    spec: {group: local.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10}
  settled: {/status/conditions/0/status: "True"}
clusterrolebindings:
  object:
    metadata: {name: inert}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: absent}
    subjects: [{kind: User, name: nobody}]
customresourcedefinitions:
  object:
    metadata: {name: things.inert.example.com}
    spec:
      group: inert.example.com
      scope: Namespaced
      names: {plural: things, kind: Thing}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties: {spec: {type: object, properties: {size: {type: integer}}}}
  settled: {/status/conditions/1/status: "True"}
flowschemas:
  object:
    metadata: {name: inert}
    spec:
      priorityLevelConfiguration: {name: absent}
      rules:
        - subjects: [{kind: User, user: {name: nobody}}]
          resourceRules: [{verbs: [get], apiGroups: [""], resources: [pods], namespaces: [absent]}]
  settled: {/status/conditions/0/status: "True"}
ingressclasses:
  object:
    metadata: {name: inert}
    spec: {controller: example.com/absent}
ipaddresses:
  object:
    metadata: {name: 192.0.2.77}
    spec: {parentRef: {resource: services, namespace: absent, name: absent}}
mutatingwebhookconfigurations: &webhooks
  object:
    metadata: {name: inert}
    webhooks:
      - name: inert.example.com
        admissionReviewVersions: [v1]
        sideEffects: None
        clientConfig: {url: "https://127.0.0.1:1/"}
        rules: &nothing [{operations: [CREATE], apiGroups: [absent.example.com], apiVersions: [v1], resources: [things]}]
priorityclasses:
  object:
    metadata: {name: inert}
    value: 7
prioritylevelconfigurations:
  object:
    metadata: {name: inert}
    spec: {type: Limited, limited: {limitResponse: {type: Reject}}}
servicecidrs:
  object:
    metadata: {name: inert}
    spec: {cidrs: ["2001:db8::/112"]}
storageclasses:
  object:
    metadata: {name: inert}
    provisioner: example.com/absent
validatingadmissionpolicies:
  object:
    metadata: {name: inert}
    spec:
      matchConstraints: {resourceRules: *nothing}
      validations: [{expression: "true"}]
validatingadmissionpolicybindings:
  object:
    metadata: {name: inert}
    spec: {policyName: absent, validationActions: [Deny]}
validatingwebhookconfigurations: *webhooks
