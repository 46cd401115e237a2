#!/bin/sh
# A release that never becomes ready must not take the old one down, and can be undone.
#
#     coracle run -- ./rollout.sh
set -eu

# The first request is one that only Coracle takes, so a run without it changes no other cluster.
kubectl create -f - <<END
{apiVersion: coracle.test/v1, kind: PodBehavior, metadata: {name: bad-release}, spec: {image: "web:2", ready: false}}
END

expect() {
    found=$(kubectl get deployment web -o "jsonpath={$1}")
    [ "$found" = "$2" ] || { echo "$1 is '$found', not '$2'" >&2; exit 1; }
}

kubectl create deployment web --image web:1 --replicas 3
kubectl rollout status deployment web

kubectl set image deployment web web=web:2
# The deadline for progress is ten minutes, which pass at once.
kubectl create -f - <<END
{apiVersion: coracle.test/v1, kind: ClockChange, spec: {advance: 11m}}
END
expect '.status.conditions[?(@.type=="Progressing")].reason' ProgressDeadlineExceeded
expect .status.availableReplicas 3

kubectl rollout undo deployment web
kubectl wait deployment web --for 'jsonpath={.status.updatedReplicas}=3'
expect '.spec.template.spec.containers[0].image' web:1
