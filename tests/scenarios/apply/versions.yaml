# Managers that write one object through different versions, in which its fields have different paths.
managed_fields: true
webhook:
  /convert: {names: {example.com/v1: [colour, count], example.com/v2: [color, size]}}
  /fail: {names: {}, result: {status: Failure, message: not today}}
  /lose: {names: {}, convertedObjects: []}
define:
  - &target {apiVersion: apps/v1, kind: Deployment, name: a}
  - &old {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {scaleTargetRef: *target, maxReplicas: 5}}
  - &new {<<: *old, apiVersion: autoscaling/v2}
  - &cpu [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 30}}}]
  - &v1 {apiVersion: example.com/v1, kind: Shirt, metadata: {name: a}}
  - &v2 {<<: *v1, apiVersion: example.com/v2}
  - &crd /apis/apiextensions.k8s.io/v1/customresourcedefinitions/shirts.example.com
steps:
  - {patch: "autoscaling/v1:horizontalpodautoscalers/a?fieldManager=old", content: apply, body: *old, with: {spec: {minReplicas: 2, targetCPUUtilizationPercentage: 50}}}
  - {name: a conflict, patch: "autoscaling/v2:horizontalpodautoscalers/a?fieldManager=new", content: apply, body: *new, with: {spec.metrics: *cpu}}
  - {name: by force, patch: "autoscaling/v2:horizontalpodautoscalers/a?fieldManager=new&force=true", content: apply, body: *new, with: {spec.metrics: *cpu}}
  - {name: the other way, patch: "autoscaling/v1:horizontalpodautoscalers/a?fieldManager=old", content: apply, body: *old, with: {spec.targetCPUUtilizationPercentage: 50}}
  - {name: shared, patch: "autoscaling/v1:horizontalpodautoscalers/a?fieldManager=old", content: apply, body: *old, with: {spec.targetCPUUtilizationPercentage: 30}}
  - {name: left to the other, patch: "autoscaling/v1:horizontalpodautoscalers/a?fieldManager=old", content: apply, body: *old}
  - {name: taken by an update, patch: "autoscaling/v1:horizontalpodautoscalers/a?fieldManager=editor", body: {spec: {targetCPUUtilizationPercentage: 60}}}
  - {patch: "autoscaling/v2:horizontalpodautoscalers/a/status?fieldManager=controller", body: {status: {desiredReplicas: 2, conditions: [{type: A, status: "True"}]}}}
  - {patch: "autoscaling/v1:horizontalpodautoscalers/b?fieldManager=old", content: apply, body: *old, with: {metadata.name: b, spec: {minReplicas: 2, targetCPUUtilizationPercentage: 50}}}
  - {name: a manager moves on, patch: "autoscaling/v2:horizontalpodautoscalers/b?fieldManager=old", content: apply, body: *new, with: {metadata.name: b}}

  - {patch: "events/a?fieldManager=old", content: apply, body: {apiVersion: v1, kind: Event, metadata: {name: a, labels: {a: a}}, involvedObject: {namespace: $(ns)}, message: a}}
  - {patch: "events.k8s.io/v1:events/a?fieldManager=new", content: apply, body: {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: a, labels: {a: b}}, note: b}}
  - {patch: "events.k8s.io/v1:events/a?fieldManager=new", body: {metadata: {labels: {b: b}}}}

  - post: /apis/apiextensions.k8s.io/v1/customresourcedefinitions
    only: []
    body:
      metadata: {name: shirts.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Shirt, plural: shirts}
        conversion:
          strategy: Webhook
          webhook: {conversionReviewVersions: [v1], clientConfig: {url: $(webhook.url)/convert, caBundle: $(webhook.ca)}}
        versions:
          - name: v1
            served: true
            storage: true
            schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {colour: {type: string}, count: {type: integer, default: 1}}}}}}
          - name: v2
            served: true
            storage: false
            schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {color: {type: string}, size: {type: integer, default: 1}, extra: {type: string}}}}}}
  - {get: example.com/v2:shirts, until: {kind: ShirtList}, only: []}
  - {name: changes, watch: example.com/v2:shirts}
  - {patch: "example.com/v1:shirts/a?fieldManager=old", content: apply, body: *v1, with: {spec: {colour: red, count: 3}}}
  - {next: changes}
  - {get: example.com/v2:shirts/a}
  - {patch: "example.com/v2:shirts/a?fieldManager=new", content: apply, body: *v2, with: {spec.color: blue}}
  - {patch: "example.com/v2:shirts/a?fieldManager=new", content: apply, body: *v2, with: {spec.color: red}}
  - {name: one field is left and one goes, patch: "example.com/v1:shirts/a?fieldManager=old", content: apply, body: *v1, with: {metadata.labels.a: b}}
  - {patch: "example.com/v1:shirts/a?fieldManager=editor", body: {spec: {colour: green}}}
  - {post: example.com/v2:shirts, body: *v2, with: {metadata.name: b, spec: {color: black, extra: lost}}}
  - {post: example.com/v2:shirts?dryRun=All, body: *v2, with: {metadata.name: c, spec.color: white}}
  - {get: example.com/v1:shirts}
  - {get: example.com/v2:shirts?labelSelector=a}
  - {delete: example.com/v2:shirts/b}

  - {patch: *crd, body: {spec: {conversion: {webhook: {clientConfig: {url: $(webhook.url)/fail}}}}}, only: []}
  - {get: example.com/v2:shirts/a, until: {code: 500}}
  - {get: example.com/v1:shirts/a, only: [spec]}
  - {post: example.com/v2:shirts, body: *v2, with: {metadata.name: c}}
  - {patch: *crd, body: {spec: {conversion: {webhook: {clientConfig: {url: $(webhook.url)/lose}}}}}, only: []}
  - {get: example.com/v2:shirts/a, until: {message: "conversion webhook for example.com/v1, Kind=Shirt returned 0 objects, expected 1"}}
