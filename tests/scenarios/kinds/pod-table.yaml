define:
  - &pod
    metadata: {name: web}
    spec:
      nodeName: one
      readinessGates: [{conditionType: example.com/a}, {conditionType: example.com/b}]
      initContainers: [{name: init, image: busybox}, {name: sidecar, image: busybox, restartPolicy: Always}]
      containers: [{name: app, image: nginx}, {name: log, image: nginx}]
  - &done {name: init, restartCount: 4, state: {terminated: {exitCode: 0, reason: Completed}}}
  - &sidecar {name: sidecar, restartCount: 1, started: true, ready: true, state: {running: {}}}
  - &app {name: app, ready: true, state: {running: {}}}
  - &log {name: log, ready: true, state: {running: {}}}
  - &complete {name: app, state: {terminated: {exitCode: 0, reason: Completed}}}
  - &crashed {terminated: {exitCode: 1, finishedAt: "2020-01-01T00:00:00Z"}}
steps:
  - {post: pods, body: {metadata: {name: plain}, spec: {containers: [{name: app, image: nginx}]}}, only: []}
  - {get: pods, accept: table}
  - {name: web, post: pods, body: *pod, only: []}
  - put: pods/web/status?dryRun=All
    body: $(web)
    accept: table
    only: [rows.*.cells, rows.*.conditions]
    mask: ['\d+y(\d+d)?']
    cases:
      evicted: {status: {phase: Failed, reason: Evicted}}
      gated: {status: {reason: Other, conditions: [{type: PodScheduled, status: "False", reason: SchedulingGated}]}}
      first init container: {status.initContainerStatuses: [{name: init, state: {waiting: {reason: PodInitializing}}}], status.containerStatuses: [*app]}
      sidecar starting: {status.initContainerStatuses: [*done, {name: sidecar, restartCount: 1, state: {running: {}}}]}
      init container waits: {status.initContainerStatuses: [{name: init, restartCount: 2, lastState: *crashed, state: {waiting: {reason: CrashLoopBackOff}}}, *sidecar]}
      init container failed: {status.initContainerStatuses: [{name: init, state: {terminated: {exitCode: 1, reason: Error}}}]}
      init container's exit code: {status.initContainerStatuses: [{name: init, state: {terminated: {exitCode: 3}}}]}
      init container's signal: {status.initContainerStatuses: [{name: init, state: {terminated: {exitCode: 3, signal: 9}}}]}
      running:
        status: {phase: Running, podIP: 10.0.0.1, nominatedNodeName: two, initContainerStatuses: [*done, *sidecar], containerStatuses: [*app, *log]}
        status.conditions: [{type: example.com/a, status: "True"}, {type: example.com/b, status: "False"}, {type: example.com/b, status: "True"}]
      sidecar crashed later:
        status: {phase: Running, conditions: [{type: Initialized, status: "True"}], containerStatuses: [*app, *log]}
        status.initContainerStatuses: [*done, {name: sidecar, restartCount: 2, lastState: *crashed, state: {waiting: {reason: CrashLoopBackOff}}}]
      the first trouble shows:
        status.containerStatuses: [{name: app, restartCount: 3, lastState: *crashed, state: {waiting: {reason: ImagePullBackOff}}}, {name: log, state: {terminated: {exitCode: 1, reason: Error}}}]
      exit code: {status.containerStatuses: [*app, {name: log, lastState: *crashed, state: {terminated: {exitCode: 2}}}]}
      signal: {status.containerStatuses: [{name: app, state: {terminated: {exitCode: 2, signal: 15}}}]}
      completed: {status: {phase: Succeeded, containerStatuses: [*complete]}}
      completed beside a failure: {status: {phase: Failed, containerStatuses: [*complete, {name: log, state: {terminated: {exitCode: 1, reason: Error}}}]}}
      completed beside a running one: {status: {phase: Running, containerStatuses: [*complete, *log]}}
      completed beside a failure and a running one: {status.containerStatuses: [*complete, *log, {name: more, state: {terminated: {exitCode: 1}}}]}
      completed and ready: {status: {phase: Running, containerStatuses: [*complete, *log], conditions: [{type: Ready, status: "True"}]}}
  - {name: leaving, delete: pods/web, only: []}
  - put: pods/web/status?dryRun=All
    body: $(leaving)
    accept: table
    only: [rows.*.cells]
    cases:
      terminating: {}
      node lost: {status.reason: NodeLost}
      ended: {status.phase: Succeeded}
