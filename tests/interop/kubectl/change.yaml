# label, annotate, set, edit, patch, replace and scale.
files:
  settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {mode: replaced}
steps:
  - run: kubectl create deployment web --image=nginx
  - run: kubectl run shell --image=busybox
  - run: kubectl create configmap settings --from-literal=mode=fast
  - run: kubectl create secret generic login --from-literal=password=example
  - run: kubectl expose deployment web --port=80

  - run: kubectl label pod shell tier=web
  - run: kubectl label pod shell tier=db
  - run: kubectl label pod shell tier=db --overwrite
  - run: kubectl label configmaps,secrets --all team=red
  - run: kubectl label pod shell run-
  - run: kubectl label pod shell 'bad key=value'
  - run: kubectl annotate service web note='two words'
  - run: kubectl annotate service web note- other=value -o jsonpath='{.metadata.annotations}'
  - run: kubectl get pods,configmaps,secrets --show-labels

  - run: kubectl set image deployment/web nginx=nginx:1.27
  - run: kubectl set env deployment/web MODE=test LEVEL=1
  - run: kubectl set env deployment/web MODE- --from=secret/login
  - run: kubectl set resources deployment/web --limits=cpu=0.5,memory=1024Mi
  - run: kubectl set resources deployment/web --requests=cpu=2
  - run: kubectl set serviceaccount deployment/web robot
  - run: kubectl set selector service web tier=db
  - run: kubectl set image pod/shell shell=busybox:1.36

  - run: KUBE_EDITOR='sed -i s/fast/slow/' kubectl edit configmap settings
  - run: KUBE_EDITOR='sed -i s/ClusterFirst/Default/' kubectl edit deployment web
  - run: KUBE_EDITOR=true kubectl edit service web

  - run: kubectl patch deployment web -p '{"spec":{"template":{"spec":{"containers":[{"name":"side","image":"busybox"}]}}}}'
  - run: kubectl patch configmap settings --type=merge -p '{"data":{"more":"yes"}}'
  - run: kubectl patch configmap settings --type=merge -p '{"data":{"more":"yes"}}'
  - run: kubectl patch secret login --type=json -p '[{"op":"move","from":"/data/password","path":"/data/key"}]' -o yaml
  - run: kubectl patch secret login --type=json -p '[{"op":"remove","path":"/data/password"}]'
  - run: kubectl patch service web -p '{"spec":{"clusterIP":"10.96.0.9"}}'
  - run: kubectl patch deployment web -p '{"spec":{"replicas":-1}}'

  - run: kubectl get configmap settings -o yaml > old.yaml
  - run: kubectl replace -f settings.yaml -o yaml
  - run: kubectl replace -f old.yaml
  - run: kubectl replace -f settings.yaml --force

  - run: kubectl scale deployment web --replicas=3
  - run: kubectl scale deployment web --current-replicas=2 --replicas=4
  - run: kubectl scale deployment web --current-replicas=3 --replicas=0
  - run: kubectl scale deployment missing --replicas=1
  - run: kubectl get deployment web -o yaml
