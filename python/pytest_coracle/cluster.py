"""A running cluster, and its test controls."""

import http.client
import json
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

CONTROLS = "/apis/coracle.test/v1"


class ApiError(Exception):
    """The server refused a request."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code


@dataclass(frozen=True)
class Cluster:
    """How to reach a cluster as its administrator."""

    server: str
    kubeconfig: Path
    token: str = field(repr=False)
    certificate_authority: str = field(repr=False)

    def request(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> Any:
        """Sends JSON, and returns the answer. A PATCH is a merge patch."""
        trust = ssl.create_default_context(cadata=self.certificate_authority)
        connection = http.client.HTTPSConnection(self.server.removeprefix("https://"), context=trust)
        media = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": media}
        try:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        answer = json.loads(text) if response.headers.get_content_type() == "application/json" else text
        if response.status >= 400:
            raise ApiError(response.status, answer["message"] if isinstance(answer, dict) else answer)
        return answer

    @contextmanager
    def fork(self) -> Iterator["Cluster"]:
        """A copy of the cluster as it is now, until the block ends."""
        with self._temporary("Fork", {}) as fork:
            status = fork["status"]
            yield Cluster(
                status["server"], Path(status["kubeconfigPath"]), status["token"], status["certificateAuthority"]
            )

    @contextmanager
    def fault(self, **spec: Any) -> Iterator[None]:
        """Makes requests fail or wait until the block ends. The arguments are the fields of a Fault's spec."""
        with self._temporary("Fault", spec):
            yield

    def freeze(self) -> None:
        """Stops the cluster's clock."""
        self._create("ClockChange", {"frozen": True})

    def advance(self, length: timedelta) -> None:
        """Moves the cluster's clock forward, and lets the built-in controllers follow it."""
        self._create("ClockChange", {"advance": f"{length.total_seconds():f}s"})

    def settle(self) -> None:
        """Returns when the built-in controllers have nothing left to do but wait for a time."""
        self._create("Settle", {})

    def _create(self, kind: str, spec: Mapping[str, Any]) -> Any:
        control = {"apiVersion": "coracle.test/v1", "kind": kind, "metadata": {"generateName": "pytest-"}, "spec": spec}
        return self.request("POST", f"{CONTROLS}/{kind.lower()}s", control)

    @contextmanager
    def _temporary(self, kind: str, spec: Mapping[str, Any]) -> Iterator[Any]:
        control = self._create(kind, spec)
        try:
            yield control
        finally:
            self.request("DELETE", f"{CONTROLS}/{kind.lower()}s/{control['metadata']['name']}")
