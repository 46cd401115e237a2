"""Starts the binary."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

from .cluster import Cluster

# The cluster lasts as long as this command, which ends with its input. So it cannot outlive a pytest that is killed.
HOLDER = "import os, sys; print(os.environ['KUBECONFIG'], flush=True); sys.stdin.read()"


def binary() -> Path:
    """$CORACLE_BINARY, or else the one that came with this package, which need not be on PATH."""
    if chosen := os.environ.get("CORACLE_BINARY"):
        return Path(chosen).absolute()
    for file in metadata.files("pytest-coracle") or []:
        if file.name in ("coracle", "coracle.exe"):
            return Path(file.locate()).resolve()
    raise FileNotFoundError("pytest-coracle was installed without its binary; set CORACLE_BINARY")


@contextmanager
def start(flags: Sequence[str] = (), folder: Path | None = None) -> Iterator[Cluster]:
    """Runs a cluster until the block ends. The flags are those of `coracle run`, and their paths start at the folder."""
    command = [str(binary()), "run", *flags, "--", sys.executable, "-I", "-S", "-X", "utf8", "-c", HOLDER]
    # In a session of its own it outlives Ctrl-C, for as long as the fixtures' clean-up needs it.
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", start_new_session=True
    ) as process:
        line = process.stdout.readline().rstrip("\n") if process.stdout else ""
        if not line:
            raise RuntimeError(f"coracle ended with code {process.wait()}; its standard error says why")
        kubeconfig = Path(line)
        entries = dict(re.findall(r"(server|token): [\"']?([^\"'\s]+)", kubeconfig.read_text()))
        yield Cluster(entries["server"], kubeconfig, entries["token"], kubeconfig.with_name("ca.crt").read_text())
