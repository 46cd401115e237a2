# Writes that few clients make, of several kinds.
managed_fields: true
define:
  - &spec {containers: [{name: app, image: a}]}
  - &workload {metadata: {name: a}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: *spec}}}
  - &job {apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {template: {spec: {<<: *spec, restartPolicy: Never}}}}
  - &labels [metadata.labels, metadata.managedFields, spec.template.metadata, status]
  - &revision [metadata.resourceVersion]
  - &resized {requests: {cpu: 1}, claims: [{name: gpu}]}
steps:
  - {name: daemons, post: apps/v1:daemonsets, body: *workload}
  - {put: apps/v1:daemonsets/a, body: $(daemons), with: {metadata.annotations: {deprecated.daemonset.template.generation: x}}}
  - {patch: "apps/v1:daemonsets/a?fieldManager=other", content: strategic, body: {spec: {template: {spec: {containers: [{name: app, image: b}]}}}}, only: [metadata]}
  - patch: apps/v1:daemonsets/b?fieldManager=one
    content: apply
    body: {<<: *workload, apiVersion: apps/v1, kind: DaemonSet, metadata: {name: b}}
    only: [metadata]
    cases: {applied: {}, applied again: {}, changed: {spec.template.spec.containers.0.image: b}}
  - {patch: "apps/v1:daemonsets/b/status?fieldManager=other", body: {status: {numberReady: 1}}, only: [metadata]}
  - {post: apps/v1:daemonsets, body: *workload, with: {metadata: {name: c, annotations: {deprecated.daemonset.template.generation: x}}}}
  - {post: apps/v1:deployments, body: *workload, with: {metadata.annotations: {deprecated.deployment.rollback.to: x}}}

  - {patch: "configmaps/a?fieldManager=one", content: apply, body: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, resourceVersion: x}}}
  - {put: services/a, body: {metadata: {name: a, resourceVersion: x}, spec: {clusterIP: None}}}

  - post: batch/v1:jobs?dryRun=All
    body: *job
    only: *labels
    cases:
      labels of the template: {spec.template.metadata.labels.a: b}
      the same labels twice: {spec.template.metadata.labels.a: b, metadata.labels.a: b}
      with a uid: {spec.template.metadata.labels.a: b, metadata.uid: 11111111-2222-3333-4444-555555555555}
  - {patch: "batch/v1:jobs/a?fieldManager=one", content: apply, body: *job, with: {spec.template.metadata.labels.a: b}, only: *labels}
  - {get: batch/v1:jobs/a, only: *revision}
  - {name: a labelled Job is not changed, patch: batch/v1:jobs/a, body: {}, only: *revision}
  - {post: batch/v1:jobs, body: *job, with: {metadata.name: b}, only: *revision}
  - {patch: batch/v1:jobs/b, body: {}, only: *revision, cases: {a bare Job is changed: {}, but only once: {}}}
  - {post: persistentvolumeclaims, body: {metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}, only: *revision}
  - {patch: persistentvolumeclaims/a, body: {}, only: *revision, cases: {a claim is changed: {}, and only once: {}}}
  - {patch: persistentvolumeclaims/a/status, body: {status: {phase: Bound}}, only: []}
  - {patch: persistentvolumeclaims/a, body: {spec: {resources: null}}, only: [details.causes.*.field]}

  - post: pods
    body: {metadata: {name: a}, spec: {resourceClaims: [{name: gpu, resourceClaimName: a}], containers: [{name: app, image: a, resources: *resized}]}}
    only: []
  - {patch: pods/a/resize, content: strategic, body: {spec: {containers: [{name: app, resources: {requests: {cpu: 2}}}]}}, only: [message]}
  - {post: pods, body: {metadata: {name: b}, spec: {containers: [{name: app, image: a, resources: {requests: {cpu: 1}}}]}}, only: []}
  - patch: pods/b/resize?dryRun=All
    content: strategic
    only: [message, spec.containers.0.resources]
    each:
      - body: {spec: {containers: [{name: app, resources: {claims: [{name: gpu}]}}]}}
      - body: {spec: {containers: [{name: app, resources: {requests: {memory: 1Gi}, limits: {cpu: 2}}}]}}

  - {post: /apis/storage.k8s.io/v1/csidrivers?dryRun=All, body: {metadata: {name: a, generation: 7}}, only: [metadata.generation]}
  - post: /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations?dryRun=All
    body:
      metadata: {name: a}
      webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {namespace: a}}}]
  - post: /apis/flowcontrol.apiserver.k8s.io/v1/prioritylevelconfigurations
    body: {metadata: {name: a}, spec: {type: Limited, limited: {limitResponse: {type: Reject}}}}
    only: []
  - {patch: /apis/flowcontrol.apiserver.k8s.io/v1/prioritylevelconfigurations/a/status, body: {metadata: {deletionGracePeriodSeconds: 1, generateName: a}}}
  - post: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies
    body:
      metadata: {name: a}
      spec: {matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [a.io], apiVersions: [v1], resources: [a]}]}, validations: [{expression: "true"}]}
    only: []
  - patch: /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies/a/status?dryRun=All
    only: [details.causes.*.field, details.causes.*.reason, metadata.selfLink, status]
    each:
      - body: {status: {typeChecking: {expressionWarnings: [{warning: a, fieldRef: "a["}, {warning: a, fieldRef: " "}, {warning: a, fieldRef: "é%"}]}}}
      - body: {metadata: {selfLink: a}, status: {typeChecking: {expressionWarnings: [{warning: a, fieldRef: "spec.validations[0].expression"}]}}}

  - post: /apis/authorization.k8s.io/v1/selfsubjectaccessreviews
    body: {spec: {resourceAttributes: {verb: list, resource: pods}}}
    only: [status]
    cases:
      selectors as text: {spec.resourceAttributes: {fieldSelector: {rawSelector: a}, labelSelector: {rawSelector: "a b"}}}
      selectors in part:
        spec.resourceAttributes:
          fieldSelector: {requirements: [{key: a, operator: In, values: [b]}, {key: a, operator: Exists}]}
          labelSelector: {requirements: [{key: a, operator: Near}]}
  - {post: /apis/authentication.k8s.io/v1/tokenreviews, body: {spec: {token: a}, status: {authenticated: true, audiences: [a], user: {username: a}}}, only: [status]}
  - {get: pods, headers: {Impersonate-Group: dev}}
  - {get: pods?limit=1, headers: {Impersonate-Uid: "7", Impersonate-Extra-Team: red}}

  - post: /apis/resource.k8s.io/v1/deviceclasses?dryRun=All
    body: {metadata: {name: a}, spec: {selectors: [{cel: {}}]}}
    only: [message]
    cases:
      bound: {spec.selectors.0.cel.expression: "cel.bind(gpu, device.attributes['a.io'], gpu.model.contains(gpu.family) && gpu.cores > 1)"}
      bound wrongly: {spec.selectors.0.cel.expression: "cel.bind(name, device.driver, name > 1)"}
      bound to no truth value: {spec.selectors.0.cel.expression: "cel.bind(name, device.driver, name)"}
      three loops: {spec.selectors.0.cel.expression: "device.attributes.all(a, device.capacity.all(b, device.attributes[a].all(c, c.contains(b))))"}
      three costly loops: {spec.selectors.0.cel.expression: "device.attributes.all(a, device.capacity.all(b, device.attributes[a].all(c, a.contains(b))))"}
      four loops: {spec.selectors.0.cel.expression: "cel.bind(m, device.capacity, m.all(a, m.all(b, m.all(c, m.all(d, true)))))"}
      a domain by its name: {spec.selectors.0.cel.expression: "device.attributes.gpu.all(a, true)"}
