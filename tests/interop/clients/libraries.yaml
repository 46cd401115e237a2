# The programs in examples/. An informer that fell back from a streamed list to a plain one would say so in its errors.
steps:
  - run: KUBECONFIG=~/.kube/config KUBE_FEATURE_WatchListClient=false go-client
  - run: kubectl delete configmap settings --namespace default
  - run: KUBECONFIG=~/.kube/config KUBE_FEATURE_WatchListClient=true go-client
  - run: kubectl delete configmap settings --namespace default
  - run: python-client
