# The options and bodies that an apply takes and refuses.
managed_fields: true
define:
  - &map {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
  - &pod {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: app, image: nginx}]}}
steps:
  - content: apply
    body: *map
    each:
      - patch: configmaps/a
      - patch: configmaps/a?force=true
      - patch: configmaps/a?fieldManager=$(repeat 129 m)
      - patch: configmaps/b?fieldManager=m
      - patch: configmaps/a/status?fieldManager=m
      - patch: /api/v1/namespaces/missing/configmaps/a?fieldManager=m
  - patch: configmaps/a?fieldManager=m
    content: apply
    body: *map
    cases:
      no kind: {kind: null}
      no version: {apiVersion: null}
      another kind: {kind: Secret}
      no name: {metadata.name: null}
      another namespace: {metadata.namespace: other}
      a uid for no object: {metadata.uid: 11111111-2222-3333-4444-555555555555}
      managers: {metadata.managedFields=: []}
      invalid: {data: {a b: c}}
      unknown field: {colour: red}
      number for text: {data: {a: 1}}
      list for text: {data: {a: [x, 1.5, {b: null}]}}
      text for a flag: {immutable: "yes"}
      list for a map: {data: [a]}
      text for a list: {metadata.finalizers: a}
      repeated in a set: {metadata.finalizers: [a.io/a, a.io/a]}
      null in a set: {metadata.finalizers=: [null]}
      text for a time: {metadata.creationTimestamp: {a: b}}
      a version for no object: {metadata.resourceVersion: "77777"}
      a stale version: {metadata.resourceVersion: "77777", data.a: b}
      another uid: {metadata.uid: 11111111-2222-3333-4444-555555555555}
      as a Go client writes it: {metadata.creationTimestamp=: null, metadata.managedFields=: null}
  - {patch: "configmaps/a?fieldManager=m&fieldValidation=Ignore", content: apply, body: *map, with: {colour: red}}
  - patch: pods/a?fieldManager=m&dryRun=All
    content: apply
    body: *pod
    only: [message, reason, metadata.managedFields, spec.containers]
    cases:
      text for a number: {spec.containers.0.ports: [{containerPort: "80"}]}
      a defaulted key: {spec.containers.0.ports: [{containerPort: 80}, {containerPort: 80, protocol: UDP}]}
      repeated by its default: {spec.containers.0.ports: [{containerPort: 80}, {containerPort: 80, protocol: TCP}]}
      repeated variable: {spec.containers.0.env: [{name: A}, {name: A, value: b}]}
      text for an item: {spec.containers: [app]}
      null for an item: {spec.containers=: [null]}
      in an atomic list: {spec.tolerations: [{key: a}, {kay: b}]}
      two faults: {spec.containers.0.args: [1, true]}
      no quantity: {spec.containers.0.resources.limits.cpu: lots}
      a quantity as a number: {spec.containers.0.resources.limits.cpu: 0.5}
      markup in a key: {spec.containers.0.volumeMounts: [{name: v, mountPath: "/<a>&\"é"}], spec.volumes: [{name: v, emptyDir: {}}]}
      status on a create: {status.phase: Running}
  - content: apply
    patch: configmaps/a?fieldManager=m
    each:
      - {name: YAML, text: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: &text b\n  c: *text\n"}
      - {name: a YAML boolean, text: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a: yes}\n"}
      - {name: empty, text: ""}
      - {name: a list, text: "[1]"}
      - {name: text, text: x}
      - {name: broken, text: "a: [", mask: ["yaml: (.*)"]}
      - {name: a key twice, text: &twice '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"a":"1","a":"2"}}'}
      - {name: a key twice under Strict, text: *twice, patch: "configmaps/a?fieldManager=m&fieldValidation=Strict"}
      - {name: a key twice under Ignore, text: *twice, patch: "configmaps/a?fieldManager=m&fieldValidation=Ignore"}
