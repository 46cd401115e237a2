steps:
  - name: a
    post: configmaps
    content: yaml
    text: |
      # A comment.
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: a
        labels: &labels {tier: web}
        annotations:
          <<: *labels
          more: "yes"
      immutable: no
      data:
        literal: |
          one
          two
        folded: >-
          one
          two
        date: 2001-02-03
        version: 1.2.3
        1: a number as key
        true: a boolean as key
        quoted: "0755"
        nothing:
  - accept: yaml
    each:
      - get: configmaps/a
      - get: configmaps
      - get: configmaps/missing
      - {put: configmaps/a, content: yaml, body: $(a), with: {data=: {key: "null", other: "1e3", third: "on"}}}
      - {patch: configmaps/a, body: {data: {key: "a: b # c"}}}
      - {get: /apis/apps}
  - {get: configmaps, accept: application/yaml;as=Table;g=meta.k8s.io;v=v1}
  - {get: configmaps/a, accept: application/yaml;as=PartialObjectMetadata;g=meta.k8s.io;v=v1}
  - {watch: configmaps?timeoutSeconds=1, accept: yaml}
  - post: pods?dryRun=All
    content: yaml
    only: [spec.volumes, spec.priority, spec.hostNetwork, spec.activeDeadlineSeconds, spec.containers.0.resources]
    text: |
      metadata: {name: numbers}
      spec:
        hostNetwork: on
        activeDeadlineSeconds: 1e3
        containers: [{name: app, image: nginx, resources: {limits: {cpu: 0.5, memory: 1_000}}}]
        volumes:
          - {name: octal, secret: {secretName: s, defaultMode: 0644}}
          - {name: hex, secret: {secretName: s, defaultMode: 0x1a4}}
  - post: configmaps?dryRun=All
    content: yaml
    each:
      - {name: only the first document, text: "---\nmetadata: {name: first}\n---\nmetadata: {name: second}\n"}
      - {name: empty, text: ""}
      - {name: an unknown field, text: "metadata: {name: b}\nextra: 1\n"}
  - post: configmaps?dryRun=All
    content: yaml
    ignore: [message]
    each:
      - {name: yes is a boolean, text: "metadata: {name: b}\ndata: {key: yes}\n"}
      - {name: a tab, text: "metadata:\n\tname: b\n"}
      - {name: cut short, text: "metadata: {name: b"}
      - {name: an unknown alias, text: "metadata: *missing"}
      - {name: a list, text: "- a"}
      - {name: a scalar, text: a}
      - name: aliases that multiply
        text: |
          metadata: {name: b}
          a: &a [x, x, x, x, x, x, x, x, x, x]
          b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
          c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
          d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
          e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d]
          f: &f [*e, *e, *e, *e, *e, *e, *e, *e, *e, *e]
          g: &g [*f, *f, *f, *f, *f, *f, *f, *f, *f, *f]
          h: &h [*g, *g, *g, *g, *g, *g, *g, *g, *g, *g]
