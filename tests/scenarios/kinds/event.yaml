# Core Events of the old style and the new, with their table and field selectors.
define:
  - &old
    metadata: {name: e$(step)}
    involvedObject: {kind: Pod, namespace: $(ns), name: web}
  - &new
    metadata: {name: e$(step)}
    involvedObject: {kind: Pod, namespace: elsewhere}
    eventTime: "2999-01-01T00:00:00.000001Z"
    reportingComponent: example.com/controller
    reportingInstance: one
    action: Start
    reason: Started
steps:
  - post: events
    body: *old
    cases:
      bare: {metadata.name: "Any:Name"}
      full:
        metadata: {name: full, finalizers: [mine]}
        involvedObject: {apiVersion: v1, uid: u, resourceVersion: "7", fieldPath: spec}
        source: {component: kubelet, host: node}
        type: Odd
        reason: Pulled
        message: " pulled\n"
        count: 3
        firstTimestamp: "2999-01-01T00:00:00Z"
      seen last: {lastTimestamp: "2999-01-01T00:00:00Z", source.component: kubelet, reason: $(repeat 200 a)}
      no name: {metadata.name: null}
      name with a slash: {metadata.name: a/b}
      other namespace: {involvedObject.namespace: other}
      no object: {involvedObject: null}
  - post: events
    body: *new
    cases:
      new style: {}
      series: {series=: {count: 0}, count: 5}
      nothing reported: {reportingComponent: null, reportingInstance: null, action: null, reason: null, involvedObject: null}
      too long:
        {reportingComponent: "a b", reportingInstance: $(repeat 129 a), action: $(repeat 129 a), reason: $(repeat 129 a), message: $(repeat 1025 a)}
  - with: {involvedObject=: {kind: Node, name: a}}
    each:
      - {post: /api/v1/namespaces/default/events?dryRun=All, body: *old}
      - {post: /api/v1/namespaces/kube-system/events?dryRun=All, body: *old}
      - {post: /api/v1/namespaces/kube-system/events?dryRun=All, body: *new}
  - {name: put creates, put: events/made, body: *old, with: {metadata.name: made}}
  - {name: anything may change, patch: events/made, body: {involvedObject: {name: other}, reason: Other, count: 2}}
  - {patch: events/made, body: {involvedObject: {namespace: other}}}
  - {get: events, accept: table, ignore: [rows.*.object]}
  - only: [items.*.metadata.name, message]
    each:
      - get: events?fieldSelector=involvedObject.kind=Pod,involvedObject.name=web,involvedObject.namespace=$(ns)
      - get: events?fieldSelector=involvedObject.uid=u,involvedObject.apiVersion=v1,involvedObject.resourceVersion=7
      - get: events?fieldSelector=involvedObject.fieldPath=spec,reason=Pulled,type=Odd
      - get: events?fieldSelector=source=kubelet
      - get: events?fieldSelector=source=example.com/controller
      - get: events?fieldSelector=reportingComponent=
      - get: events?fieldSelector=action=Start
  - {name: no finalizer is added, delete: events/made?propagationPolicy=Foreground}
