"""A Kubernetes cluster for each test."""

import sys
from collections.abc import Iterator

import pytest

from .cluster import ApiError, Cluster
from .server import binary, start

__all__ = ["ApiError", "Cluster", "binary", "start"]

# These clients read KUBECONFIG when they are imported, and would go on to use the developer's own cluster.
EAGER_CLIENTS = ("kubernetes.config.kube_config", "kubernetes_asyncio.config.kube_config")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("coracle_flags", "flags of `coracle run`, with paths from the root folder", type="args")


@pytest.fixture(scope="session")
def coracle_base(pytestconfig: pytest.Config) -> Iterator[Cluster]:
    """The cluster of which each test gets a copy. Put shared objects here, from a fixture of the session."""
    with start(pytestconfig.getini("coracle_flags"), pytestconfig.rootpath) as cluster:
        yield cluster


@pytest.fixture
def coracle(coracle_base: Cluster, monkeypatch: pytest.MonkeyPatch) -> Iterator[Cluster]:
    """A cluster for this test alone. KUBECONFIG names it."""
    with coracle_base.fork() as cluster:
        monkeypatch.setenv("KUBECONFIG", str(cluster.kubeconfig))
        for client in filter(None, map(sys.modules.get, EAGER_CLIENTS)):
            monkeypatch.setattr(client, "KUBE_CONFIG_DEFAULT_LOCATION", str(cluster.kubeconfig))
        yield cluster
