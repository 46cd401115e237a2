# What the server sets on a new object, whatever the client sent.
define:
  - &map {metadata: {name: a}, data: {key: one}}
steps:
  - {name: a, post: configmaps, body: *map}
  - get: configmaps/a
  - get: configmaps/missing
  - {name: twice, post: configmaps, body: *map}
  - {name: same name elsewhere, post: /api/v1/namespaces/default/configmaps, body: *map}
  - post: configmaps
    body: {metadata: {name: case-$(step)}}
    cases:
      uid: {metadata.uid: 11111111-2222-3333-4444-555555555555}
      creation time: {metadata.creationTimestamp: "2001-02-03T04:05:06Z"}
      null creation time: {metadata.creationTimestamp=: null}
      deletion time: {metadata: {deletionTimestamp: "2001-02-03T04:05:06Z", deletionGracePeriodSeconds: 5}}
      generation: {metadata.generation: 7}
      negative generation: {metadata.generation: -1}
      self link: {metadata.selfLink: /somewhere}
      cluster name: {metadata.clusterName: old}
      a revision: {metadata.resourceVersion: $(a.rv)}
      revision zero: {metadata.resourceVersion: "0"}
      empty revision: {metadata.resourceVersion: ""}
      revision that is no number: {metadata.resourceVersion: abc}
      own namespace: {metadata.namespace: $(ns)}
      empty collections: {metadata=: {name: empty, labels: {}, annotations: {}, finalizers: [], ownerReferences: []}, data=: {}}
      null collections: {metadata=: {name: nulls, labels: null, finalizers: null}, data=: null}
      null label value: {metadata.labels=: {key: null}}
  - name: generation and status start afresh
    post: apps/v1:deployments
    body:
      metadata: {name: web, generation: 7}
      spec:
        selector: {matchLabels: {app: web}}
        template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}
      status: {replicas: 3}
  - name: a namespace on a cluster-scoped object is dropped
    post: /api/v1/namespaces
    body: {metadata: {name: scoped, namespace: default}}

  - {name: first, post: configmaps, body: {metadata: {generateName: gen-}}}
  - {name: second, post: configmaps, body: {metadata: {generateName: gen-}}}
  - get: configmaps/$(first.name)
  - {name: generateName may change, put: configmaps/$(first.name), body: $(first), with: {metadata.generateName: other-}}
  - post: configmaps
    cases:
      name wins: {metadata: {name: named, generateName: gen-}}
      no dash: {metadata.generateName: plain}
      cut to 63: {metadata.generateName: $(repeat 100 a)}
      too long: {metadata.generateName: $(repeat 254 a)}
      upper case: {metadata.generateName: Gen-}
      ends in a dot: {metadata.generateName: dotted.}
      bad beside a name: {metadata: {name: fine, generateName: Bad_}}
      neither: {metadata.name: ""}
      no metadata: {data.key: one}
