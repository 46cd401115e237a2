# What webhooks are sent, and what comes of their answers.
webhook:
  /allow: {allowed: true, warnings: [be careful]}
  /deny: {allowed: false}
  /explain: {allowed: false, status: {code: 409, reason: Busy, message: not now, details: {name: x, causes: [{field: a}]}}}
  /hint: {allowed: false, status: {code: 200, reason: Forbidden}}
  /stranger: {allowed: true, uid: other}
  /label: {allowed: true, patchType: JSONPatch, patch: [{op: add, path: /metadata/labels/seen, value: 'yes'}]}
  /sidecar:
    allowed: true
    patchType: JSONPatch
    patch: [{op: add, path: /spec/containers/-, value: {name: side, image: envoy, unknown: 1}}, {op: remove, path: /spec/tolerations}]
  /untyped: {allowed: true, patch: [{op: add, path: /data, value: {}}]}
  /invalid: {allowed: true, patchType: JSONPatch, patch: [{op: add, path: /data, value: {'a b': c}}]}
  /misplaced: {allowed: true, patchType: JSONPatch, patch: [{op: replace, path: /no/such, value: 1}]}
define:
  - &rule {apiGroups: ['', apps], apiVersions: [v1], operations: ['*'], resources: [configmaps, pods, deployments/scale]}
  - &hook {sideEffects: None, admissionReviewVersions: [v1], rules: [*rule]}
  - &calls {next: webhook, ignore: ['*.request.userInfo']}
steps:
  - post: /apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations
    only: []
    body:
      metadata: {name: hooks}
      webhooks:
        - {<<: *hook, name: again.example.com, reinvocationPolicy: IfNeeded, clientConfig: {url: $(webhook.url)//allow, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: sidecar}}}
        - {<<: *hook, name: once.example.com, admissionReviewVersions: [v9, v1beta1], clientConfig: {url: $(webhook.url)/label, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: sidecar}}}
        - {<<: *hook, name: sidecar.example.com, clientConfig: {url: $(webhook.url)/sidecar, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: sidecar}}}
        - {<<: *hook, name: untyped.example.com, clientConfig: {url: $(webhook.url)/untyped, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: untyped}}}
        - {<<: *hook, name: invalid.example.com, clientConfig: {url: $(webhook.url)/invalid, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: invalid}}}
        - {<<: *hook, name: misplaced.example.com, failurePolicy: Ignore, clientConfig: {url: $(webhook.url)/misplaced, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: misplaced}}}
        - {<<: *hook, name: label.example.com, clientConfig: {url: $(webhook.url)/label, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: label}}}
  - post: /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations
    only: []
    body:
      metadata: {name: hooks}
      webhooks:
        - {<<: *hook, name: allow.example.com, clientConfig: {url: $(webhook.url)/allow/, caBundle: $(webhook.ca)}, matchConditions: [{name: a, expression: "request.?name.orValue('').startsWith('shown')"}]}
        - {<<: *hook, name: deny.example.com, clientConfig: {url: $(webhook.url)/deny, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: deny}}}
        - {<<: *hook, name: explain.example.com, clientConfig: {url: $(webhook.url)/explain, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: explain}}}
        - {<<: *hook, name: hint.example.com, clientConfig: {url: $(webhook.url)/hint, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: hint}}}
        - {<<: *hook, name: stranger.example.com, clientConfig: {url: $(webhook.url)/stranger, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: stranger}}}
        - {<<: *hook, name: patch.example.com, clientConfig: {url: $(webhook.url)/label, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: patch}}}
        - {<<: *hook, name: slow.example.com, timeoutSeconds: 1, clientConfig: {url: $(webhook.url)/slow, caBundle: $(webhook.ca)}, objectSelector: {matchLabels: {case: slow}}}
        - {<<: *hook, name: untrusted.example.com, clientConfig: {url: $(webhook.url)/allow}, objectSelector: {matchLabels: {case: untrusted}}}
        - {<<: *hook, name: ignored.example.com, failurePolicy: Ignore, clientConfig: {url: $(webhook.url)/deny}, objectSelector: {matchLabels: {case: ignored}}}
        - {<<: *hook, name: failing.example.com, clientConfig: {url: $(webhook.url)/allow}, objectSelector: {matchLabels: {case: failing}}, matchConditions: [{name: a, expression: object.nothing == 1}]}
  - {post: configmaps?dryRun=All, body: {metadata: {name: one, labels: {case: deny}}}, until: {code: 400}}
  - {post: configmaps?dryRun=All, body: {metadata: {name: one, labels: {case: untyped}}}, until: {code: 500}}
  - post: configmaps?dryRun=All
    body: {metadata: {name: one}}
    mask: ['response.uid="([^"]*)', 'Post "(https://[^/]*)', '\?timeout=\d+s": (.*)']
    each:
      - with: {metadata.labels.case: explain}
      - with: {metadata.labels.case: hint}
      - with: {metadata.labels.case: stranger}
      - with: {metadata.labels.case: patch}
      - with: {metadata.labels.case: slow}
      - with: {metadata.labels.case: untrusted}
      - with: {metadata.labels.case: ignored}
      - with: {metadata.labels.case: failing}
      - with: {metadata.labels.case: invalid}
      - {with: {metadata.labels.case: misplaced}, only: [code, reason]}
  - {next: webhook, only: []}

  - {post: pods, body: {metadata: {name: web, labels: {case: sidecar}}, spec: {containers: [{name: app, image: nginx}]}}}
  - *calls
  - {post: configmaps?fieldManager=me, body: {metadata: {generateName: shown-, labels: {case: label}}}, name: made}
  - {delete: configmaps/$(made.name)}
  - *calls
  - {post: configmaps, body: {metadata: {name: shown}}, only: []}
  - {patch: configmaps/shown?dryRun=All, body: {data: {a: b}}, only: []}
  - {delete: configmaps/shown, body: {propagationPolicy: Background, gracePeriodSeconds: 0}, only: []}
  - post: apps/v1:deployments
    only: []
    body:
      metadata: {name: shown}
      spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: nginx}]}}}
  - {patch: apps/v1:deployments/shown/scale, body: {spec: {replicas: 0}}, only: []}
  - *calls
