# Bad credentials are refused everywhere. None at all may read only health and version.
steps:
  - auth: Bearer wrong
    each:
      - get: configmaps
      - get: /api
      - get: /healthz
      - get: /nowhere
      - {post: configmaps, body: {metadata: {name: a}}}
      - {get: configmaps, accept: yaml}
      - {get: configmaps, accept: text/html}
  - auth: none
    each:
      - get: configmaps
      - get: configmaps/a
      - get: configmaps?fieldSelector=metadata.name=a
      - watch: configmaps
      - {post: configmaps, body: {metadata: {name: a}}}
      - {put: pods/a/status, body: {}}
      - {patch: apps/v1:deployments/a, body: {}}
      - delete: configmaps/a
      - delete: configmaps
      - get: /api/v1/nodes
      - get: /api/v1/namespaces/default
      - get: /apis/example.com/v1/things
      - get: /
      - get: /api
      - get: /apis/apps/v1
      - get: /openapi/v3
      - get: /healthz
      - get: /livez
      - get: /readyz
      - get: /readyz/ping
      - {post: /healthz, body: {}}
      - {get: /version, only: [major, minor]}
  - get: configmaps
    each:
      - {name: another scheme, auth: Basic YWRtaW46YWRtaW4=}
      - {name: no token, auth: Bearer}
      - {name: nothing was stored}
