# apply with its three-way merge and -k, diff, and delete.
files:
  first.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, labels: {old: label}}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - {name: web, image: "nginx:1.26", env: [{name: OLD, value: "1"}, {name: KEPT, value: "2"}]}
            - {name: side, image: "busybox:1.36"}
          volumes: [{name: data, emptyDir: {}}]
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
  second.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      strategy: {type: Recreate}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - {name: web, image: "nginx:1.27", env: [{name: NEW, value: "3"}, {name: KEPT, value: "2"}]}
          volumes: [{name: data, secret: {secretName: login}}]
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{name: https, port: 443}, {name: http, port: 80}]}
  base/kustomization.yaml: |
    namePrefix: test-
    resources: [pod.yaml]
    configMapGenerator: [{name: settings, literals: [mode=fast]}]
    secretGenerator: [{name: login, literals: [password=example]}]
  base/pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: shell}
    spec:
      nodeName: node
      containers: [{name: shell, image: busybox, envFrom: [{configMapRef: {name: settings}}]}]
steps:
  - run: kubectl apply -f first.yaml --dry-run=server
  - run: kubectl apply -f first.yaml
  - run: kubectl apply -f first.yaml
  - run: kubectl diff -f first.yaml
  - run: kubectl scale deployment web --replicas=3
  - run: kubectl set env deployment/web --containers=web THEIRS=4
  - {run: kubectl diff -f second.yaml, mask: ['\S*(?:LIVE|MERGED)-\d+', '\t.*']}
  - run: kubectl apply -f second.yaml
  - run: kubectl get -f second.yaml -o yaml
  - run: kubectl apply view-last-applied service/web
  - run: kubectl create configmap plain
  - {run: kubectl apply -f -, body: {apiVersion: v1, kind: ConfigMap, metadata: {name: plain}, data: {key: value}}}
  - {run: kubectl apply -f -, body: {apiVersion: v1, kind: ConfigMap, metadata: {name: new}, data: {a b: value}}}
  - {run: kubectl apply -f -, body: {apiVersion: v1, kind: Thing, metadata: {name: new}}}
  - run: kubectl apply -k base
  - run: kubectl apply -k base
  - run: kubectl get pods,configmaps,secrets

  - run: kubectl delete -f second.yaml --dry-run=server
  - run: kubectl delete -f second.yaml
  - run: kubectl delete -f second.yaml
  - run: kubectl delete -f second.yaml --ignore-not-found
  - run: kubectl delete pod test-shell --wait=false
  - run: kubectl get pods
  - run: kubectl delete pod test-shell --force --grace-period=0
  - run: kubectl patch configmap plain -p '{"metadata":{"finalizers":["example.com/hold"]}}'
  - {name: deleter, start: kubectl delete configmap plain, count: 1}
  - run: kubectl patch configmap plain -p '{"metadata":{"finalizers":null}}'
  - {next: deleter, count: all}
  - run: kubectl delete configmaps,secrets --all
  - run: kubectl get pods,configmaps,secrets
