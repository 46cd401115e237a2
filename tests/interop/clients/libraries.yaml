# The Go example's tests, and the official Python client. An informer that fell back from a streamed list to a plain
# one would say so in its errors.
files:
  client.py: |
    from kubernetes import client, config, dynamic, watch

    NAMESPACE = "default"

    config.load_kube_config()
    core = client.CoreV1Api()

    settings = client.V1ConfigMap(metadata=client.V1ObjectMeta(name="settings"), data={"colour": "blue"})
    created = core.create_namespaced_config_map(NAMESPACE, settings)
    core.patch_namespaced_config_map("settings", NAMESPACE, {"data": {"colour": "red"}})
    try:
        core.replace_namespaced_config_map("settings", NAMESPACE, created)
    except client.ApiException as refusal:
        print("a stale update:", refusal.status)
    core.delete_namespaced_config_map("settings", NAMESPACE)

    since = created.metadata.resource_version
    for event in watch.Watch().stream(core.list_namespaced_config_map, NAMESPACE, resource_version=since):
        print(event["type"], event["object"].data)
        if event["type"] == "DELETED":
            break

    pods = dynamic.DynamicClient(client.ApiClient()).resources.get(api_version="v1", kind="Pod")
    pods.create({"metadata": {"name": "web"}, "spec": {"containers": [{"name": "app", "image": "nginx"}]}}, NAMESPACE)
    for pod in core.list_namespaced_pod(NAMESPACE).items:
        print(pod.metadata.name, pod.spec.restart_policy, pod.status.qos_class)
steps:
  - run: KUBECONFIG=~/.kube/config KUBE_FEATURE_WatchListClient=false go-example
  - run: KUBECONFIG=~/.kube/config KUBE_FEATURE_WatchListClient=true go-example
  - run: python3 client.py
