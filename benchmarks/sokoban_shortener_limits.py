"""Seconds and peak memory of `sokoban shorten` on very long solutions of several shapes. Needs Linux."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Case = tuple[list[str], str]  # rows and moves

# The peak in `getrusage` would include this process's, which a child inherits.
STATUS = Path("/proc/self/status")
PROGRAM = f"""
import atexit, sys
atexit.register(lambda: print(open("{STATUS}").read().split("VmHWM:")[1].split()[0], file=sys.stderr))
from tui.cli.main import main
main()
"""


def room(*rows: str, height: int = 0, width: int = 0) -> list[str]:
    width = max(width, *map(len, rows))
    inside = [*rows, *[""] * (height - len(rows))]
    return ["#" * (width + 2), *(f"#{row:<{width}}#" for row in inside), "#" * (width + 2)]


def walking(side: int = 5) -> Case:
    return room("@$.", height=side, width=side), "du" * 2_400_000 + "R"


def coded() -> Case:
    return walking()[0], "2d2u" * 1_200_000 + "R"


def wrapped() -> Case:
    rows, moves = walking()
    return rows, "\r\n".join([moves[:70]] * (len(moves) // 70)) + "\r\nR"


def looping() -> Case:
    there_and_back = "R" * 100 + "urrd" + "L" * 100 + "ulld"
    return room("", "@$.", width=110), there_and_back * 23_000 + "R"


def far_pushes(boxes: int, lanes: int) -> Case:
    """In each lane, boxes are pushed to the far end. No position comes twice."""
    width = 500
    rows, moves = [], []
    for _ in range(lanes):
        rows += ["", " $" * boxes + " " * (width - 3 * boxes) + "." * boxes]
        at = 0
        for box in range(boxes):
            behind, goal = 2 * (boxes - box - 1), width - 1 - box
            moves += ["r" * (behind - at), "l" * (at - behind), "d", "R" * (goal - behind - 1), "u"]
            at = goal - 1
        moves += ["l" * at, "dd"]
    return room("@", *rows[1:], ""), "".join(moves[:-2])


def snaking() -> Case:
    """Boxes are pushed back and forth across a room, a row further down each time."""
    sweep = "R" * 400 + "urDrd" + "L" * 400 + "ulDld"
    boxes, sweeps = 25, 230
    one = "Dld" + sweep * sweeps + "urD"
    rows = [" @", " " + "$ " * boxes, *[""] * (2 * sweeps + 1), " " + ". " * boxes]
    back = "u" * (2 * sweeps + 2) + "rr"
    return room(*rows, height=500, width=500), back.join([one] * boxes)


CASES: dict[str, Callable[[], Case]] = {
    "walking": walking,
    "walking, with run lengths": coded,
    "walking, in lines": wrapped,
    "walking, 502x502": lambda: walking(500),
    "pushes in loops": looping,
    "pushes with no loop, 502x502": snaking,
    "4,800 boxes, long walks": lambda: far_pushes(20, 240),
    "250 boxes, long walks": lambda: far_pushes(5, 50),
}


def measure(case: Case, options: list[str]) -> tuple[float, float, dict[str, object]]:
    with tempfile.TemporaryDirectory() as folder:
        level, moves = Path(folder, "level.xsb"), Path(folder, "moves.txt")
        level.write_text("\n".join(case[0]))
        moves.write_bytes(case[1].encode())
        command = [sys.executable, "-c", PROGRAM, "sokoban", "shorten", level, moves, "--json", *options]
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True)
        seconds = time.perf_counter() - start
    if done.returncode:
        raise SystemExit(done.stderr)
    return seconds, int(done.stderr) / 1024, json.loads(done.stdout)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time-limit", default="1")
    parser.add_argument("--memory", default="64")
    arguments = parser.parse_args()
    for name, make in CASES.items():
        options = ["--time-limit", arguments.time_limit, "--memory", arguments.memory]
        seconds, megabytes, result = measure(make(), options)
        size = f"{result['pushes']:,} pushes, {result['moves']:,} moves"
        print(f"{name:<30}{seconds:5.2f} s {megabytes:4.0f} MB  {size}", flush=True)
