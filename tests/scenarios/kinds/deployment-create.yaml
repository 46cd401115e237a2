define:
  - &deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: nginx}]}
steps:
  - {post: apps/v1:deployments?dryRun=All, body: *deployment}
  - post: apps/v1:deployments?dryRun=All
    body: *deployment
    only: [metadata.annotations, spec, status]
    cases:
      zeros stay: {spec: {replicas: 0, revisionHistoryLimit: 0, strategy: {rollingUpdate: {maxSurge: 0}}}}
      recreate: {spec.strategy.type: Recreate, status.replicas: 3}
      a template has fewer defaults than a pod:
        spec.template.metadata.annotations: {pod.beta.kubernetes.io/init-containers: "[]"}
        spec.template.spec: {hostNetwork: true, serviceAccount: old, terminationGracePeriodSeconds: -1, hostnameOverride: other}
        spec.template.spec.containers.0: {ports: [{containerPort: 80}], resources: {limits: {cpu: 1u}}}
  - post: apps/v1:deployments?dryRun=All
    body: *deployment
    only: [message, details, metadata.annotations]
    cases:
      no spec: {spec: null}
      bad name and finalizer: {metadata: {name: Web, finalizers: [mine]}}
      dotted name: {metadata.name: web.shop}
      no selector: {spec.selector: null}
      empty selector: {spec.selector=: {}}
      other labels: {spec.template.metadata.labels.app: shop}
      no labels: {spec.template.metadata: null}
      selected by an expression: {spec.selector=: {matchExpressions: [{key: app, operator: In, values: [web, shop]}]}}
      bad expression: {spec.selector.matchExpressions: [{key: app, operator: Near}], spec.template.spec.restartPolicy: Never}
      bad label: {spec.selector.matchLabels.app: "<web>"}
      template for a job: {spec.template.spec: {restartPolicy: Never, activeDeadlineSeconds: 5}}
      bad template: {spec.template.spec.containers.0: {name: App, image: null}}
      negative numbers: {spec: {replicas: -1, minReadySeconds: -1, revisionHistoryLimit: -1, progressDeadlineSeconds: -1}}
      deadline too short: {spec.minReadySeconds: 600}
      unknown strategy: {spec.strategy.type: Canary}
      unknown strategy with limits: {spec.strategy: {type: Canary, rollingUpdate: {maxSurge: 1, maxUnavailable: 5%}}}
      recreate with limits: {spec.strategy=: {type: Recreate, rollingUpdate: {}}}
      stuck: {spec.strategy.rollingUpdate: {maxSurge: 0%, maxUnavailable: 0}}
      more than all: {spec.strategy.rollingUpdate: {maxSurge: 200%, maxUnavailable: 101%}}
      negative and text: {spec.strategy.rollingUpdate: {maxSurge: -1, maxUnavailable: "5"}}
      malformed: {spec.strategy.rollingUpdate: {maxSurge: "", maxUnavailable: half}}
      rollback: {metadata.annotations: {deprecated.deployment.rollback.to: "+07"}}
      empty rollback: {metadata.annotations: {deprecated.deployment.rollback.to: ""}}
      negative rollback: {metadata.annotations: {deprecated.deployment.rollback.to: "-1"}}
      warnings:
        spec.template.metadata.annotations:
          container.apparmor.security.beta.kubernetes.io/app: unconfined
          container.seccomp.security.alpha.kubernetes.io/app: unconfined
        spec.template.spec.containers.0: {ports: [{containerPort: 80}, {containerPort: 80}], resources: {limits: {memory: 1m}}}
