# A quota's usage is counted when it is made, and follows what goes.
controllers: true
define:
  - &pod
    spec: {schedulerName: none, containers: [{name: app, image: nginx, resources: {requests: {cpu: 300m, memory: 1Gi}}}]}
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}, only: []}
  - {post: pods, body: *pod, with: {metadata.name: a}, only: []}
  - {post: secrets, body: {metadata: {name: a}}, only: []}
  - post: resourcequotas
    only: []
    body:
      metadata: {name: all}
      spec: {hard: {pods: 2, count/pods: 5, cpu: 1, requests.memory: 4Gi, secrets: 3, services: 1, resourcequotas: 3, count/widgets.example.com: 1, example.com/other: 1}}
  - {wait: resourcequotas/all, until: {status.used.pods: "1", status.used.secrets: "1", status.used.resourcequotas: "1"}, only: [status]}
  - {post: resourcequotas, body: {metadata: {name: idle}, spec: {hard: {pods: 1}, scopes: [BestEffort]}}, only: []}
  - {wait: resourcequotas/idle, until: {status.used.pods: "0"}, only: [status]}
  - post: pods
    body: *pod
    only: [kind, message]
    cases: {second: {metadata.name: b}, third: {metadata.name: c}}
  - {patch: pods/a/status, body: {status: {phase: Succeeded}}, only: []}
  - {delete: secrets/a, only: []}
  - {wait: resourcequotas/all, until: {status.used.pods: "1", status.used.secrets: "0", status.used.resourcequotas: "2"}, only: [status]}
  - {patch: resourcequotas/all, body: {spec: {hard: {cpu: null, pods: 3, count/jobs.missing.example.com: 1, requests.storage: 1Gi}}}, only: []}
  - {delete: pods/b, only: []}
  - {wait: resourcequotas/all, until: {status.hard.pods: "3", status.used.pods: "0"}, only: [status]}
