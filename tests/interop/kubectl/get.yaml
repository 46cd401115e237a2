# get, describe and wait.
steps:
  - run: kubectl get pods
  - run: kubectl run b --image=nginx:1.27 --labels=tier=web,rank=1 --port=80 --env=MODE=test
  - run: kubectl run a --image=httpd --labels=tier=web,rank=2
  - run: kubectl run c --image=caddy --labels=tier=db --overrides='{"spec":{"nodeName":"node"}}'
  - run: kubectl create deployment web --image=nginx
  - run: kubectl expose deployment web --port=80
  - run: kubectl get po
  - run: kubectl get pods,deploy,svc -o wide
  - run: kubectl get pods --all-namespaces --show-labels
  - run: kubectl get pods -L rank --no-headers
  - run: kubectl get pods -l 'tier in (web),rank!=1'
  - run: kubectl get pods --field-selector spec.nodeName=node
  - run: kubectl get pods --field-selector spec.priority=0
  - run: kubectl get pods --sort-by='.spec.containers[0].image'
  - run: kubectl get pods --chunk-size=1 -o name
  - run: kubectl get pods -o custom-columns=NAME:.metadata.name,QOS:.status.qosClass
  - run: kubectl get pod a -o jsonpath='{.spec.containers[*].imagePullPolicy}'
  - run: kubectl get service web -o json
  - run: kubectl get deployment web --subresource=scale
  - run: kubectl get all
  - run: kubectl get pod a missing
  - run: kubectl get things
  - run: kubectl describe pod b
  - {name: b, get: pods/b, only: []}
  - post: events
    body:
      metadata: {name: b.1}
      involvedObject: {kind: Pod, name: b, namespace: $(ns), uid: $(b.uid)}
      type: Normal
      reason: Tested
      message: It was looked at
      source: {component: test}
    only: []
  - run: kubectl describe pod b | sed -n '/^Events/,$p'

  - {name: watch, start: kubectl get pods -l tier=web --watch --output-watch-events, count: 3}
  - {name: waiter, start: kubectl wait pod/a --for=condition=Ready --timeout=15s}
  - run: kubectl patch pod a --subresource=status -p '{"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}}'
  - {next: waiter, count: all}
  - run: kubectl label pod c tier=web --overwrite
  - run: kubectl delete pod b
  - {next: watch, count: 4}
  - run: kubectl wait pod/a --for=jsonpath='{.status.phase}'=Running
  - run: kubectl wait pod/b --for=delete
  - run: kubectl wait pod/c --for=condition=Ready --timeout=0
  - run: kubectl wait configmap/missing --for=condition=Ready
