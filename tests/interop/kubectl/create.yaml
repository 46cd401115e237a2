# create, run and expose, which send protobuf.
files:
  app.properties: "colour=blue\n"
  typo.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: typo}
    date: {key: value}
steps:
  - run: kubectl create configmap settings --from-literal=mode=fast --from-file=app.properties
  - run: kubectl create configmap settings
  - run: kubectl create configmap Settings
  - run: kubectl get configmap settings -o yaml
  - run: kubectl create secret generic login --from-literal=password=example -o yaml
  - run: kubectl create secret docker-registry pull --docker-server=example.com --docker-username=a --docker-password=b
  - run: kubectl create serviceaccount robot
  - run: kubectl create namespace extra
  - run: kubectl create configmap lost --namespace missing
  - run: kubectl create deployment web --image=nginx --replicas=2 --port=80 -o yaml
  - run: kubectl create deployment trial --image=nginx --dry-run=server
  - run: kubectl create service clusterip headless --clusterip=None
  - run: kubectl create service nodeport door --tcp=80:8080 --node-port=30008
  - run: kubectl create -f typo.yaml
  - run: kubectl create -f typo.yaml --validate=warn
  - run: kubectl run shell --image=busybox:1.36 --restart=Never --env=MODE=test --port=8080 -o yaml -- sleep 60
  - run: kubectl run shell --image=busybox
  - run: kubectl expose pod shell
  - run: kubectl expose deployment web --type=NodePort -o yaml
  - run: kubectl expose deployment missing --port=80
  - run: kubectl get pods,deployments,services,configmaps,secrets,serviceaccounts
