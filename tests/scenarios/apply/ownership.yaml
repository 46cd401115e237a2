# Conflicts, force, shared fields and the removal of dropped ones.
managed_fields: true
define:
  - &map {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
steps:
  - {name: changes, watch: configmaps}
  - content: apply
    body: *map
    each:
      - {name: dry run of a create, patch: "configmaps/a?fieldManager=one&dryRun=All", with: {data: {a: "1"}}}
      - {name: create, patch: "configmaps/a?fieldManager=one", with: {data: {a: "1", b: "2"}, metadata.labels.app: x}}
      - {name: no change, patch: "configmaps/a?fieldManager=one", with: {data: {a: "1", b: "2"}, metadata.labels.app: x}}
      - {name: one conflict, patch: "configmaps/a?fieldManager=two", with: {data: {a: "9"}}}
      - {name: three conflicts, patch: "configmaps/a?fieldManager=two&force=false", with: {data: {a: "9", b: "9"}, metadata.labels.app: y}}
      - {name: shared, patch: "configmaps/a?fieldManager=two", with: {data: {a: "1"}}}
      - {name: a shared field conflicts, patch: "configmaps/a?fieldManager=one", with: {data: {a: "5", b: "2"}}}
      - {name: with both owners, patch: "configmaps/a?fieldManager=three", with: {data: {a: "5", b: "5"}}, unordered: [details.causes]}
      - {name: dry run of force, patch: "configmaps/a?fieldManager=three&force=true&dryRun=All", with: {data: {a: "5"}}}
      - {name: a shared field outlives one owner, patch: "configmaps/a?fieldManager=one", with: {data: {b: "2"}}}
      - {name: force, patch: "configmaps/a?fieldManager=three&force=true", with: {data: {b: "3", c: "3"}}}
      - {name: nothing is wanted, patch: "configmaps/a?fieldManager=three"}
      - {name: a null map, patch: "configmaps/a?fieldManager=three", with: {data=: null}}
      - {name: an empty map, patch: "configmaps/a?fieldManager=three", with: {metadata.labels=: {}}}
  - {next: changes, count: 7, only: ["*.type", "*.object.data", "*.object.metadata.resourceVersion"]}
  - {name: an update takes a field, patch: "configmaps/a?fieldManager=editor", body: {data: {a: edited, e: new}}}
  - {name: a conflict with an update, patch: "configmaps/a?fieldManager=two", content: apply, body: *map, with: {data.a: "1"}}
  - {name: its manager conflicts with itself, patch: "configmaps/a?fieldManager=editor", content: apply, body: *map, with: {data.e: "1"}}
  - {name: a removal is owned by nobody, patch: "configmaps/a?fieldManager=cleaner", body: {data: {e: null}}}

  # A finalizer that is dropped from the configuration lets a deleted object go.
  - {patch: "configmaps/held?fieldManager=one", content: apply, body: *map, with: {metadata: {name: held, finalizers: [a.io/a, a.io/b]}}}
  - {patch: "configmaps/held?fieldManager=two", content: apply, body: *map, with: {metadata: {name: held, finalizers: [a.io/c, a.io/b]}}}
  - {delete: configmaps/held}
  - {patch: "configmaps/held?fieldManager=one", content: apply, body: *map, with: {metadata.name: held}}
  - {patch: "configmaps/held?fieldManager=two", content: apply, body: *map, with: {metadata.name: held}}
  - {get: configmaps/held}

  - name: a field that is not stored as it was sent
    patch: secrets/a?fieldManager=one
    content: apply
    body: {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {key: value}}
  - {patch: "secrets/a?fieldManager=one", content: apply, body: {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {key: value}}}
  - {patch: "secrets/a?fieldManager=one", content: apply, body: {apiVersion: v1, kind: Secret, metadata: {name: a}}}
  - {post: secrets, body: {metadata: {name: b}, stringData: {key: value}}}
  - {get: secrets/b, accept: metadata}
