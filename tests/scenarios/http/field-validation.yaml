# Unknown and repeated fields are ignored, warned of or refused, as the client asks.
define:
  - &unknown {metadata: {name: a, extra: 1}, more: {deep: true}, data: {key: one}}
  - &repeated '{"metadata": {"name": "x", "name": "a"}, "data": {"key": "one", "key": "two"}}'
  - &repeated-yaml "metadata:\n  name: a\ndata:\n  key: one\n  key: two\n"
steps:
  - body: *unknown
    each: &levels
      - post: configmaps?dryRun=All
      - post: configmaps?dryRun=All&fieldValidation=Ignore
      - post: configmaps?dryRun=All&fieldValidation=Warn
      - post: configmaps?dryRun=All&fieldValidation=Strict
  - {text: *repeated, each: *levels}
  - {text: *repeated-yaml, content: yaml, each: *levels}
  - {post: configmaps?fieldValidation=strict, body: *unknown}
  - post: configmaps?dryRun=All
    each:
      - {name: in the order sent, text: '{"z": 1, "metadata": {"y": 1, "name": "a"}, "a": 1}'}
      - {name: names are case-sensitive, body: {metadata: {name: a}, Data: {key: one}}}
      - {name: a warning beside a refusal, body: {metadata: {name: A}, extra: 1}}
      - {name: an unknown null, body: {metadata: {name: a}, extra: null}}
      - {name: quotes in a warning, body: {metadata: {name: a}, "a\"b\\c\né": 1}}
      - {name: repeated objects merge, text: '{"metadata": {"name": "a"}, "metadata": {"labels": {"a": "b"}}}'}
  - body:
      metadata: {name: web}
      spec: {containers: [{name: one, image: nginx}, {name: two, image: nginx, ports: [{containerPort: 80, port: 80}]}]}
    only: [kind, message]
    each: [{post: pods?dryRun=All}, {post: pods?fieldValidation=Strict}]

  - {name: a, post: configmaps?fieldValidation=Strict, body: {metadata: {name: a}}}
  - body: *unknown
    each:
      - put: configmaps/a?fieldValidation=Strict
      - put: configmaps/a
      - put: configmaps/a?fieldValidation=Loose
  - patch: configmaps/a
    body: {extra: 1}
    each:
      - {name: merge}
      - {name: strategic, content: strategic}
      - {name: repeated, text: '{"data": {"key": "one", "key": "two"}}'}
      - {name: repeated and strategic, content: strategic, text: '{"data": {"key": "one", "key": "two"}}'}
      - {name: in an operation, content: json-patch, text: '[{"op": "test", "op": "test", "path": "/kind", "value": "ConfigMap", "extra": 1}]'}
      - {patch: configmaps/a?fieldValidation=Ignore}
      - {patch: configmaps/a?fieldValidation=Loose}
  - patch: configmaps/a?fieldValidation=Strict
    # The message quotes the whole patched object.
    mask: ['Invalid value: (.*): strict decoding']
    each:
      - {name: merge, body: {extra: 1}}
      - {name: strategic, content: strategic, body: {extra: 1}}
      - {name: JSON patch, content: json-patch, body: [{op: add, path: /extra, value: 1}]}
  - get: configmaps
