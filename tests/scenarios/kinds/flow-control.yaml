# The kinds of flowcontrol.apiserver.k8s.io.
define:
  - &subject {kind: User, user: {name: a}}
steps:
  - get: /apis/flowcontrol.apiserver.k8s.io/v1
  - post: /apis/flowcontrol.apiserver.k8s.io/v1/flowschemas?dryRun=All
    body: {metadata: {name: mine}, spec: {priorityLevelConfiguration: {name: low}}, status: {conditions: [{}]}}
    cases:
      empty: {metadata: {name: A, finalizers: [mine]}, spec: null}
      bad fields: {spec: {matchingPrecedence: -1, distinguisherMethod: {type: ByAge}, priorityLevelConfiguration: {name: A}}}
      first: {spec.matchingPrecedence: 1}
      past the last: {spec.matchingPrecedence: 10001}
      fixed: {metadata.name: catch-all}
      bad subjects:
        spec.rules=:
          - {}
          - subjects:
              - {kind: Robot}
              - {kind: User, group: {}, serviceAccount: {}}
              - {kind: Group, group: {}, user: {}}
              - {kind: ServiceAccount, serviceAccount: {}}
              - {kind: ServiceAccount, serviceAccount: {name: A, namespace: "*"}}
              - {kind: ServiceAccount, user: {}, group: {}}
      bad rules:
        spec.rules=:
          - subjects: [*subject]
            resourceRules:
              - {}
              - {verbs: ["*", get], apiGroups: ["*", a], resources: ["*", a], namespaces: ["*", a]}
              - {verbs: [read], apiGroups: [""], resources: [a], namespaces: [A]}
            nonResourceRules:
              - {}
              - {verbs: [get], nonResourceURLs: ["*", /a]}
              - {verbs: [get], nonResourceURLs: ["", a, "/a b", /a//b, /a*, /*/*, /a/*, /]}
      valid: {spec.rules: [{subjects: [{kind: ServiceAccount, serviceAccount: {name: "*", namespace: a}}], nonResourceRules: [{verbs: ["*"], nonResourceURLs: ["*"]}]}]}
  - post: /apis/flowcontrol.apiserver.k8s.io/v1/prioritylevelconfigurations
    body: {metadata: {name: low}, spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {}}}}}
    cases:
      empty level: {metadata.annotations: {flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares: ""}, spec: null}
      bad exempt: {spec: {type: Exempt, exempt: {nominalConcurrencyShares: -1, lendablePercent: 101}}}
      no limits: {spec=: {type: Limited, exempt: {}}}
      bad limits: {spec.limited: {nominalConcurrencyShares: -1, lendablePercent: -1, borrowingLimitPercent: -1, limitResponse: {type: Reject}}}
      no queuing: {spec.limited.limitResponse.queuing: null}
      unknown response: {spec.limited.limitResponse.type: Wait}
      negative queuing: {spec.limited.limitResponse.queuing: {queues: -1, handSize: -1, queueLengthLimit: -1}}
      large hand: {spec.limited.limitResponse.queuing: {queues: 7}}
      many queues: {spec.limited.limitResponse.queuing: {queues: 10000001}}
      fixed level: {metadata.name: catch-all}
      fixed exemption: {metadata.name: exempt}
      valid level: {}
  - {patch: /apis/flowcontrol.apiserver.k8s.io/v1/prioritylevelconfigurations/low, body: {spec: {limited: {lendablePercent: 5}}}}
  - patch: /apis/flowcontrol.apiserver.k8s.io/v1/prioritylevelconfigurations/low/status
    each:
      - body: {status: {conditions: [{}, {type: A}, {type: A}]}}
      - body: {metadata: {labels: {a: b}}, status: {conditions: [{type: A}]}}
  - {get: /apis/flowcontrol.apiserver.k8s.io/v1/prioritylevelconfigurations/low, accept: table}
  - delete: /apis/flowcontrol.apiserver.k8s.io/v1/prioritylevelconfigurations/low
