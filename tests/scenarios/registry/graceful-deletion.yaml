# A Pod on a node is given time to stop. The time can be cut, but never extended.
define:
  - &pod {metadata: {name: web}, spec: {nodeName: node, containers: [{name: app, image: nginx}]}}
  - &brief [kind, metadata, message, reason]
steps:
  - {name: web, post: pods, body: *pod, only: *brief}
  - {name: changes, watch: pods?resourceVersion=$(web.rv)}
  - only: *brief
    each:
      - {delete: pods/web, body: {preconditions: {uid: other}}}
      - delete: pods/web
      - delete: pods/web
      - delete: pods/web?gracePeriodSeconds=60
      - delete: pods/web?gracePeriodSeconds=25
      - {patch: pods/web, body: {metadata: {labels: {still: writable}}}}
      - {patch: pods/web, body: {metadata: {deletionGracePeriodSeconds: 0}}}
      - {delete: pods/web, body: {gracePeriodSeconds: 0}}
      - get: pods/web
  - {next: changes, count: 5, only: ["*.type", "*.object.metadata"]}

  - post: pods
    body: *pod
    only: []
    cases:
      unscheduled: {metadata.name: unscheduled, spec.nodeName: null}
      patient: {metadata.name: patient, spec.terminationGracePeriodSeconds: 300}
      hasty: {metadata.name: hasty, spec.terminationGracePeriodSeconds: 0}
      longer: {metadata.name: longer}
      negative: {metadata.name: negative}
      finished: {metadata.name: finished}
      foreground: {metadata.name: foreground}
      held: {metadata: {name: held, finalizers: [example.com/hold]}}
      freed: {metadata: {name: freed, finalizers: [example.com/hold]}}
  - only: *brief
    each:
      - delete: pods/unscheduled?gracePeriodSeconds=60
      - delete: pods/patient
      - delete: pods/hasty
      - delete: pods/longer?gracePeriodSeconds=600
      - delete: pods/negative?gracePeriodSeconds=-5
      - {patch: pods/finished/status, body: {status: {phase: Succeeded}}}
      - delete: pods/finished
      - delete: pods/foreground?propagationPolicy=Foreground
      - delete: pods/held
      - delete: pods/held?gracePeriodSeconds=0
      - {name: the finalizer was all that held it, patch: pods/held, body: {metadata: {finalizers: null}}}
      - delete: pods/freed
      - {name: the grace period still holds it, patch: pods/freed, body: {metadata: {finalizers: null}}}
  - {get: pods, only: [items.*.metadata]}
