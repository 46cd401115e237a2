# What Go clients send and ask for. Answers are recorded by field number.
define:
  - &map
    apiVersion: v1
    kind: ConfigMap
    1 metadata: {1 name: a, 11 labels: [{1 key: tier, 2 value: web}]}
    2 data: [{1 key: one, 2 value: "1"}, {1 key: two, 2 value: ""}]
    3 binaryData: [{1 key: bytes, 2 value: abc}]
  - &pod-spec
    2 containers:
      - 1 name: app
        2 image: nginx
        4 args: [a, b]
        5 workingDir: ""
        6 ports: [{2 hostPort: 0, 3 containerPort: 80}]
        8 resources: {1 limits: [{1 key: cpu, 2 value: {1 string: "0.5"}}]}
        10 livenessProbe: {1 handler: {3 tcpSocket: {1 port: {1 type: 0, 2 intVal: 80, 3 strVal: ""}}}}
        11 readinessProbe: {1 handler: {3 tcpSocket: {1 port: {1 type: 1, 2 intVal: 0, 3 strVal: http}}}}
    11 hostNetwork: false
    21 automountServiceAccountToken: false
steps:
  - {name: a, post: configmaps, content: protobuf, body: *map}
  - {name: changes, watch: configmaps, accept: protobuf, count: 1}
  - put: configmaps/a
    content: protobuf
    body: *map
    cases:
      current: {1 metadata.6 resourceVersion: $(a.rv), 4 immutable: false}
      stale: {1 metadata.6 resourceVersion: $(a.rv)}
  - next: changes
  - post: pods
    content: protobuf
    body: {apiVersion: v1, kind: Pod, 1 metadata: {1 name: web, 8 creationTimestamp: {}}, 2 spec: *pod-spec}
  - post: apps/v1:deployments
    content: protobuf
    body:
      apiVersion: apps/v1
      kind: Deployment
      1 metadata: {1 name: web}
      2 spec:
        1 replicas: 0
        2 selector: {1 matchLabels: [{1 key: app, 2 value: web}]}
        3 template: {1 metadata: {11 labels: [{1 key: app, 2 value: web}]}, 2 spec: *pod-spec}
  - put: apps/v1:deployments/web/scale
    content: protobuf
    body: {apiVersion: autoscaling/v1, kind: Scale, 1 metadata: {1 name: web}, 2 spec: {1 replicas: 3}}
  - accept: protobuf
    each:
      - get: configmaps/a
      - {post: configmaps, body: {metadata: {name: b}}}
      - get: configmaps
      - get: configmaps?limit=1
      - get: secrets
      - get: pods/web
      - get: apps/v1:deployments/web
      - get: apps/v1:deployments/web/scale
      - get: /api/v1/namespaces/$(ns)
      - get: configmaps/missing
      - {post: configmaps, body: {metadata: {name: A}}}
      - delete: configmaps/b
      - watch: secrets?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true
        count: 1
  - {get: configmaps/a, accept: application/vnd.kubernetes.protobuf;as=PartialObjectMetadata;g=meta.k8s.io;v=v1}
  - {get: configmaps, accept: application/vnd.kubernetes.protobuf;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1}
  - {get: configmaps, accept: application/vnd.kubernetes.protobuf;as=Table;g=meta.k8s.io;v=v1}

  - post: configmaps?dryRun=All
    content: protobuf
    body: *map
    with: {1 metadata.1 name: c}
    cases:
      an unknown field: {99 extra: ignored}
      no kind: {apiVersion: null, kind: null}
      invalid: {1 metadata.1 name: A}
  - post: configmaps
    content: protobuf
    ignore: [message]
    each:
      - {name: a wrong wire type, body: {apiVersion: v1, kind: ConfigMap, 1 metadata: 5}}
      - {name: another kind, body: {apiVersion: v1, kind: Secret, 1 metadata: {1 name: c}}}
      - {name: another version, body: {apiVersion: v2, kind: ConfigMap, 1 metadata: {1 name: c}}}
      - {name: empty, text: ""}
      - {name: no prefix, text: "{}"}
      - {name: only the prefix, text: "k8s\0"}
      - {name: cut short, text: "k8s\0\x12\x7f"}
  - delete: configmaps/a
    content: protobuf
    body: {apiVersion: v1, kind: DeleteOptions}
    cases:
      a precondition: {2 preconditions.1 uid: other}
      a policy: {4 propagationPolicy: Orphan}
