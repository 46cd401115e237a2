# managedFields itself: who is named, what clients may write into it, its times, its order and its cap.
managed_fields: true
define:
  - &map {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
  - &entry {manager: old, operation: Update, apiVersion: v1, time: "2001-01-01T00:00:00Z", fieldsType: FieldsV1, fieldsV1: {f:data: {f:a: {}}}}
steps:
  - post: configmaps?dryRun=All
    body: {metadata: {generateName: a-}, data: {a: b}}
    only: [metadata.managedFields]
    each:
      - {name: by its agent, headers: {User-Agent: my tool/1.0 (linux)}}
      - {name: by a long agent, headers: {User-Agent: $(repeat 200 a)}}
      - {name: by no agent, headers: {User-Agent: /1.0}}
      - {name: by name, post: "configmaps?dryRun=All&fieldManager=named"}
      - {name: nothing to own, body: {metadata: {name: a}}}
      - {name: restored with its managers, with: {metadata.managedFields: [{<<: *entry, fieldsV1: {f:data: {f:gone: {}, f:a: {}}}}]}}
      - {name: not cleared on a create, with: {metadata.managedFields=: [{}]}}
  - {name: a, post: configmaps, body: *map, with: {data: {a: "1", b: "2"}}}
  - {name: sent back unchanged, put: configmaps/a, body: $(a)}
  - {name: sent back with a change, put: "configmaps/a?fieldManager=second", body: $(a), with: {data.b: "3"}}
  - {name: left out, put: configmaps/a, body: *map, with: {data: {a: "1", b: "3"}}}
  - patch: configmaps/a?dryRun=All
    body: {metadata: {managedFields: [*entry]}}
    only: [metadata.managedFields, message, details]
    cases:
      replaced: {}
      no operation: {metadata.managedFields.0.operation: null}
      no version: {metadata.managedFields.0.apiVersion: null}
      another type: {metadata.managedFields.0.fieldsType: FieldsV2}
      no fields: {metadata.managedFields.0.fieldsV1: null}
      no manager and no time: {metadata.managedFields.0: {manager: null, time: null}}
      a step without a prefix: {metadata.managedFields.0.fieldsV1: {data: {}}}
      broken keys: {metadata.managedFields.0.fieldsV1: {"k:{": {}}}
      odd steps: {metadata.managedFields.0.fieldsV1: {x:later: {}, f:list: {"i:01": {}, 'k:{ "b": 1, "a": "x" }': {}, 'v: "a"': {.: {}}}}}
      parts of something atomic: {metadata.managedFields.0.fieldsV1: {f:metadata: {f:ownerReferences: {'k:{"uid":"u"}': {f:name: {}}}}}}
      an unknown version: {metadata.managedFields.0.apiVersion: v9}
      a long name: {metadata.managedFields.0.manager: $(repeat 129 m)}
      a long subresource: {metadata.managedFields.0.subresource: $(repeat 257 s)}
      one identity twice: {metadata.managedFields: [*entry, {<<: *entry, fieldsV1: {f:data: {f:b: {}}}}]}
      a null: {metadata.managedFields=: null}
      an empty list: {metadata.managedFields=: []}
  - {name: by JSON patch, patch: configmaps/a, content: json-patch, body: [{op: replace, path: /metadata/managedFields/0/manager, value: renamed}]}

  - name: old times
    patch: configmaps/a
    body:
      metadata:
        managedFields:
          - {<<: *entry, manager: z}
          - {<<: *entry, manager: y, time: "2002-01-01T00:00:00Z", fieldsV1: {f:data: {f:a: {}, f:b: {}}}}
          - {<<: *entry, manager: x, operation: Apply, time: "2003-01-01T00:00:00Z"}
  - {name: no change keeps the time, patch: "configmaps/a?fieldManager=x", content: apply, body: *map, with: {data.a: "1"}}
  - {name: nor does a change that comes to nothing, patch: "configmaps/a?fieldManager=x", content: apply, body: *map, with: {data.a: "1", metadata.generation: 5}}
  - {name: nor does sharing, patch: "configmaps/a?fieldManager=x", content: apply, body: *map, with: {data: {a: "1", b: "3"}}}
  - {name: nor does a removal, patch: "configmaps/a?fieldManager=y", body: {data: {b: null}}}
  - {name: a change does, patch: "configmaps/a?fieldManager=z", body: {data: {c: "1"}}}

  - {name: cleared, patch: configmaps/a, content: strategic, body: {metadata: {managedFields: [{}]}}}
  - {name: then not tracked, patch: configmaps/a, body: {data: {d: "1"}}}
  - {name: until an apply, patch: "configmaps/a?fieldManager=x", content: apply, body: *map, with: {data.d: "2"}}
  - {patch: "configmaps/a?fieldManager=x&force=true", content: apply, body: *map, with: {data.d: "2"}}

  - {post: "configmaps?fieldManager=m10", body: {metadata: {name: busy}, data: {k10: a}}, only: []}
  - only: []
    each:
      - {patch: "configmaps/busy?fieldManager=m11", body: {data: {k11: a}}}
      - {patch: "configmaps/busy?fieldManager=m12", body: {data: {k12: a}}}
      - {patch: "configmaps/busy?fieldManager=m13", body: {data: {k13: a}}}
      - {patch: "configmaps/busy?fieldManager=m14", body: {data: {k14: a}}}
      - {patch: "configmaps/busy?fieldManager=m15", body: {data: {k15: a}}}
      - {patch: "configmaps/busy?fieldManager=m16", body: {data: {k16: a}}}
      - {patch: "configmaps/busy?fieldManager=m17", body: {data: {k17: a}}}
      - {patch: "configmaps/busy?fieldManager=m18", body: {data: {k18: a}}}
      - {patch: "configmaps/busy?fieldManager=m19", body: {data: {k19: a}}}
  - {name: the eleventh updater, patch: "configmaps/busy?fieldManager=m20", body: {data: {k20: a}}, only: [metadata.managedFields]}
  - {name: the twelfth, patch: "configmaps/busy?fieldManager=m21", body: {data: {k21: a}}, only: [metadata.managedFields]}
