# GameServers in lists, tables, watches and discovery.
reference_crds: [tests/definitions/gameservers.json, tests/definitions/gameserversets.json, tests/definitions/fleets.json]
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
  - {name: empty, get: agones.dev/v1:gameservers}
  - {name: empty table, get: agones.dev/v1:gameservers, accept: table}
  - {name: a, post: agones.dev/v1:gameservers, body: *server, only: [metadata]}
  - {name: b, post: agones.dev/v1:gameservers, body: *server, with: {metadata: {name: b, labels: {mode: duel}}}, only: [metadata]}
  - {name: all, watch: agones.dev/v1:gameservers?resourceVersion=$(b.rv)}
  - {name: ready, watch: agones.dev/v1:gameservers?resourceVersion=$(b.rv)&fieldSelector=status.state=Ready}
  - {name: rows, watch: agones.dev/v1:gameservers?resourceVersion=$(b.rv), accept: table}
  - patch: agones.dev/v1:gameservers/b
    body: {status: {state: Ready, address: 127.0.0.2, nodeName: one, ports: [{name: play, port: 7001}]}}
    only: [metadata]

  - {name: list, get: agones.dev/v1:gameservers}
  - {name: table, get: agones.dev/v1:gameservers, accept: table}
  - {name: row, get: agones.dev/v1:gameservers/b?includeObject=Object, accept: table}
  - {name: metadata, get: agones.dev/v1:gameservers/b, accept: metadata}
  - {name: list of metadata, get: agones.dev/v1:gameservers, accept: metadata-list}
  - {name: page, get: agones.dev/v1:gameservers?limit=1, only: [metadata, items.*.metadata.name]}
  - only: [metadata, items.*.metadata.name]
    each:
      - get: agones.dev/v1:gameservers?limit=1&continue=$(page.continue)
      - get: /apis/agones.dev/v1/gameservers
      - get: agones.dev/v1:gameservers?labelSelector=mode=duel
      - get: agones.dev/v1:gameservers?fieldSelector=status.state=Ready
      - get: agones.dev/v1:gameservers?fieldSelector=status.nodeName=
      - get: agones.dev/v1:gameservers?fieldSelector=status.nodeName!=,metadata.name=b
  - {name: not selectable, get: agones.dev/v1:gameservers?fieldSelector=status.address=127.0.0.2}

  - {patch: agones.dev/v1:gameservers/b, body: {status: {state: Allocated}}, only: []}
  - {patch: agones.dev/v1:gameservers/b, body: {metadata: {finalizers: null}}, only: []}
  - {delete: agones.dev/v1:gameservers/b}
  - {next: all, count: 4, only: ["*.type", "*.object.kind", "*.object.metadata", "*.object.status.state"]}
  - {next: ready, count: 2, only: ["*.type", "*.object.metadata", "*.object.status.state"]}
  - {next: rows, count: 2}
  - name: initial events
    watch: agones.dev/v1:gameservers?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true
    count: 2

  - get: /apis/agones.dev
  - {get: /apis/agones.dev/v1, unordered: [resources]}
  - {get: /apis, accept: discovery, only: [items.(metadata.name=agones.dev)]}
  - name: OpenAPI
    get: /openapi/v3/apis/agones.dev/v1
    only: [components.schemas.(dev.agones.v1.GameServer), components.schemas.(dev.agones.v1.GameServerList)]
