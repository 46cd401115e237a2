define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
  - &ended {name: app, state: {terminated: {exitCode: 0}}}
  - &failed {name: app, state: {terminated: {exitCode: 1}}}
  - &running {name: app, state: {running: {}}}
steps:
  - {name: web, post: pods, body: *pod, only: [], with: {spec.resourceClaims: [{name: gpu, resourceClaimName: gpu}]}}
  - put: pods/web/status?dryRun=All
    body: $(web)
    only: [message, details, status, metadata.generation, metadata.labels, metadata.ownerReferences, spec.nodeName]
    cases:
      only status and labels change:
        metadata: {labels: {a: b}, ownerReferences: [{apiVersion: v1, kind: Node, name: one, uid: one}], deletionTimestamp: "2030-01-01T00:00:00Z"}
        spec.nodeName: one
        status: {phase: Anything, qosClass: null}
      one address: {status.podIP: 10.0.0.1}
      a list of addresses: {status.podIPs: [{ip: 10.0.0.1}, {ip: "fd00::1"}]}
      addresses disagree: {status: {podIP: 10.0.0.2, podIPs: [{ip: 10.0.0.1}, {ip: "fd00::1"}]}}
      odd addresses: {status: {podIP: 010.0.0.1, hostIP: "FD00::1", hostIPs: [{ip: "FD00::1"}]}}
      bad address: {status.podIP: nowhere}
      bad second address: {status.podIPs: [{ip: 10.0.0.1}, {ip: nowhere}]}
      bad third address: {status.podIPs: [{ip: 10.0.0.1}, {ip: "fd00::1"}, {ip: nowhere}]}
      one family twice: {status.podIPs: [{ip: 10.0.0.1}, {ip: 10.0.0.2}]}
      host address alone is unchecked: {status.hostIP: nowhere}
      host addresses: {status: {hostIP: 10.0.0.9, hostIPs: [{ip: 10.0.0.1}, {ip: 10.0.0.2}]}}
      class: {status.qosClass: Guaranteed}
      conditions: {status.conditions: [{type: not a name, status: "True", observedGeneration: -1}, {status: "True"}]}
      generation and nominee: {status: {observedGeneration: -1, nominatedNodeName: No_Node}}
      claims: {status.resourceClaimStatuses: [{name: gpu, resourceClaimName: Bad}, {name: gpu}, {name: other}]}
      users: {status.containerStatuses: [{name: app, user: {linux: {uid: -1, gid: 2147483648, supplementalGroups: [1, -1]}}}]}
      rounded and gated fields:
        status.extendedResourceClaimStatus: {resourceClaimName: a}
        status.containerStatuses: [{name: app, allocatedResources: {cpu: 1u}, resources: {limits: {cpu: 1u}}, allocatedResourcesStatus: [{name: a}]}]
      mirror annotation: {metadata.annotations: {kubernetes.io/config.mirror: a}}
  - patch: pods/web/status
    only: [status]
    each:
      - body: {status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", observedGeneration: 1}]}}
      - body: {status: {observedGeneration: null, conditions: [{type: Other, status: "True"}, {type: Ready, status: "True"}]}}
  - {get: pods/web/status, only: [kind, status]}
  - post: pods
    body: *pod
    only: []
    cases:
      never:
        metadata.name: never
        spec: {restartPolicy: Never, os: {name: windows}}
        spec.initContainers: [{name: init, image: busybox}, {name: sidecar, image: busybox, restartPolicy: Always}]
      retry: {metadata.name: retry, spec.restartPolicy: OnFailure}
  - only: [details.causes]
    each:
      - {patch: pods/web/status, body: {status: {containerStatuses: [*ended], ephemeralContainerStatuses: [*failed]}}}
      - {patch: pods/web/status, body: {status: {containerStatuses: [*running], ephemeralContainerStatuses: [*running]}}}
      - {patch: pods/retry/status, body: {status: {containerStatuses: [*failed]}}}
      - {patch: pods/retry/status, body: {status: {containerStatuses: [*running]}}}
      - {patch: pods/retry/status, body: {status: {containerStatuses: [*ended]}}}
      - {patch: pods/retry/status, body: {status: {containerStatuses: [*running]}}}
      - patch: pods/never/status
        body: {status: {containerStatuses: [*failed], initContainerStatuses: [{<<: *ended, name: init}, {<<: *ended, name: sidecar}]}}
      - patch: pods/never/status
        body: {status: {containerStatuses: [{<<: *running, user: {linux: {uid: 1, gid: 1}}}], initContainerStatuses: [{name: sidecar}, {name: init}]}}
