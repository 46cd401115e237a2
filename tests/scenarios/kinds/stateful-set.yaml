# StatefulSets, DaemonSets and the ControllerRevisions that both keep.
define:
  - &template {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}
  - &set {metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: *template}}
  - &claim {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - &verdict [message, details, metadata.generation, metadata.annotations, spec.updateStrategy, status]
  - &creates
    no spec: {spec: null}
    bad name and finalizer: {metadata: {name: Web, finalizers: [mine]}}
    dotted name: {metadata.name: web.shop}
    negative: {spec: {minReadySeconds: -2, revisionHistoryLimit: -1}}
    negative history: {spec.revisionHistoryLimit: -1}
    empty selector: {spec.selector=: {}}
    no selector: {spec.selector: null}
    bad selector: {spec.selector.matchExpressions: [{key: a, operator: Near}], spec.template.spec.restartPolicy: Never}
    other labels: {spec.template.metadata: {labels: {app: "<shop>"}, annotations: {"a b": c}}}
    template for a job: {spec.template.spec: {restartPolicy: Never, activeDeadlineSeconds: 5, containers: []}}
    unknown strategy: {spec.updateStrategy.type: Canary}
    unknown strategy with limits: {spec.updateStrategy: {type: Canary, rollingUpdate: {maxUnavailable: 1}}}
    on delete: {spec.updateStrategy.type: OnDelete}
    on delete with limits: {spec.updateStrategy=: {type: OnDelete, rollingUpdate: {}}}
    rolling: {spec.updateStrategy.type: RollingUpdate}
    none unavailable: {spec.updateStrategy.rollingUpdate.maxUnavailable: 0}
steps:
  - {name: stateful, post: apps/v1:statefulsets, body: *set, with: {spec.volumeClaimTemplates: [*claim]}}
  - {post: apps/v1:statefulsets?dryRun=All, body: *set, with: {metadata.name: other}, only: *verdict, cases: *creates}
  - post: apps/v1:statefulsets?dryRun=All
    body: *set
    with: {metadata.name: other}
    only: *verdict
    cases:
      policies: {spec: {podManagementPolicy: Random, persistentVolumeClaimRetentionPolicy: {whenDeleted: Keep, whenScaled: Drop}}}
      numbers: {spec: {replicas: -1, ordinals: {start: -1}, serviceName: a.b, updateStrategy: {rollingUpdate: {partition: -1}}}}
      bad claim: {spec.volumeClaimTemplates: [{metadata: {name: data}}]}
      unnamed claim: {spec.volumeClaimTemplates: [{spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}
      fractional claim: {spec.volumeClaimTemplates: [*claim], spec.volumeClaimTemplates.0.spec.resources.requests.storage: 1500m}
      mounted claim: {spec.volumeClaimTemplates: [*claim], spec.template.spec.containers.0.volumeMounts: [{name: data, mountPath: /d}], spec.template.spec.hostname: A}
      unknown mount: {spec.template.spec.containers.0.volumeMounts: [{name: data, mountPath: /d}]}
  - put: apps/v1:statefulsets/web?dryRun=All
    body: $(stateful)
    only: *verdict
    cases:
      allowed: {spec: {replicas: 3, minReadySeconds: 1, revisionHistoryLimit: 2, ordinals: {start: 1}}, status.replicas: 1}
      service: {spec.serviceName: a.b}
      claims: {spec.volumeClaimTemplates: null}
      no image: {spec.template.spec.containers.0.image: null}
  - put: apps/v1:statefulsets/web/status?dryRun=All
    body: $(stateful)
    only: *verdict
    cases:
      negative status: {status: {observedGeneration: -1, replicas: -1, currentReplicas: -1, collisionCount: -1}}
      more than there are: {status: {replicas: 1, currentReplicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 3}}
      only status changes: {spec.replicas: 5, status.replicas: 1}
  - {patch: apps/v1:statefulsets/web/scale, body: {spec: {replicas: 4}}}
  - {get: apps/v1:statefulsets, accept: table}
  - {get: apps/v1:statefulsets?fieldSelector=status.successful=0, only: [message, items.*.metadata.name]}
  - {delete: apps/v1:statefulsets/web}

  - {name: daemon, post: apps/v1:daemonsets, body: *set, with: {spec.template.spec.nodeSelector: {b: c, a: d}}}
  - {post: apps/v1:daemonsets?dryRun=All, body: *set, with: {metadata.name: other}, only: *verdict, cases: *creates}
  - post: apps/v1:daemonsets?dryRun=All
    body: *set
    with: {metadata.name: other}
    only: *verdict
    cases:
      both limits: {spec.updateStrategy.rollingUpdate.maxSurge: 10%}
      more than all: {spec.updateStrategy.rollingUpdate: {maxSurge: 101%, maxUnavailable: 200%}}
      malformed: {spec.updateStrategy.rollingUpdate: {maxSurge: -1, maxUnavailable: half}}
      given generation: {metadata.annotations: {deprecated.daemonset.template.generation: "7"}}
      negative generation: {metadata.annotations: {deprecated.daemonset.template.generation: "-7"}}
  - put: apps/v1:daemonsets/web?dryRun=All
    body: $(daemon)
    only: *verdict
    cases:
      template: {spec.template.spec.containers.0.ports: [{containerPort: 80}, {containerPort: 80}]}
      other field: {spec.minReadySeconds: 1, metadata.annotations: null}
      selector: {spec.selector.matchLabels.app: shop}
  - put: apps/v1:daemonsets/web/status?dryRun=All
    body: $(daemon)
    only: *verdict
    cases:
      negative counts: {status: {observedGeneration: -1, numberReady: -1, numberMisscheduled: -1, numberUnavailable: -1, collisionCount: -1}}
      generation stays: {metadata.annotations: null, status.numberReady: 2}
  - {get: apps/v1:daemonsets?includeObject=None, accept: table}
  - {delete: apps/v1:daemonsets/web}

  - name: revision
    post: apps/v1:controllerrevisions
    body: {metadata: {name: web, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: web, uid: a, controller: true}]}, revision: 2, data: {a: 1}}
  - post: apps/v1:controllerrevisions
    each:
      - body: {metadata: {name: Web}, revision: -1}
      - body: {metadata: {name: list}, data: [1]}
  - put: apps/v1:controllerrevisions/web?dryRun=All
    body: $(revision)
    cases:
      number: {revision: 3}
      data: {data.a: 2, revision: -1}
  - {get: apps/v1:controllerrevisions, accept: table}
  - {delete: apps/v1:controllerrevisions/web}
