# Narrowed to the groups and kinds that Coracle serves.
steps:
  - get: /api
  - get: /api/
  - get: /api/v1
    only:
      - kind
      - groupVersion
      - resources.(name=bindings|configmaps|events|namespaces|nodes|pods|secrets|serviceaccounts|services)
      - resources.(name=namespaces/finalize|namespaces/status|nodes/status|pods/binding|pods/status|services/status)
  - {get: /apis, only: [kind, apiVersion, groups.(name=apps)]}
  - get: /apis/apps
  - get: /apis/apps/
  - get: /apis/apps/v1
    only: [kind, apiVersion, groupVersion, resources.(name=deployments|deployments/scale|deployments/status)]
  - get: /api
    accept: discovery
    only:
      - kind
      - apiVersion
      - metadata
      - items.*.metadata
      - items.*.versions.*.version
      - items.*.versions.*.freshness
      - items.*.versions.*.resources.(resource=bindings|configmaps|events|namespaces|secrets)
  - get: /apis
    accept: discovery
    only:
      - kind
      - items.(name=apps).metadata
      - items.(name=apps).versions.*.resources.(resource=deployments)
  - get: /apis
    only: [kind]
    each:
      - name: as client-go asks
        accept: application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json
      - name: an old client gets the plain form
        accept: application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json
      - {name: YAML, accept: yaml}
      - {name: protobuf or JSON, accept: "application/vnd.kubernetes.protobuf, */*", only: [kind]}
  - {get: /version, only: [major, minor, emulationMajor, emulationMinor]}
  - get: /healthz
  - get: /livez
  - get: /readyz
  - get: /livez/ping
  - get: /readyz/etcd
  - get: /readyz/missing
  - get: /readyz?exclude=etcd
  - {get: /readyz?verbose, mask: ['(?:\[\+\].* ok\n)+']}
