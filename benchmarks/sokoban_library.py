"""Time and memory of the app on a folder of collections, and on many times as many. Needs Linux.

The app runs on an 80x24 pseudo-terminal, first with no index and then with the one that it built.
The last run has records for many of the levels. Their moves are made up, since the lists read only counts.
"""

import argparse
import fcntl
import os
import pty
import re
import select
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random

from engine.sokoban import Finder, Metric, Snapshot
from engine.sokoban.formats.sources import read_source
from engine.sokoban.level import board_key
from engine.sokoban.library.records.known_levels import add_level
from engine.sokoban.library.records.table import Kind, Record, add_record
from engine.storage.files import MEGABYTE, store_path
from engine.store import Store

_PATIENCE_SECONDS = 900
_KEYS_TIMED = 10
_UNSOLVED = b"\x1b[17~"  # F6
_RECORDS = b"\x1b[15~"  # F5


class App:
    def __init__(self, terminal: int, pid: int) -> None:
        self._terminal, self._pid = terminal, pid
        self.readers: dict[str, int] = {}  # the peak megabytes of each
        self.started = time.perf_counter()

    def wait(self, pattern: str, since: float | None = None) -> float:
        """Seconds from the start, or from `since`, until the app draws this."""
        drawn = b""
        while not re.search(pattern.encode(), drawn):
            if not select.select([self._terminal], [], [], _PATIENCE_SECONDS)[0]:
                raise TimeoutError(pattern)
            drawn = drawn[-200:] + os.read(self._terminal, 1 << 16)
        return time.perf_counter() - (since or self.started)

    def press(self, keys: bytes, pattern: str) -> float:
        while select.select([self._terminal], [], [], 0.05)[0]:
            os.read(self._terminal, 1 << 16)
        since = time.perf_counter()
        os.write(self._terminal, keys)
        return self.wait(pattern, since)

    def wait_for_index(self) -> float:
        """The progress is redrawn for as long as indexing lasts."""
        last = time.perf_counter()
        os.write(self._terminal, b"\t")  # out of the field, whose cursor blinks
        while select.select([self._terminal], [], [], 5)[0]:
            os.read(self._terminal, 1 << 16)
            last = time.perf_counter()
            self.note_readers()
        return last - self.started

    def filter_milliseconds(self) -> float:
        """A filter looks at every level, and redraws every list."""
        times = [self.press(_UNSOLVED, f"{'●○'[turn % 2]} unsolved") for turn in range(_KEYS_TIMED)]
        return 1000 * statistics.median(times)

    @property
    def peak_megabytes(self) -> int:
        return _peak_megabytes(self._pid)

    def note_readers(self) -> None:
        """The processes that read files for the index."""
        for children in Path(f"/proc/{self._pid}/task").glob("*/children"):
            with suppress(OSError, IndexError):  # it has ended
                self.readers |= {pid: _peak_megabytes(int(pid)) for pid in children.read_text().split()}


def _peak_megabytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024


@contextmanager
def running(home: Path, source: str) -> Iterator[App]:
    terminal, far_end = pty.openpty()
    fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    command = [str(Path(sys.executable).with_name("puzzletui")), source]
    settings = {"PUZZLETUI_HOME": str(home), "TERM": "xterm-256color", "TEXTUAL_ANIMATIONS": "none"}
    settings |= {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(home / "bytecode"),
    }  # as if installed
    with subprocess.Popen(
        command, stdin=far_end, stdout=far_end, stderr=far_end, env=os.environ | settings
    ) as process:
        os.close(far_end)  # so that reading fails if the app dies
        try:
            yield App(terminal, process.pid)
        finally:
            process.kill()
            os.close(terminal)


def add_records(home: Path, folder: Path, solved: int) -> int:
    """Two of the player's for each level and, for every other one, the solver's."""
    levels = [level for one in read_source(folder).collections.values() for level in one.levels]
    random, statements = Random(1), []
    for level in (chosen := levels[:solved]):
        statements.append(add_level(level))
        for finder in (Finder.PLAYER, Finder.PLAYER, Finder.SOLVER)[: random.randint(2, 3)]:
            moves, pushes = random.randint(300, 600), random.randint(90, 120)
            proven = frozenset([Metric.PUSHES] * (pushes == 90))
            snapshot = Snapshot("R" * pushes + "l" * (moves - pushes))
            record = Record(snapshot, finder, Kind.SOLUTION, moves=moves, pushes=pushes, proven=proven)
            statements.append(add_record(board_key(level), record))
    with closing(Store(home / "data" / store_path().name)) as store:
        store.write(*statements)
    return len(chosen)


def measure_records(home: Path, levels: Path, solved: int) -> None:
    count = add_records(home, levels / "0", solved)
    with running(home, "microban") as app:
        first = app.wait("Microban 1")
        opening = 1000 * app.press(b"o", "┄|━")
        app.wait_for_index()
        key, times = app.filter_milliseconds(), []
        for _ in range(2):  # down to "can be improved", and on to "proven"
            app.press(_RECORDS, "beaten")
            times.append(1000 * app.press(b"\x1b[B\r", r"\d found"))
        print(f"  {count:,} solved: first screen {first:.2f} s, the library {opening:.0f} ms,")
        print(f"    a filter {key:.0f} ms, by records {times[0]:.0f} ms and then {times[1]:.0f} ms,")
        print(f"    {app.peak_megabytes} MB")


def measure(folder: Path, copies: int, solved: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home, levels = Path(scratch, "home"), Path(scratch, "levels")
        for copy in range(copies):
            shutil.copytree(folder, levels / str(copy))
        print(f"{sum(path.is_file() for path in levels.rglob('*')):,} files")
        with running(home, "microban") as app:  # compiles the bytecode
            app.wait("Microban 1")
            app.press(b"o", "Collections")
        shutil.rmtree(home / "cache")
        with running(home, "microban") as app:
            plain = app.wait("Microban 1")
            print(f"  no library: first screen {plain:.2f} s, {app.peak_megabytes} MB")
        with running(home, str(levels)) as app:
            first = app.wait("Collections")
            app.wait(r"indexing [3-9]\d/")  # all the processes are at work
            key = app.filter_milliseconds()
            indexed = app.wait_for_index()
            print(f"  first time: first screen {first:.2f} s ({first / plain:.2f}x),")
            print(
                f"    indexed at {indexed:.1f} s, a filter meanwhile {key:.0f} ms, {app.peak_megabytes} MB,"
            )
            print(f"    and {sum(app.readers.values())} MB in {len(app.readers)} other processes")
        with running(home, str(levels)) as app:
            first = app.wait("All collections|┄")
            app.wait_for_index()
            key, search = app.filter_milliseconds(), 1000 * app.press(b"\tq", "found")
            print(f"  again: first screen {first:.2f} s ({first / plain:.2f}x), a filter {key:.0f} ms,")
            print(f"    a search {search:.0f} ms, {app.peak_megabytes} MB")
        print(f"  the index: {sum(path.stat().st_size for path in home.glob('cache/*')) / MEGABYTE:.0f} MB")
        measure_records(home, levels, solved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--copies", type=int, nargs="+", default=(1, 10), help="of the folder, in each run")
    parser.add_argument("--solved", type=int, default=10_000, help="levels that get records")
    options = parser.parse_args()
    for copies in options.copies:
        measure(options.folder, copies, options.solved)


if __name__ == "__main__":
    main()
