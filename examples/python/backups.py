"""The heart of a small controller: a Job must run once for each backup that is asked for."""

from kubernetes import client

NAMESPACE = "default"


def job(**metadata):
    pod = {"restartPolicy": "Never", "containers": [{"name": "dump", "image": "postgres"}]}
    return {"metadata": metadata, "spec": {"template": {"spec": pod}}}


def reconcile_naively(backup):
    """Remembers in the backup that its Job was made. If the answer to the create is lost, it makes another."""
    if "job" not in backup:
        created = client.BatchV1Api().create_namespaced_job(NAMESPACE, job(generateName=f"{backup['name']}-"))
        backup["job"] = created.metadata.name


def reconcile(backup):
    """Names the Job after the backup, so that the server refuses a second one."""
    try:
        client.BatchV1Api().create_namespaced_job(NAMESPACE, job(name=backup["name"]))
    except client.ApiException as refusal:
        if refusal.status != 409:
            raise
    backup["job"] = backup["name"]
