# A GameServer is written as any custom resource is.
reference_crds: [tests/definitions/gameservers.json]
define:
  # Agones has nothing to add to this, so it is stored alike with and without its webhooks.
  - &server
    apiVersion: agones.dev/v1
    kind: GameServer
    metadata:
      name: a
      annotations: {agones.dev/sdk-version: 1.60.0}
      finalizers: [agones.dev/controller]
    spec:
      container: game
      ports: [{name: play, range: default, portPolicy: Dynamic, protocol: UDP, container: game, containerPort: 7654}]
      health: {disabled: true}
      scheduling: Packed
      sdkServer: {logLevel: Info, grpcPort: 9357, httpPort: 9358}
      eviction: {safe: Never}
      template: {metadata: {}, spec: {containers: [{name: game, image: game, resources: {}}]}}
    status:
      {state: PortAllocation, address: "", nodeName: "", ports: null, addresses: null, reservedUntil: null,
       players: {count: 0, capacity: 0, ids: null}, eviction: {safe: Never}}
steps:
  - {name: a, post: agones.dev/v1:gameservers, body: *server}
  - {name: taken, post: agones.dev/v1:gameservers, body: *server}
  - {name: generated, post: agones.dev/v1:gameservers, body: *server, with: {metadata: {name: null, generateName: b-}}}
  - {name: as YAML, post: agones.dev/v1:gameservers?dryRun=All, body: *server, with: {metadata.name: c}, content: yaml, accept: yaml}
  - {name: protobuf answer, get: agones.dev/v1:gameservers/a, accept: protobuf}
  - {name: protobuf or JSON, get: agones.dev/v1:gameservers/a, accept: "application/vnd.kubernetes.protobuf, application/json", only: [kind]}
  - {name: no status subresource, get: agones.dev/v1:gameservers/a/status}

  - put: agones.dev/v1:gameservers/a
    body: $(a)
    cases:
      no version: {metadata.resourceVersion: null}
      old version: {metadata.resourceVersion: "1"}
      no change: {}
      no change once defaulted: {spec.immutableReplicas: null}
  - {name: missing, put: agones.dev/v1:gameservers/missing, body: *server, with: {metadata.name: missing}}

  - patch: agones.dev/v1:gameservers/a
    only: [metadata.generation, metadata.labels, spec.container, spec.scheduling, status.state]
    each:
      - {name: labels keep the generation, body: {metadata: {labels: {mode: duel}}}}
      - {name: spec raises it, body: {spec: {scheduling: Distributed}}}
      - {name: status raises it, body: {status: {state: Allocated}}}
      - {name: a client cannot set it, body: {metadata: {generation: 9}}}
      - {name: only the schema is checked, body: {spec: {container: absent}}}
      - {name: no default comes back, content: json-patch, body: [{op: remove, path: /spec/scheduling}]}
  - {name: strategic, patch: agones.dev/v1:gameservers/a, content: strategic, body: {}, mask: [", application/apply-patch\\+yaml"]}
  - {name: other uid, patch: agones.dev/v1:gameservers/a, body: {metadata: {uid: other}}}
  - {name: bad label, patch: agones.dev/v1:gameservers/a, body: {metadata: {labels: {mode: "-"}}}}
  - {name: other kind by patch, patch: agones.dev/v1:gameservers/a, body: {kind: Fleet}}
  - {name: other group by patch, patch: agones.dev/v1:gameservers/a, body: {apiVersion: v1}}
  - name: bare finalizers
    patch: agones.dev/v1:gameservers/a?dryRun=All
    body: {metadata: {finalizers: [hold, example.com, orphan]}}
    only: [metadata.finalizers]

  - post: agones.dev/v1:gameservers?dryRun=All
    body: *server
    cases:
      no name: {metadata.name: null}
      bad name: {metadata.name: A}
      other namespace: {metadata.namespace: default}
      other kind: {kind: Fleet}
      other version: {apiVersion: agones.dev/v2}
      no apiVersion: {apiVersion: null}
      wrong type in metadata: {metadata.labels: {a: 1}}
      metadata is no object: {metadata=: 1}
  - post: agones.dev/v1:gameservers
    each:
      - {name: no kind, text: '{"apiVersion": "agones.dev/v1"}'}
      - {name: "null", text: "null"}
      - {name: a list, text: "[]"}
      - {name: kind is no text, text: '{"kind": 5}'}
      - {name: apiVersion of three parts, text: '{"kind": "GameServer", "apiVersion": "a/b/c"}'}

  - {name: scale, get: agones.dev/v1:gameservers/a/scale}
  - {name: scale as it is, put: agones.dev/v1:gameservers/a/scale, body: $(scale)}
  - {name: scale without a version, put: agones.dev/v1:gameservers/a/scale, body: $(scale), with: {metadata.resourceVersion: null}}
  - {name: scale from an old version, put: agones.dev/v1:gameservers/a/scale, body: $(scale), with: {metadata.resourceVersion: "1"}}
  - {name: scale up, patch: agones.dev/v1:gameservers/a/scale, body: {spec: {replicas: 2}}}
  - {name: scale below zero, put: agones.dev/v1:gameservers/a/scale, body: $(scale), with: {spec.replicas: -1}}
  - {name: scale by strategic merge, patch: agones.dev/v1:gameservers/a/scale, content: strategic, body: {}, mask: [", application/apply-patch\\+yaml"]}
  - {name: scale as protobuf, get: agones.dev/v1:gameservers/a/scale, accept: protobuf}
  - {name: scale as a table, get: agones.dev/v1:gameservers/a/scale, accept: table}
  - {name: scale of nothing, get: agones.dev/v1:gameservers/missing/scale}

  - {name: held, delete: agones.dev/v1:gameservers/a?gracePeriodSeconds=30}
  - {name: no new finalizer, patch: agones.dev/v1:gameservers/a, body: {metadata: {finalizers: [example.com/late]}}}
  - {name: released, patch: agones.dev/v1:gameservers/a, body: {metadata: {finalizers: null}}}
  - {name: gone, get: agones.dev/v1:gameservers/a}
  - {name: free, patch: agones.dev/v1:gameservers/$(generated.name), body: {metadata: {finalizers: null}}, only: []}
  - {name: at once, delete: agones.dev/v1:gameservers/$(generated.name)}
  - {name: again, post: agones.dev/v1:gameservers, body: *server, only: []}
  - {name: in the foreground, delete: agones.dev/v1:gameservers/a?propagationPolicy=Foreground, only: [metadata]}
  - {name: collection, delete: agones.dev/v1:gameservers, only: [kind, apiVersion, metadata, items.*.kind, items.*.metadata]}
