# The rules for names, labels, annotations, finalizers and owners, which are the same for every kind.
define:
  - &owner {apiVersion: v1, kind: ConfigMap, name: owner, uid: 11111111-2222-3333-4444-555555555555}
  - &other {apiVersion: apps/v1, kind: Deployment, name: other, uid: 22222222-2222-3333-4444-555555555555}
steps:
  - post: configmaps?dryRun=All
    body: {metadata: {name: a}}
    cases:
      longest name: {metadata.name: $(repeat 253 a)}
      name too long: {metadata.name: $(repeat 254 a)}
      dotted name: {metadata.name: a.b-c.d}
      upper case name: {metadata.name: Web}
      name with a slash: {metadata.name: a/b}
      name with a percent sign: {metadata.name: a%b}
      name of two dots: {metadata.name: ..}
      name that ends in a dash: {metadata.name: a-}
      name outside ASCII: {metadata.name: café}

      good labels: {metadata.labels: {example.com/Key_1.x: Value-1, empty: "", $(repeat 63 k): $(repeat 63 v)}}
      label key with a space: {metadata.labels: {a b: c}}
      empty label key: {metadata.labels: {"": c}}
      label key too long: {metadata.labels: {$(repeat 64 k): c}}
      label key with two slashes: {metadata.labels: {a/b/c: d}}
      label key with an empty prefix: {metadata.labels: {/a: b}}
      label key with an empty name: {metadata.labels: {a/: b}}
      label prefix in upper case: {metadata.labels: {Example.com/a: b}}
      label prefix too long: {metadata.labels: {$(repeat 254 p)/a: b}}
      label value with a slash: {metadata.labels: {a: b/c}}
      label value too long: {metadata.labels: {a: $(repeat 64 v)}}

      good annotations: {metadata.annotations: {Example.com/Key: "any <text> & \"more\"\n\u2028 é 🙂"}}
      annotation key with a space: {metadata.annotations: {a b: c}}
      largest annotations: {metadata.annotations: {k: $(repeat 262143 v)}}
      annotations too large: {metadata.annotations: {k: $(repeat 262144 v)}}

      qualified finalizer: {metadata.finalizers: [example.com/hold]}
      standard finalizers: {metadata.finalizers: [kubernetes, orphan]}
      unqualified finalizer: {metadata.finalizers: [hold]}
      finalizer with a space: {metadata.finalizers: [example.com/a b]}
      empty finalizer: {metadata.finalizers: [""]}
      repeated finalizer: {metadata.finalizers: [example.com/hold, example.com/hold]}
      opposed finalizers: {metadata.finalizers: [orphan, foregroundDeletion]}

      two owners: {metadata.ownerReferences: [{<<: *owner, controller: true, blockOwnerDeletion: false}, *other]}
      repeated owner: {metadata.ownerReferences: [*owner, *other, *owner]}
      same owner said differently: {metadata.ownerReferences: [*owner, {<<: *owner, controller: false}]}
      two controllers: {metadata.ownerReferences: [{<<: *owner, controller: true}, {<<: *other, controller: true}]}
      empty owner: {metadata.ownerReferences: [{}]}
      owner without a version: {metadata.ownerReferences: [{<<: *owner, apiVersion: apps/}]}
      owner with a bad version: {metadata.ownerReferences: [{<<: *owner, apiVersion: a/b/c}]}
      an Event as owner: {metadata.ownerReferences: [{<<: *owner, kind: Event}]}

      every error at once:
        metadata: {name: A, labels: {a: b/c}, annotations: {a b: c}, finalizers: [a b], ownerReferences: [{<<: *owner, uid: ""}]}
  - post: /api/v1/namespaces?dryRun=All
    cases:
      a dot in a DNS label: {metadata.name: a.b}
      DNS label too long: {metadata.name: $(repeat 64 a)}
