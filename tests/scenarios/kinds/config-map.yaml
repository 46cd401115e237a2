# A ConfigMap's keys, size, immutability and table.
steps:
  - post: configmaps
    body: {metadata: {name: c$(step)}}
    cases:
      empty: {data=: {}}
      both kinds: {metadata.name: plain, data: {a.txt: é, _: ""}, binaryData: {b: AP8=}, immutable: false}
      frozen: {metadata.name: frozen, data: {a: b}, binaryData: {b: AP8=}, immutable: true}
      bad name: {metadata.name: a_b}
      bad keys: {data: {"a b": x}, binaryData: {"..": ""}}
      empty key: {data=: {"": x}}
      long key: {data: {$(repeat 254 a): x}}
      key in both: {data: {a: x}, binaryData: {a: ""}}
      too large: {data: {a: $(repeat 1048575 a)}, binaryData: {b: AP8=}}
      bare finalizer: {metadata.finalizers: [mine, kubernetes]}
  - name: largest
    post: configmaps?dryRun=All
    body: {metadata: {name: large}, data: {a: $(repeat 1048574 a)}, binaryData: {b: AP8=}}
    only: [kind]
  - each:
      - {patch: configmaps/plain, body: {data: {a.txt: null}, immutable: true}}
      - {put: configmaps/frozen, body: {metadata: {name: frozen}}}
      - {patch: configmaps/frozen, body: {immutable: false, data: {"a b": c}}}
      - {patch: configmaps/frozen, body: {metadata: {labels: {a: b}}}}
      - {patch: configmaps/frozen, body: {metadata: {labels: {"a b": c}}}}
      - {put: configmaps/absent, body: {metadata: {name: absent}}}
      - {get: configmaps, accept: table, ignore: [rows.*.object]}
      - {get: configmaps?fieldSelector=immutable=true}
      - {delete: configmaps/frozen}
