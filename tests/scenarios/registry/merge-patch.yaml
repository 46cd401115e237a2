steps:
  - name: a
    post: configmaps
    body: {metadata: {name: a, labels: {tier: web}, finalizers: [x.io/a]}, data: {one: "1", two: "2"}}
  - patch: configmaps/a?dryRun=All
    each:
      - {name: set and remove, body: {data: {one: null, three: "3"}}}
      - {name: remove what is missing, body: {data: {three: null}}}
      - {name: remove a map, body: {data: null}}
      - {name: null within a new map, body: {metadata: {annotations: {a: b, c: null}}}}
      - {name: lists are replaced, body: {metadata: {finalizers: [x.io/b]}}}
      - {name: directives mean nothing, body: {data: {$patch: replace}}}
      - {name: a new name, body: {metadata: {name: b}}}
      - {name: no name, body: {metadata: {name: null}}}
      - {name: no metadata, body: {metadata: null}}
      - {name: a new namespace, body: {metadata: {namespace: default}}}
      - {name: a new uid, body: {metadata: {uid: other}}}
      - {name: no kind, body: {kind: null, apiVersion: null}}
      - {name: a new kind, body: {kind: Secret}, ignore: [message, details.causes.*.message]}
      - {name: a new version, body: {apiVersion: v2}, ignore: [message, details.causes.*.message]}
      - {name: an invalid result, body: {metadata: {labels: {tier: a b}}}}
      - {name: a wrong type, body: {data: {one: 1}}, ignore: [message, details.causes.*.message]}
      - {name: a list, body: [], ignore: [message, details.causes.*.message]}
      - {name: cut short, text: "{", ignore: [message]}
      - {name: empty, text: "", ignore: [message]}
      - {name: YAML, text: "data: {one: uno}", ignore: [message]}
  - patch: configmaps/a
    each:
      - {name: nothing, body: {}}
      - {name: the same value, body: {data: {one: "1"}}}
      - {name: current revision, body: {metadata: {resourceVersion: $(a.rv)}, data: {one: uno}}}
      - {name: stale revision, body: {metadata: {resourceVersion: $(a.rv)}, data: {one: eins}}}
      - {name: no revision, body: {metadata: {resourceVersion: null}, data: {one: un}}}
      - {patch: configmaps/missing, body: {}}
      - {patch: configmaps/a?force=true, body: {}}
      - {patch: configmaps/a?fieldManager=$(repeat 129 m), body: {}}
      - {patch: configmaps/a?fieldManager=a%01, body: {}}
