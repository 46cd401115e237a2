# Without nodes, Pods end only when a step says so. One that failed long ago is replaced at once.
controllers: true
define:
  - &job {metadata: {name: each}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: perl}]}}}}
  - &failure {status: {phase: Failed, containerStatuses: [{name: app, state: {terminated: {exitCode: 1, finishedAt: "2020-01-01T00:00:00Z"}}}]}}
  - &next {wait: "pods?fieldSelector=status.phase=Pending", until: {items.0.status.phase: Pending}, only: [items.*.metadata.annotations]}
  - &events {only: ["*.object.type", "*.object.reason", "*.object.message"], mask: ['yearly-(\d{8})']}
steps:
  - post: batch/v1:jobs
    body: *job
    with: {spec: {completionMode: Indexed, completions: 1, backoffLimitPerIndex: 1, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}}
    only: []
  - {<<: *next, name: first}
  - {patch: pods/$(first.items.0.name)/status, body: *failure, with: {status.conditions: [{type: DisruptionTarget, status: "True"}]}, only: []}
  - {<<: *next, name: second}
  - {patch: pods/$(second.items.0.name)/status, body: *failure, only: []}
  - {<<: *next, name: third}
  - {patch: pods/$(third.items.0.name)/status, body: *failure, only: []}
  - {wait: batch/v1:jobs/each, until: {status.conditions.(type=Failed).status: "True"}, only: [status]}

  - {post: batch/v1:jobs, body: *job, with: {metadata.name: plain}, only: []}
  - {<<: *next, name: fourth}
  - {patch: pods/$(fourth.items.0.name)/status, body: *failure, only: []}
  - {<<: *next, name: fifth}
  - {patch: pods/$(fifth.items.0.name)/status, body: {status: {phase: Succeeded}}, only: []}
  - {wait: batch/v1:jobs/plain, until: {status.conditions.(type=Complete).status: "True"}, only: [status]}

  - {post: batch/v1:jobs, body: *job, with: {metadata.name: restarts, spec.backoffLimit: 2, spec.template.spec.restartPolicy: OnFailure}, only: []}
  - {<<: *next, name: sixth}
  - {patch: pods/$(sixth.items.0.name)/status, body: {status: {phase: Running, containerStatuses: [{name: app, restartCount: 2}]}}, only: []}
  - {wait: batch/v1:jobs/restarts, until: {status.conditions.(type=Failed).status: "True"}, only: [status]}

  # A run that is still going when the next is due.
  - {name: running, post: batch/v1:jobs, body: *job, with: {metadata.name: running}, only: []}
  - {post: batch/v1:cronjobs, body: {metadata: {name: yearly}, spec: {schedule: "@yearly", concurrencyPolicy: Forbid, jobTemplate: *job}}, only: []}
  - {name: events, watch: "events?fieldSelector=involvedObject.name=yearly"}
  - patch: batch/v1:cronjobs/yearly/status
    body: {status: {lastScheduleTime: "2020-01-01T00:00:00Z", active: [{name: running, namespace: $(ns), uid: $(running.uid)}]}}
    only: []
  - {<<: *events, next: events}
  - {patch: batch/v1:cronjobs/yearly, body: {spec: {concurrencyPolicy: Replace}}, only: []}
  - {wait: batch/v1:jobs/running, until: gone}
  - {wait: "batch/v1:jobs?", until: {items.3.ownerReferences.0.name: yearly}, only: [items.*.metadata.name], mask: ['yearly-(\d{8})']}
