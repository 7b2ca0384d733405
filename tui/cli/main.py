"""The entry point of `puzzletui`. It imports all that it needs late, where Ctrl-C is handled."""

import os
import sys

_INTERRUPTED = 130


def main() -> None:
    sys.unraisablehook = _report_unraisable
    try:
        status = _run_process()
    except (KeyboardInterrupt, Exception) as error:
        if not _is_interrupt(error):
            raise
        status = _INTERRUPTED
    sys.exit(status)


def _run_process() -> int:
    import signal

    from tui.cli import streams

    try:
        streams.prepare()
        from tui.cli.root import run

        return run()
    except streams.ReaderGone:
        return streams.end_by_broken_pipe()
    finally:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # on the way out, nothing would catch it


def run(arguments: list[str]) -> int:
    """Run a command in this process, on the streams as they are, and return its exit status."""
    from tui.cli import root

    return root.run(arguments)


def _is_interrupt(error: BaseException | None) -> bool:
    """An interrupt in an import or a class definition can arrive wrapped in another error."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _report_unraisable(report: "sys.UnraisableHookArgs") -> None:
    """Python would print and drop an interrupt that lands in a callback, of which imports run many."""
    if _is_interrupt(report.exc_value):
        os._exit(_INTERRUPTED)
    sys.__unraisablehook__(report)
