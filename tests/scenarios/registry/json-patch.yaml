steps:
  - name: a
    post: configmaps
    body: {metadata: {name: a, labels: {example.com/tier: web}, finalizers: [x.io/a, x.io/b]}, data: {one: "1", two: "2"}}
  - patch: configmaps/a?dryRun=All
    content: json-patch
    each:
      - {name: nothing, body: []}
      - {name: add, body: [{op: add, path: /data/three, value: "3"}]}
      - {name: add over a key, body: [{op: add, path: /data/one, value: uno}]}
      - {name: add null, body: [{op: add, path: /data/one, value: null}]}
      - {name: add without a value, body: [{op: add, path: /data/three}]}
      - {name: add under a missing parent, body: [{op: add, path: /metadata/annotations/a, value: b}]}
      - {name: insert, body: [{op: add, path: /metadata/finalizers/1, value: x.io/c}]}
      - {name: append, body: [{op: add, path: /metadata/finalizers/-, value: x.io/c}]}
      - {name: insert past the end, body: [{op: add, path: /metadata/finalizers/3, value: x.io/c}]}
      - {name: negative index, body: [{op: remove, path: /metadata/finalizers/-1}]}
      - {name: index that is no number, body: [{op: remove, path: /metadata/finalizers/x}]}
      - {name: remove, body: [{op: remove, path: /data/one}]}
      - {name: remove what is missing, body: [{op: remove, path: /data/three}]}
      - {name: replace, body: [{op: replace, path: /metadata/labels/example.com~1tier, value: db}]}
      - {name: replace what is missing, body: [{op: replace, path: /data/three, value: "3"}]}
      - {name: replace under a missing parent, body: [{op: replace, path: /metadata/annotations/a, value: b}]}
      - {name: replace the root, body: [{op: replace, path: "", value: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}}]}
      - {name: move, body: [{op: move, from: /data/one, path: /data/uno}]}
      - {name: move what is missing, body: [{op: move, from: /data/three, path: /data/tres}]}
      - {name: copy, body: [{op: copy, from: /data, path: /metadata/annotations}]}
      - {name: test passes, body: [{op: test, path: /metadata/resourceVersion, value: $(a.rv)}, {op: remove, path: /data}]}
      - {name: test fails, body: [{op: remove, path: /data/two}, {op: test, path: /data/one, value: "2"}]}
      - {name: test for absence, body: [{op: test, path: /data/three, value: null}]}
      - {name: unknown operation, body: [{op: swap, path: /data/one}]}
      - {name: no operation, body: [{path: /data/one}]}
      - {name: no path, body: [{op: remove}]}
      - {name: path without a slash, body: [{op: remove, path: data}]}
      - {name: an invalid result, body: [{op: add, path: /data/a b, value: c}]}
      - {name: a new name, body: [{op: replace, path: /metadata/name, value: b}]}
      - {name: an unknown field, body: [{op: add, path: /extra, value: 1}]}
      - {name: a wrong type, body: [{op: add, path: /data/one, value: 1}], ignore: [message, details.causes.*.message]}
      - {name: an object, body: {data: {one: uno}}, ignore: [message]}
      - {name: cut short, text: "[{", ignore: [message]}
      - {name: too many operations, text: "[$(repeat 10000 {},){}]"}
  - {patch: configmaps/a, content: json-patch, body: [{op: remove, path: /data/one}]}
  - {name: all or nothing, patch: configmaps/a, content: json-patch, body: [{op: remove, path: /data/two}, {op: remove, path: /data/two}]}
  - {name: stale, patch: configmaps/a, content: json-patch, body: [{op: replace, path: /metadata/resourceVersion, value: $(a.rv)}]}
  - get: configmaps/a
  - {patch: configmaps/missing, content: json-patch, body: []}
