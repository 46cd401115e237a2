# The schemas, subresources and columns of the Fleet, the GameServerSet and the FleetAutoscaler.
reference_crds:
  [tests/definitions/fleets.json, tests/definitions/gameserversets.json, tests/definitions/fleetautoscalers.json]
define:
  # Agones has nothing to add to these, so they are stored alike with and without its webhooks.
  - &fleet
    apiVersion: agones.dev/v1
    kind: Fleet
    metadata: {name: game, annotations: {agones.dev/sdk-version: 1.60.0}}
    spec:
      replicas: 2
      scheduling: Packed
      strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 25%}}
      priorities: [{type: Counter, key: rooms}]
      template:
        metadata: {labels: {mode: duel}}
        spec:
          health: {}
          sdkServer: {}
          counters: {rooms: {}}
          template: {metadata: {}, spec: {containers: [{name: game, image: game, resources: {}}]}}
  - &autoscaler
    apiVersion: autoscaling.agones.dev/v1
    kind: FleetAutoscaler
    metadata: {name: game}
    spec:
      fleetName: game
      policy: {type: Buffer, buffer: {bufferSize: 10%, minReplicas: 1, maxReplicas: 5}}
      sync: {type: FixedInterval, fixedInterval: {seconds: 30}}
steps:
  - {post: agones.dev/v1:fleets, body: *fleet}
  - {post: agones.dev/v1:gameserversets, body: *fleet, with: {kind: GameServerSet}}
  - {post: autoscaling.agones.dev/v1:fleetautoscalers, body: *autoscaler}
  - patch: agones.dev/v1:fleets/game
    body: {}
    cases:
      negative replicas: {spec.replicas: -1}
      unknown scheduling: {spec.scheduling: Anywhere}
      unknown strategy: {spec.strategy.type: Canary}
      unknown priority: {spec.priorities: [{type: Gauge}]}
      no template: {spec.template=: null}
      long list: {spec.template.spec.lists.players.capacity: 1001}
  - {patch: agones.dev/v1:gameserversets/game, body: {spec: {replicas: null}}}
  - patch: autoscaling.agones.dev/v1:fleetautoscalers/game
    body: {}
    cases:
      bad fleet name: {spec.fleetName: Game}
      unknown policy: {spec.policy.type: Guess}
      chain in a chain: {spec.policy: {type: Chain, chain: [{id: a, type: Chain}]}}
  - body: {spec: {replicas: 9}, status: {replicas: 3, readyReplicas: 2, allocatedReplicas: 1, counters: {rooms: {}}}}
    only: [spec.replicas, status, metadata.generation]
    each:
      - patch: agones.dev/v1:fleets/game/status
      - patch: agones.dev/v1:gameserversets/game/status
  - {patch: autoscaling.agones.dev/v1:fleetautoscalers/game/status, body: {status: {ableToScale: true}}}
  - body: {spec: {replicas: 5}}
    each:
      - patch: agones.dev/v1:fleets/game/scale
      - patch: agones.dev/v1:gameserversets/game/scale
  - accept: table
    each:
      - get: agones.dev/v1:fleets
      - get: agones.dev/v1:gameserversets
      - get: autoscaling.agones.dev/v1:fleetautoscalers
  - get: /apis/autoscaling.agones.dev/v1
