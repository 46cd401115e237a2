# What the server answers before it would dial a node or a Pod. No Pod here has an address, and no Node exists.
steps:
  - post: pods
    body: {metadata: {name: one}, spec: {containers: [{name: app, image: nginx}]}}
    only: []
    cases:
      one: {}
      bound: {metadata.name: bound, spec.nodeName: missing}
      many:
        metadata.name: many
        spec: {initContainers: [{name: setup, image: nginx}], containers: [{name: a, image: nginx}, {name: b, image: nginx}]}
  - each:
      - get: pods/one/log
      - get: pods/one/log/
      - get: pods/one/log/more
      - get: pods/none/log
      - get: pods/bound/log
      - get: pods/many/log
      - get: pods/many/log?container=setup&tailLines=0
      - get: pods/many/log?container=other
      - get: pods/none/log?tailLines=-1&limitBytes=0&sinceSeconds=0&stream=All
      - get: pods/one/log?sinceSeconds=1&sinceTime=2020-01-01T00:00:00Z
      - get: pods/one/log?tailLines=x
      - {get: pods/one/log?sinceTime=x, mask: ['parsing time .x.(.*)']}
      - {get: pods/one/log, accept: text/plain}
      - post: pods/one/log
      - request: HEAD pods/one/log
      - get: pods/one/exec?command=ls&stdout=true
      - post: pods/none/exec
      - post: pods/bound/exec
      - post: pods/many/exec
      - put: pods/one/exec
      - request: OPTIONS pods/one/exec
      - post: pods/one/attach
      - post: pods/many/attach?container=other
      - post: pods/one/portforward?ports=80,81
      - get: pods/one/portforward?ports=x
      - get: pods/one/portforward?ports=70000
      - get: pods/bound/portforward
      - get: pods/one/proxy
      - get: pods/https:one:443/proxy/a/b/
      - request: OPTIONS pods/one/proxy/
      - delete: pods/none:80/proxy/
      - get: pods/ftp:one:21/proxy/
      - get: /api/v1/nodes/missing:10250/proxy/
      - get: /api/v1/nodes/a:b:c:d/proxy/
  - {post: services, body: {metadata: {name: web}, spec: {ports: [{name: http, port: 80}]}}, only: []}
  - each:
      - get: services/web:81/proxy/
      - get: services/none:80/proxy/
      - get: services/a:b:c/proxy/
  - get: services/web:http/proxy/
  - {post: endpoints, body: {metadata: {name: web}}, only: []}
  - get: services/web:80/proxy/
  - get: /api/v1
    only: ["resources.(name=pods/log|pods/exec|pods/attach|pods/portforward|pods/proxy|services/proxy|nodes/proxy)"]
