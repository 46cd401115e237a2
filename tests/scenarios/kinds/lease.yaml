steps:
  - name: leader
    put: coordination.k8s.io/v1:leases/leader
    body: {metadata: {name: leader}, spec: {holderIdentity: a, leaseDurationSeconds: 15, renewTime: "2020-01-01T00:00:00.000001Z", strategy: Any, preferredHolder: b}}
  - {post: coordination.k8s.io/v1:leases, body: {metadata: {name: Bad, finalizers: [mine]}, spec: {leaseDurationSeconds: 0, leaseTransitions: -1}}}
  - put: coordination.k8s.io/v1:leases/leader?dryRun=All
    body: $(leader)
    cases:
      taken over: {spec: {holderIdentity: b, leaseTransitions: 1}}
      no version: {metadata.resourceVersion: null}
      negative: {spec.leaseDurationSeconds: -1}
  - {get: coordination.k8s.io/v1:leases, accept: table}
  - {delete: coordination.k8s.io/v1:leases/leader}
