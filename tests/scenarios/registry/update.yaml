# Who may change which metadata, conflicts, and writes that change nothing.
steps:
  - {name: a, post: configmaps, body: {metadata: {name: a, labels: {tier: one}}, data: {key: one}}}
  - {name: b, put: configmaps/a, body: $(a), with: {data.key: two}}
  - {name: stale, put: configmaps/a, body: $(a), with: {data.key: three}}
  - {name: stale though equal, put: configmaps/a, body: $(a), with: {data.key: two}}
  - put: configmaps/a
    body: $(b)
    cases:
      nothing changes: {}
      no revision: {metadata.resourceVersion: null}
      revision zero: {metadata.resourceVersion: "0"}
      future revision: {metadata.resourceVersion: "999999999"}
      no uid: {metadata.uid: null}
      other uid: {metadata.uid: 11111111-2222-3333-4444-555555555555}
      no namespace: {metadata.namespace: null}
      other namespace: {metadata.namespace: default}
      no name: {metadata.name: null}
      other name: {metadata.name: b}
      no creation time: {metadata.creationTimestamp: null}
      other creation time: {metadata.creationTimestamp: "2001-02-03T04:05:06Z"}
      generation: {metadata.generation: 5}
      deletion time: {metadata.deletionTimestamp: "2001-02-03T04:05:06Z"}
      grace period: {metadata.deletionGracePeriodSeconds: 5}
      empty annotations: {metadata.annotations=: {}}
      unknown field: {extra: 1}
      bad label: {metadata.labels.tier: a b}
      bad finalizer: {metadata.finalizers: [a b]}
      bad owner: {metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: p}]}
  - put: configmaps/a
    body: $(b)
    ignore: [message]
    cases:
      revision that is no number: {metadata.resourceVersion: abc}
      negative revision: {metadata.resourceVersion: "-1"}
  - {name: self link, put: configmaps/a?dryRun=All, body: $(b), with: {metadata.selfLink: /somewhere}}
  - {name: unconditional, put: configmaps/a, body: {metadata: {name: a}, data: {other: value}}}
  - get: configmaps/a
  - put: configmaps/missing
    body: {metadata: {name: missing}}
    cases:
      missing: {}
      missing with a revision: {metadata.resourceVersion: $(a.rv)}
      missing with a uid: {metadata.uid: $(a.uid)}
  - delete: configmaps/a
  - {name: replacement, post: configmaps, body: {metadata: {name: a}}}
  - {name: meant for its predecessor, put: configmaps/a, body: $(unconditional)}
  - {name: some kinds are created by an update, put: services/made, body: {metadata: {name: made}, spec: {ports: [{port: 80}]}}}
