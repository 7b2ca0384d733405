"""The errors that the engine raises on purpose."""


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


def require_compiled(compiled: bool, module: str) -> None:
    if not compiled:
        raise NotCompiledError(f"{module} is not compiled: run `make kernels` or `pip install .`")
