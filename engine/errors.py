"""The errors that the engine raises on purpose."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path


class PuzzleError(Exception):
    """Base of every deliberate error. Its message names the cause and the place, fit to show a person."""


class FileError(PuzzleError):
    """A file cannot be read or written."""


class LimitError(PuzzleError):
    """An input or an option is outside what the engine accepts."""


class ClusterError(PuzzleError):
    """A cluster cannot be reached, or cannot do the work."""


class WorkerKilled(ClusterError):
    """A task kills the workers that run it."""


class NotCompiledError(PuzzleError, ImportError):
    """A kernel was imported as plain Python."""


def require_compiled(package_file: str) -> None:
    """Python would otherwise import the source of a kernel in this package, which is wrong uncompiled."""
    files = set(Path(package_file).parent.rglob("*.*"))
    for source in (file for file in files if file.suffix == ".py" and file.stem != "__init__"):
        if files.isdisjoint(source.with_name(source.stem + suffix) for suffix in EXTENSION_SUFFIXES):
            raise NotCompiledError(f"{source} is not compiled: run `make kernels` or `pip install .`")
