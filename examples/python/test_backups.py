"""A fault exposes a bug that the happy path hides.

pip install pytest-coracle kubernetes
pytest
"""

from contextlib import suppress

import pytest
from kubernetes import client, config

from backups import NAMESPACE, reconcile, reconcile_naively


def jobs_after(reconciler):
    """Reconciles one backup a few times, as a controller would, and counts the Jobs."""
    config.load_kube_config()
    backup = {"name": "nightly"}
    for _ in range(3):
        with suppress(client.ApiException):
            reconciler(backup)
    return len(client.BatchV1Api().list_namespaced_job(NAMESPACE).items)


@pytest.mark.parametrize("reconciler", [reconcile_naively, reconcile])
def test_both_work_while_nothing_fails(coracle, reconciler):
    assert jobs_after(reconciler) == 1


@pytest.mark.parametrize(("reconciler", "jobs"), [(reconcile_naively, 2), (reconcile, 1)])
def test_a_lost_answer_makes_the_naive_one_run_the_backup_twice(coracle, reconciler, jobs):
    creates = {"verbs": ["create"], "resources": ["jobs"]}
    with coracle.fault(match=creates, times=1, error={"code": 504, "afterWrite": True}):
        assert jobs_after(reconciler) == jobs
