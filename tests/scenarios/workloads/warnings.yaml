# What the controllers warn of, or leave out, when objects are not as they expect. No Pod here has a kubelet.
controllers: true
define:
  - &job {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: perl}]}}}}
  - &event {count: 1, only: ["*.object.type", "*.object.message", "*.object.source"]}
  - &resources {requests: {cpu: 300m}, limits: {cpu: 600m}}
  - &container {name: app, image: nginx, imageID: "", ready: true, restartCount: 0, resources: *resources}
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}, only: []}
  - {name: cron, post: batch/v1:cronjobs, body: {metadata: {name: monthly}, spec: {schedule: "@monthly", jobTemplate: *job}}, only: []}
  - post: batch/v1:jobs
    body: *job
    with:
      metadata: {name: by-hand, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: monthly, uid: $(cron.uid), controller: true}]}
    only: []
  - {watch: "events?fieldSelector=reason=UnexpectedJob", <<: *event}
  - {patch: batch/v1:cronjobs/monthly/status, body: {status: {lastScheduleTime: "2001-01-01T00:00:00Z"}}, only: []}
  - {watch: "events?fieldSelector=reason=TooManyMissedTimes", <<: *event}

  # A Pod whose node does not exist is in Endpoints, and in no slice until the node appears.
  - {post: services, body: {metadata: {name: web, labels: {tier: front}}, spec: {selector: {app: web}, ports: [{port: 80}]}}, only: []}
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=front, until: {addressType: IPv4}, only: []}
  - post: pods
    body: {metadata: {name: web, labels: {app: web}}, spec: {nodeName: late, containers: [{name: app, image: nginx, resources: *resources}]}}
    only: []
  - patch: pods/web/status
    body: {status: {phase: Running, podIP: 192.0.2.1, podIPs: [{ip: 192.0.2.1}], conditions: [{type: Ready, status: "True"}], containerStatuses: [*container]}}
    only: []
  - {wait: endpoints/web, until: {subsets.0.addresses.0.ip: 192.0.2.1}, only: []}
  - {get: discovery.k8s.io/v1:endpointslices?labelSelector=tier=front, only: [items.*.endpoints]}
  - {post: /api/v1/nodes, body: {metadata: {name: late}}, only: []}
  - {wait: discovery.k8s.io/v1:endpointslices?labelSelector=tier=front, until: {endpoints.0.nodeName: late}, only: [endpoints.*.addresses]}

  # A Pod that shrinks is charged for what it holds.
  - {patch: pods/web/resize, content: strategic, body: {spec: {containers: [{name: app, resources: {requests: {cpu: 100m}, limits: {cpu: 700m}}}]}}, only: []}
  - {post: resourcequotas, body: {metadata: {name: cpu}, spec: {hard: {requests.cpu: 1, limits.cpu: 2}, scopes: [NotBestEffort]}}, only: []}
  - {wait: resourcequotas/cpu, until: {status.hard.(limits.cpu): "2"}, only: [status]}
