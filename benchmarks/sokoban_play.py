"""Time and CPU time from a key to the end of its frame, with the app on a pseudo-terminal. Needs Linux."""

import argparse
import fcntl
import os
import pty
import random
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterable
from pathlib import Path

from engine.sokoban import (
    Collection,
    Game,
    Level,
    Router,
    Square,
    load_collection,
    losing_push,
    write_collection,
)

_KEYS = str.maketrans("lurdLURD", "hkljhklj")
_QUIET_SECONDS = 0.05
_REPEAT_SECONDS = 1 / 30


def nearest(squares: Iterable[Square], to: Square) -> list[Square]:
    return sorted(squares, key=lambda at: (abs(at[0] - to[0]) + abs(at[1] - to[1]), at))[:4]


def wander(level: Level, length: int) -> str:
    """Seeded moves that send boxes to near squares, and lose nothing that a glance can see."""
    game, chance = Game(level), random.Random(0)
    for _ in range(length):
        router = Router(level, game.position)
        box = chance.choice(nearest(router.pushable, game.position.player or (0, 0)))
        moves = next(router.sends(box, chance.choice(nearest(router.reach(box), box))))
        if not losing_push(level, game.position, moves):
            game.play(moves)
        if game.moves_made >= length:
            break
    return game.moves


def drain(terminal: int, patience: float, quiet: float = _QUIET_SECONDS) -> float:
    """Read one burst of output, and return how long after the call it ended."""
    start = last = time.perf_counter()
    while select.select([terminal], [], [], patience if last == start else quiet)[0]:
        os.read(terminal, 1 << 16)
        last = time.perf_counter()
    return last - start


def measure(level: Level, moves: str, columns: int, rows: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        source = Path(home, "level.sok")
        source.write_text(write_collection(Collection((level,))))
        terminal, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        command = [str(Path(sys.executable).with_name("puzzletui")), str(source)]
        environment = os.environ | {"PUZZLETUI_HOME": home, "TERM": "xterm-256color"}
        with subprocess.Popen(command, stdin=far_end, stdout=far_end, stderr=far_end, env=environment) as app:
            try:
                drain(terminal, 10, 1.5)
                time_keys(terminal, moves, app.pid)
            finally:
                app.kill()


def cpu_ms(pid: int) -> float:
    """Of the main thread, which answers keys. The analysis has a thread of its own."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e6


def time_keys(terminal: int, moves: str, pid: int) -> None:
    times: dict[str, list[float]] = {"walk": [], "push": []}
    work: dict[str, list[float]] = {"walk": [], "push": []}
    for move in moves:
        kind, before = "push" if move.isupper() else "walk", cpu_ms(pid)
        os.write(terminal, move.translate(_KEYS).encode())
        times[kind].append(1000 * drain(terminal, 1))
        work[kind].append(cpu_ms(pid) - before)
    for kind, each in times.items():
        if each:
            print(f"{kind}: median {statistics.median(each):.0f} ms, most {max(each):.0f} ms, of {len(each)}")
            print(f"  CPU: median {statistics.median(work[kind]):.1f} ms, most {max(work[kind]):.1f} ms")
    for _ in times["push"]:
        os.write(terminal, b"U")
        due = time.perf_counter() + _REPEAT_SECONDS
        while (left := due - time.perf_counter()) > 0:
            if select.select([terminal], [], [], left)[0]:
                os.read(terminal, 1 << 16)
    print(f"undoing pushes at 30 a second: still {1000 * drain(terminal, _QUIET_SECONDS):.0f} ms behind")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--level", type=int, default=1)
    parser.add_argument("--moves", type=int, default=120)
    parser.add_argument("--size", type=int, nargs=2, default=(80, 24), metavar=("COLUMNS", "ROWS"))
    options = parser.parse_args()
    level = load_collection(options.source).level(options.level)
    measure(level, wander(level, options.moves), *options.size)


if __name__ == "__main__":
    main()
