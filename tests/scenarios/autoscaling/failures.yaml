# Autoscalers that cannot scale: no adapter serves their metrics, or two pick the same Pods.
controllers: true
nodes: 1
define:
  - &set
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}
  - &autoscaler
    metadata: {name: web}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: ReplicaSet, name: web}, maxReplicas: 5}
  - &url autoscaling/v2:horizontalpodautoscalers
  - &value {type: Value, value: "10"}
  - &average {type: AverageValue, averageValue: "10"}
  - &ingress {apiVersion: networking.k8s.io/v1, kind: Ingress, name: front}
  - &queue {name: depth, selector: {matchLabels: {queue: jobs}, matchExpressions: [{key: zone, operator: In, values: [a, b]}]}}
  - &events ["*.object.type", "*.object.reason", "*.object.message", "*.object.source"]
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}, only: []}
  - post: apps/v1:replicasets
    body: *set
    only: []
    cases:
      web: {}
      pods: {metadata.name: pods, spec.selector.matchLabels.app: pods, spec.template.metadata.labels.app: pods}
      object: {metadata.name: object, spec.selector.matchLabels.app: object, spec.template.metadata.labels.app: object}
      external: {metadata.name: external, spec.selector.matchLabels.app: external, spec.template.metadata.labels.app: external}
  - {wait: apps/v1:replicasets/web, until: {status.readyReplicas: 1}, only: []}
  - post: *url
    body: *autoscaler
    only: []
    cases:
      pods:
        metadata.name: pods
        spec: {scaleTargetRef: {name: pods}, metrics: [{type: Pods, pods: {metric: {name: qps}, target: *average}}]}
      object:
        metadata.name: object
        spec.scaleTargetRef.name: object
        spec.metrics:
          - {type: Object, object: {metric: {name: qps}, describedObject: *ingress, target: *average}}
          - {type: Object, object: {metric: {name: errors}, describedObject: *ingress, target: *value}}
      external:
        metadata.name: external
        spec.scaleTargetRef.name: external
        spec.metrics:
          - {type: External, external: {metric: *queue, target: *value}}
          - {type: External, external: {metric: {name: lag}, target: *average}}
      targetless: {metadata.name: targetless, spec.scaleTargetRef.name: missing}
      web: {spec.metrics: [{type: External, external: {metric: {name: lag}, target: *average}}]}
  - only: [status]
    until: {status.conditions.0.type: AbleToScale}
    each:
      - wait: autoscaling/v2:horizontalpodautoscalers/pods
      - wait: autoscaling/v2:horizontalpodautoscalers/object
      - wait: autoscaling/v2:horizontalpodautoscalers/external
      - wait: autoscaling/v2:horizontalpodautoscalers/targetless
      - wait: autoscaling/v2:horizontalpodautoscalers/web
  - only: *events
    each:
      - {watch: "events?fieldSelector=involvedObject.kind=HorizontalPodAutoscaler,involvedObject.name=pods", count: 2}
      - {watch: "events?fieldSelector=involvedObject.kind=HorizontalPodAutoscaler,involvedObject.name=object", count: 3}
      - {watch: "events?fieldSelector=involvedObject.kind=HorizontalPodAutoscaler,involvedObject.name=external", count: 3}
      - {watch: "events?fieldSelector=involvedObject.kind=HorizontalPodAutoscaler,involvedObject.name=web", count: 2}
      - {watch: "events?fieldSelector=involvedObject.name=targetless", count: 1}

  - {post: *url, body: *autoscaler, with: {metadata.name: rival}, only: []}
  # The two are named in random order.
  - until: {status.conditions.1.reason: AmbiguousSelector}
    only: [status]
    mask: ['/(web|rival)\b']
    each:
      - wait: autoscaling/v2:horizontalpodautoscalers/rival
      - wait: autoscaling/v2:horizontalpodautoscalers/web
  - {delete: autoscaling/v2:horizontalpodautoscalers/rival, only: []}
  - {wait: autoscaling/v2:horizontalpodautoscalers/web, until: {status.conditions.1.reason: FailedGetExternalMetric}, only: [status]}
