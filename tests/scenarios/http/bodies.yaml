# Bodies that cannot be read, or that disagree with their path. Nothing refused is stored.
steps:
  - post: configmaps
    body: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
    mask: &go-wording ['cannot be handled as a \w+: (.*)', 'is unrecognized \(must be of type \w+\): (.*)']
    cases:
      another kind: {kind: Secret}
      another group: {apiVersion: apps/v1, kind: Deployment}
      another version: {apiVersion: v2}
      an unknown kind: {kind: Thing}
      a kind in lower case: {kind: configmap}
      a version with two slashes: {apiVersion: a/b/c}
      a list: {kind: ConfigMapList}
      another namespace: {metadata.namespace: default}
  - post: configmaps
    body: {metadata: {name: a}}
    mask: *go-wording
    cases:
      a number for a string: {data.key: 1}
      a boolean for a string: {metadata.labels.key: true}
      a string for a boolean: {immutable: "true"}
      a list for a map: {data: []}
      a string for an object: {metadata=: a}
      a string for a list: {metadata.finalizers: a}
      a fraction for an integer: {metadata.generation: 1.5}
      bad base64: {binaryData.key: "!"}
      a bad time: {metadata.creationTimestamp: yesterday}
  - post: pods
    body: {metadata: {name: a}, spec: {containers: [{name: app, image: nginx}]}}
    mask: *go-wording
    cases:
      past 32 bits: {spec.containers.0.ports: [{containerPort: 2147483648}]}
      a bad quantity: {spec.containers.0.resources.limits.cpu: lots}
      a boolean for a port: {spec.containers.0.livenessProbe.tcpSocket.port: true}
  - post: configmaps
    ignore: [message]
    each:
      - {name: empty, text: ""}
      - {name: cut short, text: '{"metadata": {"name": "a"'}
      - {name: not JSON, text: "metadata: {name: a}"}
      - {name: an array, text: "[]"}
      - {name: a string, text: '"a"'}
      - {name: more after the end, text: '{"metadata": {"name": "a"}} {}'}
      - {name: a trailing comma, text: '{"metadata": {"name": "a"},}'}
      - {name: a byte order mark, text: "\uFEFF{\"metadata\": {\"name\": \"a\"}}"}
      - {name: a number for a kind, text: '{"kind": 1, "metadata": {"name": "a"}}'}
      - {name: nested too deep, text: '{"metadata": {"name": "a"}, "extra": $(repeat 20000 [)$(repeat 20000 ])}'}
  - {name: only null, post: configmaps, text: "null"}
  - {name: over 3 MiB, post: configmaps, body: {metadata: {name: a}, data: {key: $(repeat 3145728 x)}}}
  - get: configmaps

  - post: configmaps?dryRun=All
    each:
      - {name: only a kind, body: {kind: ConfigMap, metadata: {name: a}}}
      - {name: only a version, body: {apiVersion: v1, metadata: {name: a}}}
      - {name: escapes, text: '{"metadata": {"name": "\u0061"}, "data": {"key": "\ud83d\ude42 \u0000 \/"}}'}
      - {name: half a surrogate pair, text: '{"metadata": {"name": "a"}, "data": {"key": "\ud83d"}}'}
      # {"metadata":{"name":"a"},"data":{"key":"\xff"}}
      - {name: not UTF-8, base64: eyJtZXRhZGF0YSI6eyJuYW1lIjoiYSJ9LCJkYXRhIjp7ImtleSI6Iv8ifX0=}

  - {name: a, post: configmaps, body: {metadata: {name: a}}}
  - {name: another kind, put: configmaps/a, body: $(a), with: {kind: Secret}, mask: *go-wording}
  - {name: another version, put: configmaps/a, body: $(a), with: {apiVersion: v2}, mask: *go-wording}
  - {name: another name, put: configmaps/b, body: $(a)}
  - {name: empty, put: configmaps/a, text: "", mask: *go-wording}
  - {name: over 3 MiB, put: configmaps/a, body: $(a), with: {data.key: $(repeat 3145728 x)}}
  - {name: over 3 MiB, patch: configmaps/a, body: {data: {key: $(repeat 3145728 x)}}}
  - name: too large to store
    post: pods
    body: {metadata: {name: a}, spec: {containers: [{name: app, image: nginx, args: [$(repeat 1800000 x)]}]}}
  - get: configmaps
