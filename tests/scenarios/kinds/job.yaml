define:
  - &template {metadata: {labels: {app: pi}}, spec: {restartPolicy: Never, containers: [{name: app, image: perl}]}}
  - &job {metadata: {name: pi}, spec: {template: *template}}
  - &verdict [message, details, metadata.generation, status]
  - &done [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
steps:
  - post: batch/v1:jobs?dryRun=All
    body: *job
    ignore: [spec.template.spec]
    cases:
      own labels: {metadata.labels: {a: b}, spec.parallelism: 3}
      no labels: {spec.template.metadata: null, spec.completions: 3}
      manual: {spec: {manualSelector: true, selector: {matchLabels: {app: pi}}}}
      per index: {spec: {completionMode: Indexed, completions: 2, backoffLimitPerIndex: 1, podFailurePolicy: {rules: [{action: FailIndex, onPodConditions: [{type: A}]}]}}}
  - post: batch/v1:jobs?dryRun=All
    body: *job
    only: *verdict
    cases:
      no spec: {spec: null}
      long name: {metadata.name: $(repeat 64 a)}
      dotted name: {metadata.name: a.b}
      dotted and indexed: {metadata.name: a.b, spec: {completionMode: Indexed, completions: 11}}
      own selector: {spec.selector.matchLabels.app: pi}
      taken labels: {spec.template.metadata.labels: {job-name: other, batch.kubernetes.io/controller-uid: mine}}
      manual without selector: {spec.manualSelector: true}
      negative: {spec: {parallelism: -1, completions: -1, activeDeadlineSeconds: -1, backoffLimit: -1, ttlSecondsAfterFinished: -1, backoffLimitPerIndex: -1, maxFailedIndexes: -1}}
      manager without domain: {spec.managedBy: $(repeat 64 a)}
      bad manager: {spec.managedBy: "A_/b c"}
      empty manager: {spec.managedBy: ""}
      unknown mode: {spec: {completionMode: Some, maxFailedIndexes: 1, podReplacementPolicy: Never}}
      indexed without completions: {spec: {completionMode: Indexed, parallelism: 100001}}
      huge: {spec: {completionMode: Indexed, completions: 100001, parallelism: 10001, backoffLimitPerIndex: 1, maxFailedIndexes: 100002}}
      huge without limit: {spec: {completionMode: Indexed, completions: 100001, backoffLimitPerIndex: 1}}
      huge and warned: {spec: {completionMode: Indexed, completions: 100001, parallelism: 10001}}
      unknown restart: {spec.template.spec.restartPolicy: Sometimes}
      failure policy:
        spec.template.spec.restartPolicy: OnFailure
        spec.podReplacementPolicy: TerminatingOrFailed
        spec.podFailurePolicy.rules:
          - {action: "", onPodConditions: [{type: "a b", status: Maybe}]}
          - {action: FailIndex}
          - {action: Skip, onExitCodes: {operator: In, containerName: other, values: [3, 0, 3]}, onPodConditions: [{type: A}]}
          - {action: Count, onExitCodes: {operator: Near, values: []}}
          - {action: Ignore, onExitCodes: {operator: ""}}
      success policy without indexes: {spec.successPolicy.rules: [{succeededCount: 1}]}
      empty success policy: {spec: {completionMode: Indexed, completions: 5}, spec.successPolicy=: {}}
      success policy:
        spec: {completionMode: Indexed, completions: 5}
        spec.successPolicy.rules:
          - {}
          - {succeededIndexes: "0-1,3", succeededCount: 6}
          - {succeededIndexes: "1-2-3", succeededCount: -1}
          - {succeededIndexes: "a"}
          - {succeededIndexes: "1-5"}
          - {succeededIndexes: "2-2"}
          - {succeededIndexes: "0-2,1"}
  - {name: pi, post: batch/v1:jobs, body: *job}
  - put: batch/v1:jobs/pi?dryRun=All
    body: $(pi)
    only: *verdict
    cases:
      parallelism: {spec: {parallelism: 2, suspend: true}, status.active: 1}
      completions: {spec: {completions: 2, managedBy: a.b/c}}
      template: {spec.template.spec.nodeSelector: {a: b}}
      selector: {spec.selector.matchLabels.app: pi}
      mode: {spec: {completionMode: Indexed, backoffLimitPerIndex: 1, successPolicy: {rules: [{succeededCount: 1}]}}}
      policy: {spec: {podReplacementPolicy: Failed, podFailurePolicy: {rules: [{action: Count, onExitCodes: {operator: In, values: [1]}}]}}}
  - name: indexed
    post: batch/v1:jobs
    body: *job
    with: {metadata.name: indexed, spec: {suspend: true, completionMode: Indexed, completions: 5, backoffLimitPerIndex: 1}}
    only: []
  - put: batch/v1:jobs/indexed?dryRun=All
    body: $(indexed)
    only: *verdict
    cases:
      placement: {spec.template.spec: {nodeSelector: {a: b}, tolerations: [{operator: Exists}]}, spec.template.metadata.labels.a: b}
      elastic: {spec: {completions: 3, parallelism: 3}}
      not in tandem: {spec.completions: 3}
  - put: batch/v1:jobs/indexed/status?dryRun=All
    body: $(indexed)
    only: *verdict
    cases:
      bad indexes: {status: {completedIndexes: "7", failedIndexes: "2,1"}}
      overlap: {status: {completedIndexes: "0,2-4", failedIndexes: "1,3"}}
  - put: batch/v1:jobs/pi/status?dryRun=All
    body: $(pi)
    only: *verdict
    cases:
      negative status: {status: {active: -1, succeeded: -1, failed: -1, ready: -1, terminating: -1}}
      uncounted: {status.uncountedTerminatedPods: {succeeded: [a, ""], failed: [a]}}
      only complete: {status: {conditions: [{type: Complete, status: "True"}], active: 1, ready: 2, terminating: 1, uncountedTerminatedPods: {failed: [a]}}}
      only failed: {status: {conditions: [{type: Failed, status: "True"}], startTime: "2020-01-02T00:00:00Z", completionTime: "2020-01-01T00:00:00Z"}}
      everything: {status.conditions: [{type: Failed, status: "True"}, {type: Complete, status: "True"}, {type: FailureTarget, status: "True"}, {type: SuccessCriteriaMet, status: "True"}]}
      indexes: {status: {completedIndexes: "0", failedIndexes: ""}}
  - patch: batch/v1:jobs/pi/status
    only: *verdict
    each:
      - body: {status: {conditions: *done, succeeded: 1, failed: 1, startTime: "2020-01-01T00:00:00Z", completionTime: "2020-01-01T00:01:30Z"}}
      - body: {status: {conditions: null, succeeded: 0, failed: 0, startTime: null, completionTime: "2020-01-01T00:02:00Z"}}
  - {post: batch/v1:jobs, body: *job, with: {metadata.name: queue, spec.parallelism: 3}, only: []}
  - {get: batch/v1:jobs?includeObject=None, accept: table}
  - {get: batch/v1:jobs?fieldSelector=status.successful=1, only: [message, items.*.metadata.name]}
  - {delete: batch/v1:jobs/pi, only: [status.succeeded, metadata.finalizers]}
  - {delete: batch/v1:jobs/indexed?propagationPolicy=Background}
  - {delete: batch/v1:jobs?fieldSelector=metadata.name=queue, only: [items.*.metadata.name]}

  - name: cron
    post: batch/v1:cronjobs
    body: &cron {metadata: {name: pi}, spec: {schedule: "*/5 1-3 * JAN,2 mon", jobTemplate: {spec: {template: *template}}}}
  - post: batch/v1:cronjobs?dryRun=All
    body: *cron
    with: {metadata.name: other}
    only: *verdict
    cases:
      no cron spec: {spec: null}
      long cron name: {metadata.name: $(repeat 53 a)}
      dotted cron name: {metadata.name: a.b, spec.timeZone: Europe/Oslo, spec.schedule: "@every 90m"}
      limits: {spec: {startingDeadlineSeconds: -1, concurrencyPolicy: Queue, successfulJobsHistoryLimit: -1, failedJobsHistoryLimit: -1}}
      job selector: {spec.jobTemplate.spec: {manualSelector: true, selector: {matchLabels: {a: b}}, backoffLimitPerIndex: 1}}
      six fields: {spec.schedule: "* * * * * *", spec.timeZone: ""}
      descriptor: {spec.schedule: "@sometimes", spec.timeZone: Local}
      duration: {spec.schedule: "@every day", spec.timeZone: Mars/Olympus}
      above: {spec.schedule: "60 * * * *", spec.timeZone: ../etc}
      below: {spec.schedule: "* * 0 * *", spec.timeZone: europe/oslo}
      sunday as seven: {spec.schedule: "* * * * 7"}
      backwards: {spec.schedule: "5-1 * * * *"}
      no step: {spec.schedule: "*/0 * * * *"}
      negative step: {spec.schedule: "*/-1 * * * *"}
      word: {spec.schedule: "* * L * *"}
      slashes: {spec.schedule: "1/2/3 * * * *"}
      hyphens: {spec.schedule: "1-2-3 * * * *"}
      zone in the schedule: {spec.schedule: "CRON_TZ=UTC 0 0 ? * *"}
      bad zone in the schedule: {spec.schedule: "TZ=Nowhere 0 0 * * *"}
  - put: batch/v1:cronjobs/pi?dryRun=All
    body: $(cron)
    only: *verdict
    cases:
      schedule: {spec.schedule: "@hourly", status.active: [{name: a}]}
      bad schedule: {spec.schedule: " "}
  - {patch: batch/v1:cronjobs/pi/status, body: {spec: {suspend: true}, status: {active: [{name: a}]}}, only: *verdict}
  - {get: batch/v1:cronjobs, accept: table}
  - {delete: batch/v1:cronjobs/pi}
  - name: labels of its own that equal its template's
    post: batch/v1:jobs?dryRun=All
    body:
      metadata: {name: charted, labels: {app: hook}}
      spec: {template: {metadata: {labels: {app: hook}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}
