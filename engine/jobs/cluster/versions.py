"""Compares the Python and the Dask of a cluster's machines with this one's."""

import sys

import distributed

from engine.errors import ClusterError
from engine.jobs.tasks import notices


class Versions:
    """Dask promises nothing across releases, but near ones often work. So another is named, and tried."""

    def __init__(self) -> None:
        self._others: dict[str, str] = {}  # for each other Dask, the first machine seen with it

    def check(self, machine: str, python: str, dask: str) -> None:
        ours, theirs = f"{sys.version_info.major}.{sys.version_info.minor}", ".".join(python.split(".")[:2])
        if theirs != ours:  # code travels as bytecode
            raise ClusterError(f"{machine} runs Python {theirs}; it needs {ours}, as on this machine")
        if dask != distributed.__version__ and dask not in self._others:
            self._others[dask] = machine
            notices.warning(f"{_difference({dask: machine})}; they may not work together")

    def refuse_if_other(self, worker: str, dask: str) -> None:
        """For a worker that died before any with its Dask had finished a task."""
        if dask != distributed.__version__:
            raise ClusterError(f"a worker died at its first task; {_difference({dask: worker})}: {_REMEDY}")

    def blame(self, problem: str, detail: str = "") -> ClusterError:
        """A difference in Dask says more than the error that it causes."""
        if self._others:
            return ClusterError(f"{problem}; {_difference(self._others)}: {_REMEDY}")
        return ClusterError(f"{problem}: {detail}" if detail else problem)


_REMEDY = "install the same Dask everywhere"


def _difference(others: dict[str, str]) -> str:
    theirs = ", ".join(f"{machine} has Dask {version}" for version, machine in others.items())
    return f"{theirs}, and this machine has {distributed.__version__}"
