# The kinds of resource.k8s.io.
define:
  - &claim
    metadata: {name: gpu}
    spec:
      devices:
        requests:
          - {name: a, exactly: {deviceClassName: gpu, capacity: {requests: {memory: 1}}, tolerations: [{key: a}]}}
          - {name: b, firstAvailable: [{name: all, deviceClassName: gpu, allocationMode: All}, {name: one, deviceClassName: gpu}]}
  - &result {request: b/one, driver: example.com, pool: a/b, device: gpu-0}
  - &device {driver: example.com, pool: a/b, device: gpu-0}
  - &slice
    metadata: {name: node-a}
    spec: {driver: example.com, pool: {name: a, resourceSliceCount: 1}, nodeName: a}
steps:
  - get: /apis/resource.k8s.io/v1
  - post: /apis/resource.k8s.io/v1/deviceclasses
    body: {metadata: {name: gpu}}
    cases:
      bad class:
        metadata: {name: A, finalizers: [mine]}
        spec=:
          selectors: [{}, {cel: {expression: $(repeat 10241 a)}}]
          config: [{}, {opaque: {}}, {opaque: {driver: a, parameters: [1]}}, {opaque: {driver: a, parameters: {a: $(repeat 10240 a)}}}]
      bad expressions:
        spec.selectors:
          - cel: {expression: device.driver}
          - cel: {expression: device.color == 1}
          - cel: {expression: 'device.capacity["a"].memory.compareTo(quantity("1Gi")) >= 0 && device.attributes["a"].model == "b"'}
      valid class:
        spec: {extendedResourceName: x, selectors: [{cel: {expression: device.driver == "a"}}], config: [{opaque: {driver: a, parameters: {a: 1}}}]}
  - patch: /apis/resource.k8s.io/v1/deviceclasses/gpu
    each:
      - body: {spec: {selectors: [{}]}}
      - body: {spec: {config: null}}
  - {get: /apis/resource.k8s.io/v1/deviceclasses, accept: table}
  - post: resource.k8s.io/v1:resourceclaims
    body: *claim
    cases:
      bad requests:
        spec.devices.requests=:
          - {name: A}
          - {name: a, exactly: {allocationMode: Some}, firstAvailable: [{name: a, deviceClassName: A, count: -1}, {name: a, deviceClassName: a, allocationMode: All, count: 1}]}
          - {name: a, exactly: {deviceClassName: a, tolerations: [{key: "a b", operator: Is, effect: Evict}, {operator: Exists, value: a}, {value: "a b"}]}}
      bad constraints:
        spec.devices.constraints=:
          - {requests: [a, a, b/one, b/two, a/b/c, C]}
          - {matchAttribute: ""}
          - {matchAttribute: 1a}
          - {matchAttribute: /}
          - {distinctAttribute: a_b/$(repeat 33 a)}
      bad config: {spec.devices.config: [{requests: [c]}]}
      admin access: {spec.devices.requests.0.exactly.adminAccess: true}
      valid claim: {}
      empty claim: {metadata.name: empty, spec: null}
  - {patch: resource.k8s.io/v1:resourceclaims/empty, body: {spec: {devices: {requests: [{name: a}]}}}}
  - patch: resource.k8s.io/v1:resourceclaims/gpu/status
    each:
      - body: {status: {reservedFor: [{}, {}]}}
      - body: {status: {allocation: {nodeSelector: {}, devices: {results: [{request: c, pool: A/, device: A}], config: [{}, {source: Elsewhere}]}}}}
      - body: {status: {allocation: {devices: {results: [{<<: *result, adminAccess: true}]}}}}
      - body: {status: {devices: [*device, *device]}}
      - body: {status: {allocation: {devices: {results: [*result]}}, reservedFor: [{resource: pods, name: a, uid: a}], devices: [*device]}}
      - body: {status: {allocation: {devices: {results: [{<<: *result, device: gpu-1}]}}}}
      - body:
          status:
            devices:
              - <<: *device
                data: 1
                conditions: [{type: "a b", status: Maybe, observedGeneration: -1, reason: "a b"}]
                networkData: {hardwareAddress: $(repeat 129 a), ips: [x, 010.0.0.1/8, 10.0.0.1/8, 10.0.0.1/8]}
  - {get: resource.k8s.io/v1:resourceclaims, accept: table}
  - {patch: resource.k8s.io/v1:resourceclaims/gpu/status, body: {status: {allocation: null, reservedFor: null}}}
  - delete: resource.k8s.io/v1:resourceclaims/gpu
  - {patch: /api/v1/namespaces/$(ns), body: {metadata: {labels: {resource.kubernetes.io/admin-access: "true"}}}}
  - post: resource.k8s.io/v1:resourceclaimtemplates
    body: {metadata: {name: gpu}, spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu, adminAccess: true}}]}}}}
    cases:
      bad template: {spec.metadata: {name: a, labels: {a: "b c"}}, spec.spec.devices.requests.0.name: A}
      valid template: {spec.metadata.labels: {a: b}}
  - {patch: resource.k8s.io/v1:resourceclaimtemplates/gpu, body: {spec: {spec: null}}}
  - post: /apis/resource.k8s.io/v1/resourceslices
    body: *slice
    cases:
      empty slice: {spec=: {pool: {generation: -1}, nodeName: "", allNodes: false, perDeviceNodeSelection: true}}
      several places: {spec: {allNodes: true, nodeSelector: {nodeSelectorTerms: [{}, {}]}}}
      bad devices:
        spec.devices=:
          - {name: A, attributes: {1a: {}}}
          - {name: a, attributes: {a: {int: 1, string: $(repeat 65 a), version: "1.0"}}, capacity: {/a: {value: 1}}}
          - {name: a, attributes: {a: {version: 1.0.0-01}}}
      valid slice:
        spec.devices: [{name: a, nodeName: b, taints: [{key: a}], attributes: {example.com/v: {version: 1.0.0-rc.1+a}}, capacity: {memory: {value: 1Gi}}}]
      everywhere: {metadata.name: all, spec: {nodeName: null, allNodes: true}}
  - patch: /apis/resource.k8s.io/v1/resourceslices/node-a
    each:
      - body: {spec: {driver: b, pool: {name: b}, nodeName: b}}
      - body: {spec: {pool: {generation: 1}}}
  - {get: "/apis/resource.k8s.io/v1/resourceslices?fieldSelector=spec.nodeName=a,spec.driver=example.com", accept: table}
  - {get: /apis/resource.k8s.io/v1/resourceslices?fieldSelector=spec.pool.name=a, only: [code, reason]}
