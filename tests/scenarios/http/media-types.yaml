# Content-Type and Accept.
steps:
  - post: configmaps?dryRun=All
    body: {metadata: {name: a}}
    each:
      - {name: none, content: none}
      - {name: with a charset, content: application/json; charset=utf-8}
      - {name: upper case, content: Application/JSON}
      - {name: JSON as YAML, content: application/yaml}
      - {name: text, content: text/plain}
      - {name: a form, content: application/x-www-form-urlencoded}
      - {name: a patch, content: merge}
      - {name: CBOR, content: application/cbor}
      - {name: malformed, content: application/}
  - {name: an answer that cannot be given, post: configmaps, body: {metadata: {name: a}}, accept: text/html}
  - {name: a, post: configmaps, body: {metadata: {name: a}}}
  - {put: configmaps/a, body: $(a), content: text/plain}
  - patch: configmaps/a
    body: {}
    each:
      - {name: none, content: none}
      - {name: plain JSON, content: json}
      - {name: plain YAML, content: yaml}
      - {name: with a charset, content: application/merge-patch+json; charset=utf-8}
  - get: configmaps/a
    only: [kind, message, reason]
    each:
      - {name: anything, accept: "*/*"}
      - {name: any application, accept: application/*}
      - {name: HTML, accept: text/html}
      - {name: CBOR, accept: application/cbor}
      - {name: malformed, accept: json}
      - {name: the first that is known, accept: "text/html, application/yaml, application/json"}
      - {name: by quality, accept: "application/json;q=0.5, application/yaml;q=0.9"}
      - {name: specific before general, accept: "*/*, application/yaml"}
      - {name: a browser, accept: "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
      - {name: an unknown parameter, accept: application/json;charset=utf-8}
      - {name: an unknown form, accept: application/json;as=Thing;g=meta.k8s.io;v=v1}
      - {name: an unknown form or JSON, accept: "application/json;as=Thing;g=meta.k8s.io;v=v1,application/json"}
      - {name: a table without a version, accept: application/json;as=Table}
      - {name: a table of an unknown version, accept: application/json;as=Table;g=meta.k8s.io;v=v2}
  - {get: configmaps/missing, accept: text/html}
  - {watch: configmaps, accept: text/html}
  - {watch: configmaps, accept: application/json;stream=watch, count: 1}
