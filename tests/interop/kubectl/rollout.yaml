# rollout, scale and drain, on nodes that run Pods.
controllers: true
nodes: 2
files:
  sets.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: "db:1"}]}}
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: log}
    spec:
      selector: {matchLabels: {app: log}}
      template: {metadata: {labels: {app: log}}, spec: {containers: [{name: app, image: "log:1"}]}}
steps:
  # Only the last line of a status is the same each time.
  - run: kubectl create deployment web --image=nginx:1 --replicas=2 && kubectl rollout status deployment/web | tail -1
  - run: kubectl set image deployment/web nginx=nginx:2 && kubectl annotate deployment/web kubernetes.io/change-cause=second
  - run: kubectl rollout status deployment/web | tail -1
  - run: kubectl rollout history deployment/web
  - run: kubectl scale deployment/web --replicas=4 && kubectl rollout status deployment/web | tail -1
  - run: kubectl rollout pause deployment/web && kubectl rollout restart deployment/web
  - run: kubectl rollout resume deployment/web && kubectl rollout restart deployment/web && kubectl rollout status deployment/web | tail -1

  # An image that cannot be pulled stalls the rollout, which says so and can be undone.
  - run: kubectl set image deployment/web nginx=missing && kubectl patch deployment/web -p '{"spec":{"progressDeadlineSeconds":2}}'
  - run: kubectl rollout status deployment/web >/dev/null
  - run: kubectl get deployment/web -o wide
  - run: kubectl patch deployment/web -p '{"spec":{"progressDeadlineSeconds":600}}' && kubectl rollout undo deployment/web
  - run: kubectl wait deployment/web --for=jsonpath='{.status.conditions[?(@.type=="Progressing")].reason}'=NewReplicaSetAvailable
  - run: kubectl get deployment/web -o wide && kubectl rollout history deployment/web

  - run: kubectl apply -f sets.yaml && kubectl rollout status statefulset/db | tail -1 && kubectl rollout status daemonset/log | tail -1
  - run: kubectl set image statefulset/db daemonset/log app=other && kubectl rollout status statefulset/db | tail -1 && kubectl rollout status daemonset/log | tail -1
  - run: kubectl rollout undo statefulset/db daemonset/log && kubectl rollout status statefulset/db | tail -1 && kubectl rollout status daemonset/log | tail -1
  - run: kubectl rollout history statefulset/db daemonset/log && kubectl get statefulsets,daemonsets -o wide

  - run: kubectl create poddisruptionbudget web --selector=app=web --max-unavailable=100% && kubectl wait pdb/web --for=condition=DisruptionAllowed
  - run: kubectl drain node-1 --ignore-daemonsets 2>/dev/null | sed -n '1p;$p'
  - run: kubectl get pods --field-selector=spec.nodeName=node-1 -o jsonpath='{.items[*].metadata.labels.app}'
