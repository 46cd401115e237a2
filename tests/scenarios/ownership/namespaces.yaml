# What a namespace begins with, and how it is emptied.
controllers: true
define:
  - &held [example.com/hold]
  - &release {metadata: {finalizers: null}}
  - &state {only: [spec, status]}
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}}
  - {wait: configmaps/kube-root-ca.crt, until: {metadata.name: kube-root-ca.crt}, only: [metadata.name]}
  - {delete: serviceaccounts/default, only: [metadata.name]}
  - {wait: serviceaccounts/default, until: {metadata.name: default}}
  - {patch: configmaps/kube-root-ca.crt, body: {data: {ca.crt: other}}, only: [data]}

  - {post: configmaps, body: {metadata: {name: plain}}}
  - {post: configmaps, body: {metadata: {name: held, finalizers: *held}}}
  - {post: secrets, body: {metadata: {name: held, finalizers: [example.com/hold, example.com/more]}}}
  - post: pods
    body: {metadata: {name: held, finalizers: *held}, spec: {schedulerName: none, containers: [{name: app, image: nginx}]}}
    only: [metadata.name]
  - delete: /api/v1/namespaces/$(ns)
  - {wait: pods/held, until: {metadata.deletionGracePeriodSeconds: 0}, only: [metadata.name]}
  - {wait: /api/v1/namespaces/$(ns), until: {status.conditions.3.status: "False"}, <<: *state}
  - {name: pods go first, get: configmaps/plain}
  - {patch: pods/held, body: *release, only: [metadata.name]}
  - wait: /api/v1/namespaces/$(ns)
    until: {status.conditions.3.message: "Some resources are remaining: configmaps. has 1 resource instances, secrets. has 1 resource instances"}
    <<: *state
  - get: configmaps/plain
  - get: serviceaccounts/default
  - {patch: configmaps/held, body: *release, only: [metadata.name]}
  - {patch: secrets/held, body: *release, only: [metadata.name]}
  - {wait: /api/v1/namespaces/$(ns), until: gone}

  # Someone else's finalizer keeps an empty namespace.
  - {post: /api/v1/namespaces, body: {metadata: {name: kept}, spec: {finalizers: [example.com/hold]}}}
  - delete: /api/v1/namespaces/kept
  - {wait: /api/v1/namespaces/kept, until: {spec: {finalizers: [example.com/hold]}}, <<: *state}
