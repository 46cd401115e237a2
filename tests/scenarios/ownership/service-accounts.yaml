# What a Pod gets from its ServiceAccount, and what it is refused.
controllers: true
define:
  - &pod {metadata: {name: web}, spec: {containers: [{name: app, image: nginx}]}}
  - &mirror {kubernetes.io/config.mirror: "1"}
steps:
  - {wait: serviceaccounts/default, until: {metadata.name: default}}
  - {post: serviceaccounts, body: {metadata: {name: quiet}, automountServiceAccountToken: false, imagePullSecrets: [{name: pull}]}}
  - post: serviceaccounts
    body:
      metadata: {name: strict, annotations: {kubernetes.io/enforce-mountable-secrets: "true"}}
      secrets: [{name: listed}]
  - post: pods?dryRun=All
    body: *pod
    cases:
      plain: {}
      init container: {spec.initContainers: [{name: setup, image: busybox}]}
      missing account: {spec.serviceAccountName: missing}
      old field: {spec.serviceAccount: quiet}
      pod opts out: {spec.automountServiceAccountToken: false}
      pod opts in: {spec: {serviceAccountName: quiet, automountServiceAccountToken: true, imagePullSecrets: [{name: own}]}}
      own mount:
        spec.volumes: [{name: token, emptyDir: {}}]
        spec.containers.0.volumeMounts: [{name: token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount}]
      own volume: {spec.volumes: [{name: kube-api-access-own, emptyDir: {}}]}
      mirror: {metadata.annotations: *mirror, spec.nodeName: a}
      mirror with account: {metadata.annotations: *mirror, spec: {nodeName: a, serviceAccountName: default}}
      mirror with secret: {metadata.annotations: *mirror, spec: {nodeName: a, volumes: [{name: v, secret: {secretName: s}}]}}
      mirror with token:
        metadata.annotations: *mirror
        spec: {nodeName: a, volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: t}}]}}]}
      listed secret: {spec: {serviceAccountName: strict, volumes: [{name: v, secret: {secretName: listed}}]}}
      unlisted volume: {spec: {serviceAccountName: strict, volumes: [{name: v, secret: {secretName: other}}]}}
      unlisted variable:
        spec.serviceAccountName: strict
        spec.containers.0.env: [{name: A, valueFrom: {secretKeyRef: {name: other, key: k}}}]
      unlisted source:
        spec.serviceAccountName: strict
        spec.initContainers: [{name: setup, image: busybox, envFrom: [{secretRef: {name: other}}]}]
      unlisted pull secret: {spec: {serviceAccountName: strict, imagePullSecrets: [{name: other}]}}
