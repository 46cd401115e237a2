# A chart through its whole life.
files:
  shop/Chart.yaml: "{apiVersion: v2, name: shop, version: 1.0.0, kubeVersion: '>=1.34.0-0'}"
  shop/values.yaml: "{replicas: 1, cache: false}"
  shop/crds/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {plural: widgets, kind: Widget}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  shop/templates/shop.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop}
    spec:
      replicas: {{ .Values.replicas }}
      selector: {matchLabels: {app: shop}}
      template:
        metadata: {labels: {app: shop}}
        spec: {containers: [{name: app, image: nginx}]}
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: shop}
    {{- if .Values.cache }}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: cache}
    {{- end }}
define:
  - &objects kubectl get deployments,configmaps,widgets -o custom-columns=KIND:kind,NAME:metadata.name,REPLICAS:spec.replicas
steps:
  - run: helm install shop ./shop | grep -v DEPLOYED
  - run: *objects
  - run: helm upgrade shop ./shop --set replicas=3,cache=true | grep -v DEPLOYED
  - run: *objects
  - run: helm upgrade shop ./shop --set replicas=-1,cache=true
  - run: helm rollback shop 1
  - run: *objects
  - run: kubectl get secrets -o custom-columns=NAME:metadata.name,STATUS:metadata.labels.status
  - run: helm uninstall shop
  - run: *objects
  - run: kubectl get secrets
