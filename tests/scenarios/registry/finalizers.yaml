# Finalizers hold an object after its deletion, and each propagation policy adds or removes its own.
steps:
  - {name: a, post: configmaps, body: {metadata: {name: a, finalizers: [example.com/one, example.com/two]}}}
  - {name: deleted, delete: configmaps/a}
  - {name: deleted again, delete: configmaps/a}
  - {name: forced, delete: configmaps/a?gracePeriodSeconds=0}
  - {name: still taken, post: configmaps, body: {metadata: {name: a}}}
  - get: configmaps
  - patch: configmaps/a
    cases:
      no new finalizer: {metadata.finalizers: [example.com/one, example.com/two, example.com/three]}
      no undeleting: {metadata.deletionTimestamp=: null}
      no other deadline: {metadata.deletionTimestamp: "2001-02-03T04:05:06Z"}
      no other grace period: {metadata.deletionGracePeriodSeconds: 5}
      no dropping the grace period: {metadata.deletionGracePeriodSeconds=: null}
      data may change: {data.key: value}
      finalizers may be reordered: {metadata.finalizers: [example.com/two, example.com/one]}
      one may go: {metadata.finalizers: [example.com/two]}
  - {name: dry run of the last, patch: configmaps/a?dryRun=All, body: {metadata: {finalizers: []}}}
  - {name: current, get: configmaps/a}
  - {name: the last goes, put: configmaps/a, body: $(current), with: {metadata.finalizers: null}}
  - get: configmaps/a

  - post: configmaps
    only: [metadata.finalizers]
    each:
      - body: {metadata: {name: foreground}}
      - body: {metadata: {name: orphan}}
      - body: {metadata: {name: background}}
      - body: {metadata: {name: old-orphan}}
      - body: {metadata: {name: old-cascade}}
      - body: {metadata: {name: held, finalizers: [example.com/hold]}}
      - body: {metadata: {name: preset, finalizers: [orphan]}}
      - body: {metadata: {name: overridden, finalizers: [foregroundDeletion]}}
  - {delete: configmaps/foreground, body: {propagationPolicy: Foreground}}
  - delete: configmaps/orphan?propagationPolicy=Orphan
  - delete: configmaps/background?propagationPolicy=Background
  - delete: configmaps/old-orphan?orphanDependents=true
  - delete: configmaps/old-cascade?orphanDependents=false
  - {name: accepted, delete: configmaps/held?orphanDependents=false}
  - {name: added later, delete: configmaps/held?propagationPolicy=Foreground}
  - delete: configmaps/preset
  - delete: configmaps/overridden?propagationPolicy=Background
  - {name: a change of mind, delete: configmaps/foreground?propagationPolicy=Orphan}
  - {name: another, delete: configmaps/orphan?propagationPolicy=Background}
  - get: configmaps

  - post: apps/v1:deployments
    body:
      metadata: {name: web}
      spec:
        selector: {matchLabels: {app: web}}
        template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}
    only: [metadata]
  - {name: deletion raises the generation, delete: apps/v1:deployments/web?propagationPolicy=Foreground, only: [metadata]}
  - {name: once, delete: apps/v1:deployments/web?propagationPolicy=Orphan, only: [metadata]}
  - {post: events, body: {metadata: {name: seen}, involvedObject: {namespace: $(ns)}}}
  - {name: an Event takes no policy, delete: events/seen?propagationPolicy=Foreground}
