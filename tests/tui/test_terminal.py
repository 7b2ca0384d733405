"""The real command, on a terminal that closes."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from engine.sokoban import Progress, load_collection
from engine.store import Store
from tui.terminal import closing

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

# With Textual's own queue of 30 writes, only some runs fill it before they end.
PROGRAM = """
from textual.drivers import _writer_thread
from tui.cli.main import main
_writer_thread.MAX_QUEUED_WRITES = 2
main()
"""


def read_until(terminal, text):
    seen = b""
    while text not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 65536)


@pytest.mark.parametrize("hangup", [True, False])
def test_closing_the_terminal_during_a_solve_saves_and_ends(hangup):
    terminal, inside = os.openpty()
    app = subprocess.Popen(
        [sys.executable, "-c", PROGRAM, "sasquatch5"],
        stdin=inside,
        stdout=inside,
        stderr=inside,
        cwd=Path(__file__).parents[2],
        env={**os.environ, "COLUMNS": "160", "LINES": "50"},
        start_new_session=True,
    )
    os.close(inside)
    try:
        with os.fdopen(terminal, "wb", buffering=0) as keys:
            read_until(terminal, b"1/50")
            keys.write(b"p\x1b[A\x1b[D\x1b[B\x1b[Cs")
            read_until(terminal, b"Best:")
        if hangup:
            app.send_signal(signal.SIGHUP)
            app.send_signal(signal.SIGCONT)  # as the system does
        assert app.wait(30) == 128 + signal.SIGHUP
    finally:
        app.kill()
    assert Store().setting("tab", "") == "sokoban"
    assert Progress(Store()).resume_game(load_collection("sasquatch5").levels[-1]).moves


@pytest.mark.parametrize("closed", [False, True])
def test_the_app_is_resumed_only_while_it_has_a_terminal(monkeypatch, closed):
    resumed = []
    monkeypatch.setattr(closing, "terminal_closed", lambda: closed)
    before = signal.signal(signal.SIGCONT, lambda *_: resumed.append(True))
    try:
        closing.resume_only_on_a_terminal()
        signal.raise_signal(signal.SIGCONT)
    finally:
        signal.signal(signal.SIGCONT, before)
    assert bool(resumed) is not closed
