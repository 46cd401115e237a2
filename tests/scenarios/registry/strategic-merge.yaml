# Lists merge by their keys, and directives say otherwise.
steps:
  - name: web
    post: apps/v1:deployments
    body:
      metadata: {name: web, labels: {a: "1", b: "2"}, finalizers: [x.io/a, x.io/b, x.io/c]}
      spec:
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - name: one
                image: one
                args: [a, b]
                env: [{name: A, value: "1"}, {name: B, value: "2"}, {name: C, value: "3"}]
                ports: [{containerPort: 80, name: http}, {containerPort: 53, protocol: UDP}]
              - {name: two, image: two}
              - {name: three, image: three}
            volumes: [{name: data, emptyDir: {}}, {name: config, configMap: {name: config}}]
            tolerations: [{key: a, operator: Exists}]

  - patch: apps/v1:deployments/web?dryRun=All
    content: strategic
    only: [message, reason, details, metadata.labels, metadata.annotations, metadata.finalizers]
    cases:
      maps merge: {metadata=: {labels: {a: null, c: "3"}}}
      null within a new map: {metadata=: {annotations: {a: b, c: null}}}
      replace a map: {metadata.labels: {$patch: replace, c: "3"}}
      delete a map: {metadata.labels: {$patch: delete}}
      replace a missing map: {metadata.annotations: {$patch: replace, c: "3"}}
      delete a missing map: {metadata.annotations: {$patch: delete}}
      merge directive on a map: {metadata.labels: {$patch: merge, c: "3"}}
      unknown directive on a map: {metadata.labels: {$patch: shuffle}}
      strings merge as a set: {metadata.finalizers: [x.io/d, x.io/b]}
      repeated strings: {metadata.finalizers: [x.io/d, x.io/d]}
      an empty list changes nothing: {metadata.finalizers: []}
      null removes a list: {metadata.finalizers=: null}
      delete strings: {metadata: {$deleteFromPrimitiveList/finalizers: [x.io/a, x.io/z]}}
      delete and add strings: {metadata: {$deleteFromPrimitiveList/finalizers: [x.io/a], finalizers: [x.io/d]}}
      order strings: {metadata: {$setElementOrder/finalizers: [x.io/c, x.io/b, x.io/a]}}
      order some strings: {metadata: {$setElementOrder/finalizers: [x.io/d, x.io/c, x.io/a], finalizers: [x.io/d]}}
      order without a field: {metadata: {$setElementOrder: [x.io/a]}}
      deletion without a field: {metadata: {$deleteFromPrimitiveList: [x.io/a]}}

  - patch: apps/v1:deployments/web?dryRun=All
    content: strategic
    only: [message, reason, details, spec.template.spec.containers.*.name, spec.template.spec.containers.*.image]
    cases:
      change an element: {spec.template.spec.containers: [{name: two, image: new}]}
      add an element: {spec.template.spec.containers: [{name: four, image: four}]}
      add after a named one: {spec.template.spec.containers: [{name: two}, {name: four, image: four}]}
      reorder by naming: {spec.template.spec.containers: [{name: three}, {name: one}]}
      name one twice: {spec.template.spec.containers: [{name: two, image: first}, {name: two, image: second}]}
      delete an element: {spec.template.spec.containers: [{name: two, $patch: delete}]}
      delete a missing element: {spec.template.spec.containers: [{name: four, $patch: delete}]}
      delete and add again: {spec.template.spec.containers: [{name: two, $patch: delete}, {name: two, image: new}]}
      delete without a key: {spec.template.spec.containers: [{$patch: delete}]}
      replace the list: {spec.template.spec.containers: [{name: four, image: four}, {$patch: replace}]}
      replace it with nothing: {spec.template.spec.containers: [{$patch: replace}]}
      merge directive in a list: {spec.template.spec.containers: [{$patch: merge}]}
      unknown directive in a list: {spec.template.spec.containers: [{name: two, $patch: shuffle}]}
      no merge key: {spec.template.spec.containers: [{image: new}]}
      order: {spec.template.spec: {$setElementOrder/containers: [{name: three}, {name: two}, {name: one}]}}
      order some: {spec.template.spec: {$setElementOrder/containers: [{name: three}, {name: one}]}}
      order, add and delete:
        spec.template.spec:
          $setElementOrder/containers: [{name: three}, {name: four}, {name: one}]
          containers: [{name: four, image: four}, {name: two, $patch: delete}]
      order that leaves out a patched element:
        spec.template.spec: {$setElementOrder/containers: [{name: one}], containers: [{name: two, image: new}]}
      order against the patch's own:
        spec.template.spec:
          $setElementOrder/containers: [{name: two}, {name: one}]
          containers: [{name: one, image: new}, {name: two, image: new}]

  - patch: apps/v1:deployments/web?dryRun=All
    content: strategic
    with: {spec.template.spec.containers.0.name: one}
    only: [message, reason, details, spec.template.spec.containers.0]
    cases:
      nested lists merge: {spec.template.spec.containers.0.env: [{name: B, value: null}, {name: D, value: "4"}]}
      numbers as keys: {spec.template.spec.containers.0.ports: [{containerPort: 53, name: dns}, {containerPort: 80, $patch: delete}]}
      a list without a key is replaced: {spec.template.spec.containers.0.args: [c]}
      delete from such a list: {spec.template.spec.containers.0: {$deleteFromPrimitiveList/args: [a]}}
      a directive in a list that is new: {spec.template.spec.containers.0.volumeMounts: [{mountPath: /a, $patch: delete}]}

  - patch: apps/v1:deployments/web?dryRun=All
    content: strategic
    only: [message, reason, details, spec.strategy, spec.template.spec.volumes, spec.template.spec.tolerations]
    cases:
      objects without a key are replaced: {spec.template.spec.tolerations: [{key: b, operator: Exists}]}
      a union keeps its old member: {spec.strategy.type: Recreate}
      retain keys: {spec.strategy: {$retainKeys: [type], type: Recreate}}
      retain keys in an element:
        spec.template.spec.volumes: [{name: data, $retainKeys: [name, hostPath], hostPath: {path: /data}}]
      retain keys that leave out a patched one: {spec.strategy: {$retainKeys: [rollingUpdate], type: Recreate}}
      retain keys that are no list: {spec.strategy: {$retainKeys: type}}

  - patch: apps/v1:deployments/web?dryRun=All
    content: strategic
    ignore: [message, details.causes.*.message]
    each:
      - {name: a list, body: []}
      - {name: cut short, text: "{"}
      - {name: a wrong type, body: {spec: {replicas: two}}}
      - {name: a map for a list, body: {spec: {template: {spec: {containers: {name: one}}}}}}
      - {name: strings for objects, body: {spec: {template: {spec: {containers: [one]}}}}}
      - {name: an order that is no list, body: {metadata: {$setElementOrder/finalizers: x.io/a}}}
      - {name: a list of lists, body: {metadata: {finalizers: [[x.io/a]]}}}
  - patch: apps/v1:deployments/web
    content: strategic
    only: [message, reason, metadata, spec.replicas]
    each:
      - {name: nothing, body: {}}
      - {name: delete the root, body: {$patch: delete}}
      - {name: stored, body: {spec: {replicas: 2}}}
      - {name: stale, body: {metadata: {resourceVersion: $(web.rv)}, spec: {replicas: 3}}}
      - {patch: apps/v1:deployments/missing, body: {}}
