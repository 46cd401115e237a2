# HorizontalPodAutoscaler in both of its versions.
define:
  - &plain
    metadata: {name: plain}
    spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
  - &cpu {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}
  - &described {apiVersion: v1, kind: Service, name: web}
  - &selected {name: hits, selector: {matchLabels: {App: web}, matchExpressions: [{key: a, operator: Exists}]}}
steps:
  - {name: empty, get: autoscaling/v1:horizontalpodautoscalers}
  - {name: changes, watch: "autoscaling/v1:horizontalpodautoscalers?resourceVersion=$(empty.rv)"}
  - {name: defaults, post: autoscaling/v2:horizontalpodautoscalers, body: *plain, with: {status.desiredReplicas: 3}}
  - {name: old, post: autoscaling/v1:horizontalpodautoscalers, body: *plain, with: {metadata.name: old}}
  - name: full
    post: autoscaling/v2:horizontalpodautoscalers
    body: *plain
    with:
      metadata: {name: full, annotations: {a: b, autoscaling.alpha.kubernetes.io/metrics: "[]"}}
      spec.behavior: {scaleDown: {stabilizationWindowSeconds: 60, tolerance: "0.1"}}
      spec.metrics:
        - *cpu
        - {type: Object, object: {describedObject: *described, metric: *selected, target: {type: Value, value: 1000}}}
        - {type: Pods, pods: {metric: {name: a}, target: {type: AverageValue, averageValue: "0.5"}}}
        - {type: External, external: {metric: *selected, target: {type: AverageValue, averageValue: 2}}}
        - {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1Gi}}}
        - type: ContainerResource
          containerResource: {name: cpu, container: app, target: {type: Utilization, averageUtilization: 9}}
  - patch: autoscaling/v2:horizontalpodautoscalers/full/status
    body:
      spec: {maxReplicas: 9}
      status:
        currentReplicas: 2
        conditions: [{type: AbleToScale, status: "True", message: a < b}]
        currentMetrics:
          - {type: Resource, resource: {name: cpu, current: {averageUtilization: 12}}}
          - {type: Object, object: {describedObject: *described, metric: *selected, current: {value: 7}}}
          - {type: Pods, pods: {metric: {name: a}, current: {averageValue: 1}}}
          - {type: External, external: {metric: *selected, current: {averageValue: 2}}}
          - {type: ContainerResource, containerResource: {name: cpu, container: app, current: {averageValue: 1m}}}
  - {name: as v1, get: autoscaling/v1:horizontalpodautoscalers/full}
  - each:
      - get: autoscaling/v2:horizontalpodautoscalers/old
      - {get: autoscaling/v1:horizontalpodautoscalers/old, accept: protobuf}
      - {get: autoscaling/v2:horizontalpodautoscalers/old, accept: protobuf}
      - {get: autoscaling/v1:horizontalpodautoscalers, accept: table}
      - get: autoscaling/v1:horizontalpodautoscalers?fieldSelector=spec.maxReplicas=1
      - get: /apis/autoscaling
      - get: /apis/autoscaling/v1
  - {name: status in v1, patch: autoscaling/v1:horizontalpodautoscalers/full/status, body: {status: {desiredReplicas: 4}}}
  - {get: autoscaling/v2:horizontalpodautoscalers/full}
  - name: spec in v1
    patch: autoscaling/v1:horizontalpodautoscalers/full
    body: {spec: {targetCPUUtilizationPercentage: 60}}
  - {get: autoscaling/v2:horizontalpodautoscalers/full}
  - {patch: autoscaling/v1:horizontalpodautoscalers/old/status, body: {status: {currentCPUUtilizationPercentage: 7}}}
  - {patch: autoscaling/v1:horizontalpodautoscalers/old/status, body: {status: {currentReplicas: -1, desiredReplicas: -1}}}
  - {get: autoscaling/v2:horizontalpodautoscalers, accept: table}
  - {next: changes, count: 7, only: ["*.type", "*.object.spec"]}
  - post: autoscaling/v1:horizontalpodautoscalers?dryRun=All
    body: *plain
    with: {metadata.name: dry}
    cases:
      no use: {spec.targetCPUUtilizationPercentage: 0}
      unreadable: {metadata.annotations: {autoscaling.alpha.kubernetes.io/metrics: "[{\"type\":1}]"}}
      a faulty metric: {metadata.annotations: {autoscaling.alpha.kubernetes.io/metrics: "[{\"type\":\"Pods\",\"pods\":{}}]"}}
      no policies: {metadata.annotations: {autoscaling.alpha.kubernetes.io/behavior: "{\"scaleUp\":{}}"}}
  - post: autoscaling/v2:horizontalpodautoscalers?dryRun=All
    body: *plain
    with: {metadata.name: dry}
    cases:
      nothing: {spec=: {}}
      to zero: {spec.minReplicas: 0}
      crossed: {spec.minReplicas: 6, metadata.name: A}
      no group: {spec.scaleTargetRef: {apiVersion: v1, kind: a/b, name: ".."}}
      a controller: {spec.scaleTargetRef: {apiVersion: v1, kind: ReplicationController}}
      no version: {spec.scaleTargetRef.apiVersion: a/b/c}
      no sources: {spec.metrics: [{}, {type: Pods}, {type: Other, pods: {}}]}
      empty sources:
        spec.metrics:
          - {type: Object, object: {}}
          - {type: External, external: {}}
          - {type: Resource, resource: {}}
          - {type: ContainerResource, containerResource: {}}
      two sources: {spec.metrics: [{<<: *cpu, pods: {metric: {name: a/b}, target: {type: Value, averageValue: 0}}}]}
      two targets:
        spec.metrics:
          - {type: External, external: {metric: {name: a}, target: {type: Value, value: -1, averageValue: 1}}}
          - type: ContainerResource
            containerResource: {name: odd, container: A, target: {type: Odd, averageValue: 1, averageUtilization: 0}}
      behavior:
        spec.behavior:
          scaleUp: {stabilizationWindowSeconds: -1, selectPolicy: Odd, policies: [{}]}
          scaleDown: {stabilizationWindowSeconds: 3601, selectPolicy: "", policies: [{type: Pods, value: 1, periodSeconds: 1801}]}
  - {delete: autoscaling/v1:horizontalpodautoscalers/full}
