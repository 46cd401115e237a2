# apply --server-side: conflicts, force, diff, and the way there from client-side apply.
managed_fields: true
files:
  first.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: web, image: "nginx:1", env: [{name: OLD, value: a}]}]}
  second.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: web, image: "nginx:2"}]}
steps:
  - run: kubectl apply --server-side -f first.yaml --dry-run=server
  - run: kubectl apply --server-side -f first.yaml
  - run: kubectl diff --server-side -f first.yaml
  - run: kubectl scale deployment web --replicas=3
  - run: kubectl apply --server-side -f second.yaml
  - run: kubectl apply --server-side -f second.yaml --force-conflicts
  - get: apps/v1:deployments/web
  - run: kubectl delete -f second.yaml

  - run: kubectl apply -f first.yaml
  - run: kubectl apply --server-side -f second.yaml
  - get: apps/v1:deployments/web
  - run: kubectl apply -f first.yaml
  - get: apps/v1:deployments/web
