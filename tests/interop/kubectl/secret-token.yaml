# The token in a Secret: what it says, and when it ends.
controllers: true
files:
  token: |
    kubectl create -f - >/dev/null <<END
    {apiVersion: v1, kind: Secret, type: kubernetes.io/service-account-token, metadata: {name: $1, finalizers: [example.com/kept], annotations: {kubernetes.io/service-account.name: default}}}
    END
    kubectl wait secret/$1 --for 'jsonpath={.data.token}' >/dev/null
    kubectl get secret $1 -o 'jsonpath={.data.token}' | base64 -d >$1
  review: |
    read -r TOKEN <$1
    kubectl create --validate=false -o 'jsonpath={.status}' -f - <<<"{apiVersion: authentication.k8s.io/v1, kind: TokenReview, spec: {token: $TOKEN}}"
steps:
  - run: bash token good && cut -d. -f2 good | tr '_-' '/+' | { base64 -d 2>/dev/null; true; }
  - run: bash review good
  - run: bash token replaced && kubectl patch secret replaced -p '{"stringData":{"token":"other"}}' && bash review replaced
  - run: bash token deleted && kubectl delete secret deleted --wait=false && bash review deleted
