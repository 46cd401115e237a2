# The Event of events.k8s.io, and the same objects in the core group.
define:
  - &event
    metadata: {name: a}
    eventTime: "2024-01-02T03:04:05.000006Z"
    reportingController: example.com/tester
    reportingInstance: one
    action: Test
    reason: Tested
    note: It was tested
    type: Normal
    regarding: {kind: Pod, namespace: $(ns), name: web}
steps:
  - {name: empty, get: events.k8s.io/v1:events}
  - {name: changes, watch: "events.k8s.io/v1:events?resourceVersion=$(empty.rv)&fieldSelector=regarding.kind=Node"}
  - {name: new, post: events.k8s.io/v1:events, body: *event}
  - name: old
    post: events
    body:
      metadata: {name: b}
      involvedObject: {kind: Node, namespace: $(ns), name: n}
      message: Old style
      source: {component: kubelet, host: n}
      count: 3
      firstTimestamp: "2024-01-02T03:04:05Z"
  - each:
      - get: events/a
      - get: events.k8s.io/v1:events/b
      - get: events.k8s.io/v1:events
      - {get: events/a, accept: protobuf}
      - {get: events.k8s.io/v1:events/a, accept: protobuf}
      - {get: events.k8s.io/v1:events, accept: protobuf}
      - {get: "events.k8s.io/v1:events?includeObject=Object", accept: table, ignore: [rows.*.cells.0, rows.*.cells.7]}
      - get: /apis/events.k8s.io/v1
  - only: [items.*.metadata.name, message]
    each:
      - get: events.k8s.io/v1:events?fieldSelector=regarding.kind=Node&limit=1
      - get: events.k8s.io/v1:events?fieldSelector=reportingController=example.com/tester
      - get: events.k8s.io/v1:events?fieldSelector=involvedObject.kind=Pod
      - get: events?fieldSelector=involvedObject.kind=Pod
  - post: events.k8s.io/v1:events?dryRun=All
    body: *event
    cases:
      with a series: {metadata.name: c, series: {count: 2, lastObservedTime: "2024-01-02T03:04:06.000000Z"}}
      a short series: {series: {count: 1}}
      no time or type: {eventTime: null, type: null}
      no reporter: {reportingController: null, action: null, note: $(repeat 1025 a)}
      old fields: {deprecatedCount: 1, deprecatedSource: {host: n}, deprecatedFirstTimestamp: "2024-01-02T03:04:05Z"}
      a bad name: {metadata.name: "a:b", metadata.finalizers: [plain]}
  - patch: events.k8s.io/v1:events/a
    each:
      - {name: a series, body: {series: {count: 2, lastObservedTime: "2024-01-02T03:04:06.000000Z"}}}
      - {name: nothing, body: {note: It was tested}}
      - {name: text, body: {note: null, reason: Other, type: Warning, reportingController: other, deprecatedCount: 1}}
      - {name: references, body: {regarding: {name: db}, related: {kind: Node}, deprecatedSource: {host: n}}}
      - {name: times, body: {eventTime: "2025-01-02T03:04:05.000006Z", deprecatedLastTimestamp: "2025-01-02T03:04:05Z"}}
  - {patch: events.k8s.io/v1:events/b, content: strategic, body: {metadata: {labels: {a: b}}}}
  - {patch: events/b, body: {count: 4}}
  - {put: events.k8s.io/v1:events/c, body: *event, with: {metadata.name: c}}
  - {delete: events.k8s.io/v1:events/b}
  - {next: changes, count: 4}
  - {delete: events.k8s.io/v1:events}
