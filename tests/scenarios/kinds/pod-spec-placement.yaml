# The rules for where a Pod runs, for its network names, and for its other annotations.
define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
steps:
  - post: pods?dryRun=All
    body: *pod
    ignore: [message]
    cases:
      plain fields:
        spec:
          restartPolicy: Sometimes
          dnsPolicy: Other
          nodeSelector: {"-": "-"}
          readinessGates: [{}, {conditionType: a b}]
          serviceAccountName: Bad
          nodeName: Bad
          activeDeadlineSeconds: 0
          hostname: a.b
          subdomain: Bad
          hostAliases: [{}, {ip: 1.2.3, hostnames: [a.b, Bad]}]
      scheduling gates: {spec.schedulingGates: [{}, {name: a}, {name: a}]}
      no dns config: {spec.dnsPolicy: None}
      no nameservers: {spec.dnsPolicy: None, spec.dnsConfig.searches: [Bad]}
      dns config:
        spec.dnsConfig:
          nameservers: [1.1.1.1, 010.1.1.1, "fe80::1%eth0", name]
          searches: [Bad., .., __a, a_, $(repeat 2040 a)]
          options: [{value: "1"}]
      many search domains:
        spec.dnsConfig.searches: [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a]
      tolerations:
        spec.tolerations:
          - {}
          - {key: "-", value: $(repeat 64 a)-, tolerationSeconds: 0}
          - {key: a, operator: Exists, value: b, effect: NoSchedule, tolerationSeconds: 1}
          - {operator: "<", effect: Other}
      no node selector terms:
        spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: []}
      node affinity:
        spec.affinity.nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {}
                  - {key: a, operator: In}
                  - {key: a, operator: Exists, values: ["-"]}
                  - {key: a, operator: Gt, values: ["1", "2"]}
                  - {key: a, operator: ">"}
                matchFields:
                  - {key: metadata.name, operator: In, values: [a, Bad]}
                  - {key: spec.podCIDR, operator: Exists, values: [Bad]}
          preferredDuringSchedulingIgnoredDuringExecution:
            - {preference: {matchExpressions: [{key: "-", operator: In, values: ["-"]}]}}
            - {weight: 101}
      pod affinity:
        metadata.labels: {app: web}
        spec.affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - {matchLabelKeys: [a], mismatchLabelKeys: [b, a], namespaces: [Bad]}
              - {topologyKey: a b, labelSelector: {matchLabels: {a: "-"}}, namespaceSelector: {matchExpressions: [{key: a}]}}
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - weight: -1
                podAffinityTerm: {topologyKey: zone, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: ["-", app]}
      topology spread:
        metadata.labels: {app: web}
        spec.topologySpreadConstraints:
          - {}
          - {maxSkew: -1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, minDomains: 0, matchLabelKeys: [app]}
          - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, nodeAffinityPolicy: "", nodeTaintsPolicy: Other}
          - maxSkew: 1
            topologyKey: zone
            whenUnsatisfiable: ScheduleAnyway
            matchLabelKeys: [app]
            labelSelector: {matchExpressions: [{key: app, operator: In, values: ["-"]}]}
      mirror without a node: {metadata.annotations: {kubernetes.io/config.mirror: ""}}
      signed deletion cost: {metadata.annotations: {controller.kubernetes.io/pod-deletion-cost: "+1"}}
      padded deletion cost: {metadata.annotations: {controller.kubernetes.io/pod-deletion-cost: "01"}}
      large deletion cost: {metadata.annotations: {controller.kubernetes.io/pod-deletion-cost: "2147483648"}}
      annotated tolerations:
        metadata.annotations: {scheduler.alpha.kubernetes.io/tolerations: '[null, {"KEY": "a", "effect": "Other", "more": 1}]'}
      annotated tolerations cut short: {metadata.annotations: {scheduler.alpha.kubernetes.io/tolerations: "["}}
      annotated tolerations in no list: {metadata.annotations: {scheduler.alpha.kubernetes.io/tolerations: "{}"}}
      annotated toleration that is text: {metadata.annotations: {scheduler.alpha.kubernetes.io/tolerations: '["a"]'}}
      annotated toleration with a fraction:
        metadata.annotations: {scheduler.alpha.kubernetes.io/tolerations: '[{"tolerationSeconds": 1.5}]'}
      annotated toleration with a number:
        metadata.annotations: {scheduler.alpha.kubernetes.io/tolerations: '[{"effect": 1}]'}

  # A binding copies its annotations to the Pod unchecked, and a Pod whose cost is bad may then have any.
  - {post: pods, body: *pod, only: []}
  - post: pods/web/binding
    body: {metadata: {name: web, annotations: {controller.kubernetes.io/pod-deletion-cost: high}}, target: {name: node}}
  - patch: pods/web
    only: [metadata.annotations, details]
    each:
      - body: {metadata: {annotations: {controller.kubernetes.io/pod-deletion-cost: low}}}
      - body: {metadata: {annotations: {controller.kubernetes.io/pod-deletion-cost: "-01"}}}
      - body: {metadata: {annotations: {controller.kubernetes.io/pod-deletion-cost: low}}}
