# PodDisruptionBudgets, and the evictions that they hold back.
define:
  - &budget {metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}
  - &pod {metadata: {name: a, labels: {app: web}}, spec: {nodeName: one, containers: [{name: app, image: nginx}]}}
  - &ready {status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}
  - &eviction {apiVersion: policy/v1, kind: Eviction, metadata: {name: a}}
  - &verdict [message, details, metadata.generation, status]
steps:
  - {name: web, post: policy/v1:poddisruptionbudgets, body: *budget}
  - post: policy/v1:poddisruptionbudgets?dryRun=All
    body: *budget
    with: {metadata.name: other}
    only: *verdict
    cases:
      empty: {metadata: {name: Any_Name, finalizers: [mine]}, spec: null}
      both: {spec: {minAvailable: 101%, maxUnavailable: -1}}
      malformed: {spec: {minAvailable: half, unhealthyPodEvictionPolicy: Never, selector: {matchExpressions: [{key: a, operator: Near}]}}}
  - put: policy/v1:poddisruptionbudgets/web?dryRun=All
    body: $(web)
    only: *verdict
    cases:
      selector: {spec.selector.matchLabels.app: shop, status.expectedPods: 1}
      no version: {metadata.resourceVersion: null}
  - patch: policy/v1:poddisruptionbudgets/web/status
    body: {status: {disruptionsAllowed: -1, currentHealthy: -1, desiredHealthy: -1, expectedPods: -1, conditions: [{type: A, status: Maybe, observedGeneration: -1}, {type: A, status: "True", reason: "a b"}]}}
  - {get: policy/v1:poddisruptionbudgets, accept: table}
  - post: pods
    body: *pod
    only: []
    cases: {a: {}, b: {metadata.name: b}, pending: {metadata.name: pending}, unready: {metadata.name: unready}}
  - body: *ready
    only: []
    each: [{patch: pods/a/status}, {patch: pods/b/status}, {patch: pods/unready/status, body: {status: {phase: Running}}}]
  - post: pods/a/eviction
    body: *eviction
    cases:
      other name: {metadata.name: b}
      not yet observed: {}
      unsafe: {deleteOptions.ignoreStoreReadErrorWithClusterBreakingPotential: true}
  - {post: pods/gone/eviction, body: *eviction, with: {metadata.name: gone}}
  - {post: pods/pending/eviction, body: *eviction, with: {metadata.name: pending, deleteOptions.preconditions.uid: other}}
  - {post: pods/pending/eviction, body: *eviction, with: {metadata.name: pending, apiVersion: policy/v1beta1, deleteOptions.gracePeriodSeconds: 7}}
  - {get: pods/pending, only: [metadata.deletionGracePeriodSeconds, status]}
  - {patch: policy/v1:poddisruptionbudgets/web/status, body: {status: {observedGeneration: 1, disruptionsAllowed: 1, currentHealthy: 2, desiredHealthy: 1}}, only: []}
  - {post: pods/unready/eviction, body: *eviction, with: {metadata.name: unready}}
  - {post: pods/a/eviction?dryRun=All, body: *eviction}
  - {post: pods/a/eviction, body: *eviction, with: {deleteOptions.dryRun: [All]}}
  - {get: pods/a, only: [metadata.deletionGracePeriodSeconds, status]}
  - {post: pods/a/eviction, body: *eviction}
  - {get: pods/a, only: [metadata.deletionGracePeriodSeconds, status]}
  - {get: policy/v1:poddisruptionbudgets/web, only: [status]}
  - {post: pods/b/eviction, body: *eviction, with: {metadata.name: b}}
  - {post: policy/v1:poddisruptionbudgets, body: *budget, with: {metadata.name: all, spec.selector=: {}}, only: []}
  - {post: pods/b/eviction, body: *eviction, with: {metadata.name: b}}
  - {delete: policy/v1:poddisruptionbudgets/web}
