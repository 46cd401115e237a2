# A GameServer's schema prunes, defaults and refuses. Patches show it alone, since Agones sees only a create.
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
  - with: {extra: 1, metadata: {name: b, extra: 1}, spec.ports.0.extra: 1, spec.template.spec.containers.0.extra: {a: 1}}
    body: *server
    each:
      - {name: unknown fields, post: agones.dev/v1:gameservers?dryRun=All}
      - {name: ignored, post: agones.dev/v1:gameservers?dryRun=All&fieldValidation=Ignore, only: []}
      - {name: strict, post: agones.dev/v1:gameservers?dryRun=All&fieldValidation=Strict}
  - {name: unknown in a patch, patch: agones.dev/v1:gameservers/a, body: {spec: {extra: 1}}, only: [metadata.generation, spec.extra]}
  - {name: strict patch, patch: agones.dev/v1:gameservers/a?fieldValidation=Strict, body: {spec: {extra: 1}}, mask: ['\{.*\}']}
  - {name: duplicate field, patch: agones.dev/v1:gameservers/a?dryRun=All, text: '{"status": {"state": "Error", "state": "Ready"}}', only: [status.state]}

  - put: agones.dev/v1:gameservers/a?dryRun=All
    body: $(a)
    only: [spec, status]
    cases:
      defaults in maps: {spec: {counters: {rooms: {}}, lists: {players: {}}}, status.counters: {rooms: {count: 2}}}
      nulls: {spec.ports=: null, spec.health=: null, spec.immutableReplicas=: null, spec.counters=: {rooms: null}}
      no status: {status: null}
      zero values stay: {spec.template.spec: {hostNetwork: false, volumes: [], nodeName: ""}}
      quantities stay as written: {spec.template.spec.containers.0.resources.limits: {cpu: 1000m, memory: lots}}
      template of an older client: {spec.template.metadata.creationTimestamp=: null}
      number or name: {spec.template.spec.containers.0: {livenessProbe: {tcpSocket: {port: 80}}, readinessProbe: {tcpSocket: {port: web}}}}
      port twice: {spec.template.spec.containers.0.ports: [{containerPort: 1}, {containerPort: 1}]}

  - put: agones.dev/v1:gameservers/a?dryRun=All
    body: $(a)
    unordered: [message, details.causes]
    cases:
      no spec: {spec: null}
      no template: {spec.template: null}
      no containers: {spec.template.spec.containers: null}
      nameless container: {spec.template.spec.containers.0.name: null}
      null in a list: {spec.ports=: [null]}
      text for an object: {spec.health=: "off"}
      object for text: {spec.container=: {a: 1}}
      number for a quantity: {spec.template.spec.containers.0.resources.limits: {cpu: 1}}
      number for a label: {spec.template.metadata.labels: {example.com/size: 1}}
      fraction for an integer: {spec.ports.0.containerPort: 1.5}
      boolean for a number or name: {spec.template.spec.containers.0.livenessProbe: {tcpSocket: {port: true}}}
      out of range: {spec.ports.0: {containerPort: 0, hostPort: 65536}, spec.health.failureThreshold: 0}
      unknown choices: {spec.scheduling: Loose, spec.ports.0.protocol: SCTP, status.state: Asleep}
      unknown choice in the template: {spec.template.spec.restartPolicy: Sometimes}
      number for a choice: {spec.scheduling: 1}
      container pattern: {spec.container: Game}
      container length: {spec.container: $(repeat 64 a)}
      negative count: {spec.counters: {rooms: {count: -1}}}
      value twice: {status.lists: {players: {values: [a, b, a, a]}}}
      list capacity: {spec.lists: {players: {capacity: 1001}}}
      bad time: {status.reservedUntil: tomorrow}
      number for a time: {status.reservedUntil: 5}
      two replicas: {spec.immutableReplicas: 2}
      text for replicas: {status.immutableReplicas: one}

  # Agones cannot read these, and leaves them to the schema.
  - post: agones.dev/v1:gameservers
    body: *server
    cases:
      new with text for a port: {spec.ports.0.containerPort: web}
      new with a list for a spec: {spec=: []}
