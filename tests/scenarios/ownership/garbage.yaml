# The garbage collector: each propagation policy, several owners, replaced owners, other scopes and cycles.
controllers: true
define:
  - &own {apiVersion: v1, kind: ConfigMap}
  - &held [example.com/hold]
  - &release {metadata: {finalizers: null}}
  - &deleting {metadata.deletionGracePeriodSeconds: 0}
  - &shape {only: [metadata.name, metadata.finalizers, metadata.ownerReferences, metadata.deletionTimestamp]}
steps:
  # Background, through two generations and two kinds.
  - {name: top, post: configmaps, body: {metadata: {name: top}}}
  - {name: middle, post: secrets, body: {metadata: {name: middle, ownerReferences: [{<<: *own, name: top, uid: $(top.uid)}]}}}
  - {post: configmaps, body: {metadata: {name: leaf, ownerReferences: [{apiVersion: v1, kind: Secret, name: middle, uid: $(middle.uid)}]}}}
  - delete: configmaps/top
  - {wait: configmaps/leaf, until: gone}
  - get: secrets/middle

  # An owner that never was.
  - {post: configmaps, body: {metadata: {name: stray, ownerReferences: [{<<: *own, name: nobody, uid: no-such-uid}]}}}
  - {wait: configmaps/stray, until: gone}

  # Orphaning keeps the dependent and its other owners.
  - {name: parent, post: configmaps, body: {metadata: {name: parent}}}
  - {name: keeper, post: configmaps, body: {metadata: {name: keeper}}}
  - {post: configmaps, body: {metadata: {name: orphan, ownerReferences: [{<<: *own, name: parent, uid: $(parent.uid)}]}}}
  - post: configmaps
    body: {metadata: {name: half, ownerReferences: [{<<: *own, name: parent, uid: $(parent.uid)}, {<<: *own, name: keeper, uid: $(keeper.uid)}]}}
  - {name: marker, post: configmaps, body: {metadata: {name: marker, ownerReferences: [{<<: *own, name: nobody, uid: no-such-uid}]}}}
  - {wait: configmaps/marker, until: gone}
  - delete: configmaps/parent?propagationPolicy=Orphan
  - {wait: configmaps/parent, until: gone}
  - get: configmaps/orphan
  - get: configmaps/half

  # With several owners, a dependent lives until the last goes.
  - {name: other, post: configmaps, body: {metadata: {name: other}}}
  - post: configmaps
    body: {metadata: {name: shared, ownerReferences: [{<<: *own, name: other, uid: $(other.uid)}, {<<: *own, name: keeper, uid: $(keeper.uid)}]}}
  - delete: configmaps/other
  - {wait: configmaps/shared, until: {metadata.ownerReferences.0.name: keeper}}
  - delete: configmaps/keeper
  - {wait: configmaps/shared, until: gone}
  - {wait: configmaps/half, until: gone}

  # Foreground waits for the dependent that blocks, and not for the other.
  - {name: boss, post: configmaps, body: {metadata: {name: boss}}}
  - name: blocker
    post: configmaps
    body: {metadata: {name: blocker, ownerReferences: [{<<: *own, name: boss, uid: $(boss.uid), blockOwnerDeletion: true}]}}
  - post: configmaps
    body: {metadata: {name: below, finalizers: *held, ownerReferences: [{<<: *own, name: blocker, uid: $(blocker.uid), blockOwnerDeletion: true}]}}
  - {post: configmaps, body: {metadata: {name: bystander, finalizers: *held, ownerReferences: [{<<: *own, name: boss, uid: $(boss.uid)}]}}}
  - {post: configmaps, body: {metadata: {name: marker, ownerReferences: [{<<: *own, name: nobody, uid: no-such-uid}]}}}
  - {wait: configmaps/marker, until: gone}
  - delete: configmaps/boss?propagationPolicy=Foreground
  - {wait: configmaps/below, until: *deleting, <<: *shape}
  - {wait: configmaps/bystander, until: *deleting, <<: *shape}
  - {get: configmaps/blocker, <<: *shape}
  - {get: configmaps/boss, <<: *shape}
  - {patch: configmaps/below, body: *release, <<: *shape}
  - {wait: configmaps/boss, until: gone}
  - get: configmaps/blocker
  - {get: configmaps/bystander, <<: *shape}

  # A dependent with another owner survives a foreground deletion.
  - {name: first, post: configmaps, body: {metadata: {name: first}}}
  - {name: second, post: configmaps, body: {metadata: {name: second}}}
  - post: configmaps
    body:
      metadata:
        name: survivor
        ownerReferences: [{<<: *own, name: first, uid: $(first.uid), blockOwnerDeletion: true}, {<<: *own, name: second, uid: $(second.uid)}]
  - delete: configmaps/first?propagationPolicy=Foreground
  - {wait: configmaps/first, until: gone}
  - {wait: configmaps/survivor, until: {metadata.ownerReferences.0.name: second}}

  # A namesake is no owner.
  - {post: configmaps, body: {metadata: {name: top}}}
  - {post: configmaps, body: {metadata: {name: late, ownerReferences: [{<<: *own, name: top, uid: $(top.uid)}]}}}
  - {wait: configmaps/late, until: gone}

  # A cycle ends under foreground deletion.
  - {name: hen, post: configmaps, body: {metadata: {name: hen}}}
  - {name: egg, post: configmaps, body: {metadata: {name: egg, ownerReferences: [{<<: *own, name: hen, uid: $(hen.uid), blockOwnerDeletion: true}]}}}
  - {patch: configmaps/hen, body: {metadata: {ownerReferences: [{<<: *own, name: egg, uid: $(egg.uid), blockOwnerDeletion: true}]}}}
  - delete: configmaps/hen?propagationPolicy=Foreground
  - {wait: configmaps/hen, until: gone}
  - {wait: configmaps/egg, until: gone}

  # A dependent's own orphan finalizer is honoured.
  - {name: elder, post: configmaps, body: {metadata: {name: elder}}}
  - {name: kind, post: configmaps, body: {metadata: {name: kind, finalizers: [orphan], ownerReferences: [{<<: *own, name: elder, uid: $(elder.uid)}]}}}
  - {post: configmaps, body: {metadata: {name: spared, ownerReferences: [{<<: *own, name: kind, uid: $(kind.uid)}]}}}
  - delete: configmaps/elder
  - {wait: configmaps/kind, until: gone}
  - get: configmaps/spared

  # An owner in another namespace is absent, one without a namespace counts, and an unknown kind is waited for.
  - {post: /api/v1/namespaces/default/configmaps, body: {metadata: {name: abroad, ownerReferences: [{<<: *own, name: second, uid: $(second.uid)}]}}}
  - {wait: /api/v1/namespaces/default/configmaps/abroad, until: gone}
  - {name: holder, post: /api/v1/namespaces, body: {metadata: {name: holder}}}
  - {post: configmaps, body: {metadata: {name: wide, ownerReferences: [{apiVersion: v1, kind: Namespace, name: holder, uid: $(holder.uid)}]}}}
  - {post: configmaps, body: {metadata: {name: alien, ownerReferences: [{apiVersion: example.com/v1, kind: Ufo, name: a, uid: ufo}]}}}
  - {post: /api/v1/namespaces, body: {metadata: {name: upside-down, ownerReferences: [{<<: *own, name: second, uid: $(second.uid)}]}}}
  - delete: configmaps/second
  - {wait: configmaps/survivor, until: gone}
  - get: configmaps/wide
  - delete: /api/v1/namespaces/holder
  - {wait: configmaps/wide, until: gone}
  - get: configmaps/alien
  - get: /api/v1/namespaces/upside-down
  - get: /api/v1/namespaces/default/events?fieldSelector=reason=OwnerRefInvalidNamespace,involvedObject.name=abroad
    only: [items.0.type, items.0.message, items.0.source, items.0.involvedObject.kind]
