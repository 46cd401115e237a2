controllers: true
nodes: 1
define:
  - &job {metadata: {name: pi}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: perl}]}}}}
  # A Pod's name ends in chance.
  - &names ['(?:pod: |/)\w+-(\w{5})\b']
  - &events {only: ["*.object.type", "*.object.reason", "*.object.message", "*.object.source"], mask: *names}
  - &complete {until: {status.conditions.(type=Complete).status: "True"}, only: [status], mask: *names}
  - &failed {until: {status.conditions.(type=Failed).status: "True"}, only: [status], mask: *names}
steps:
  - {name: events, watch: "events?fieldSelector=involvedObject.name=pi"}
  - post: batch/v1:jobs
    body: *job
    only: [metadata.uid]
    cases:
      pi: {spec: {completions: 3, parallelism: 2}}
      queue: {metadata.name: queue, spec.parallelism: 2}
      indexed: {metadata.name: indexed, spec: {completionMode: Indexed, completions: 4, parallelism: 2}}
      broken: {metadata.name: broken, spec.backoffLimit: 0, spec.template.spec.containers.0.image: failing}
      fatal: {metadata.name: fatal, spec.template.spec.containers.0.image: failing, spec.podFailurePolicy.rules: [{action: Ignore, onExitCodes: {operator: In, values: [2]}}, {action: FailJob, onExitCodes: {operator: NotIn, values: [2]}}]}
      each: {metadata.name: each, spec: {completionMode: Indexed, completions: 3, backoffLimitPerIndex: 0}, spec.template.spec.containers.0.image: failing}
      most: {metadata.name: most, spec: {completionMode: Indexed, completions: 3, backoffLimitPerIndex: 0, maxFailedIndexes: 2}, spec.template.spec.containers.0.image: failing}
      enough: {metadata.name: enough, spec: {completionMode: Indexed, completions: 5, successPolicy: {rules: [{succeededIndexes: "0,1"}]}}}
      late: {metadata.name: late, spec.activeDeadlineSeconds: 2, spec.template.spec.containers.0.image: endless}
      held: {metadata.name: held, spec: {suspend: true, parallelism: 2}, spec.template.spec.containers.0.image: endless}
      brief: {metadata.name: brief, spec.ttlSecondsAfterFinished: 0}
      foreign: {metadata.name: foreign, spec.managedBy: example.com/other}
  - {<<: *events, next: events, count: 4}
  - {<<: *complete, each: [{wait: batch/v1:jobs/pi}, {wait: batch/v1:jobs/queue}, {wait: batch/v1:jobs/indexed}, {wait: batch/v1:jobs/enough}]}
  - {<<: *failed, each: [{wait: batch/v1:jobs/broken}, {wait: batch/v1:jobs/fatal}, {wait: batch/v1:jobs/each}, {wait: batch/v1:jobs/most}, {wait: batch/v1:jobs/late}]}
  - get: "pods?labelSelector=job-name+in+(each,indexed),batch.kubernetes.io/job-completion-index=1"
    only: [items.*.metadata.labels, items.*.metadata.annotations, items.*.metadata.finalizers, items.*.metadata.generateName, items.*.spec.hostname, items.*.spec.containers.*.env]
  - {wait: batch/v1:jobs/brief, until: gone}
  - {get: batch/v1:jobs/foreign, only: [status]}

  - {wait: batch/v1:jobs/held, until: {status.conditions.0.status: "True"}, only: [status]}
  - {patch: batch/v1:jobs/held, body: {spec: {suspend: false}}, only: []}
  - {wait: batch/v1:jobs/held, until: {status.ready: 2}, only: [status]}
  - {get: "pods?labelSelector=job-name=held", only: [items.*.metadata.finalizers]}
  - {patch: batch/v1:jobs/held, body: {spec: {parallelism: 1}}, only: []}
  - {wait: batch/v1:jobs/held, until: {status.active: 1, status.terminating: 0}, only: [status]}
  - {delete: "batch/v1:jobs/held?propagationPolicy=Background", only: []}
  - {wait: "pods?labelSelector=job-name=held", until: {items.0: null}, only: []}

  # A CronJob that has missed some new years makes up for the last.
  - post: batch/v1:cronjobs
    body: {metadata: {name: yearly}, spec: {schedule: "@yearly", timeZone: Asia/Kolkata, jobTemplate: *job}}
    with: {spec.jobTemplate.metadata=: {labels: {a: b}}}
    only: []
  - {name: runs, watch: "events?fieldSelector=involvedObject.name=yearly"}
  - {patch: batch/v1:cronjobs/yearly/status, body: {status: {lastScheduleTime: "2020-01-01T00:00:00Z"}}, only: []}
  - {<<: *events, next: runs, count: 2, mask: ['yearly-(\d{8})']}
  - {wait: batch/v1:cronjobs/yearly, until: {status.active: null}, only: [status], mask: ['^(.*)-12-31T18:30:00Z$']}
  - {get: "batch/v1:jobs?labelSelector=a=b", only: [items.*.metadata.annotations, items.*.metadata.ownerReferences], mask: ['^(\d{4})-01-01']}
  - {patch: batch/v1:cronjobs/yearly, body: {spec: {successfulJobsHistoryLimit: 0}}, only: []}
  - {<<: *events, next: runs, mask: ['yearly-(\d{8})']}
