"""Compares the search's speed with and without the optimizer's panel, and watches the app's memory.

The app runs on a pseudo-terminal, so that writing to the screen is counted. On a busy machine
only the CPU share means much; the boards a second need a quiet one.
"""

import argparse
import asyncio
import json
import os
import pty
import random
import resource
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual.pilot import Pilot

from engine.jobs import Limits
from engine.ruzzle import Optimizer, Race, load_lexicon
from tui.app import PuzzleApp
from tui.ruzzle.optimizer.goal import RACE
from tui.ruzzle.tab import RuzzleTab

READINGS = 10


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


def drive_app(options: argparse.Namespace) -> None:
    async def watch(pilot: Pilot[Any]) -> None:
        while not (tabs := [tab for tab in pilot.app.query(RuzzleTab) if tab.state.setup]):
            await asyncio.sleep(0.05)
        await asyncio.sleep(1)  # the first screen is not the search's cost
        tab, memory = tabs[0], []
        if options.race:
            tab.runner.set_strategy(RACE)
        drawing, everything = time.thread_time(), time.process_time()
        random.seed(options.seed)  # a search draws its own seed from here
        tab.runner.start()
        for _ in range(READINGS):
            await asyncio.sleep(options.seconds / READINGS)
            memory.append(peak_megabytes())
        share = 1 - (time.thread_time() - drawing) / (time.process_time() - everything)
        report = {"speed": tab.state.search.progress.boards_per_second, "share": share, "memory": memory}
        report["cores"] = (time.process_time() - everything) / options.seconds
        options.report.write_text(json.dumps(report))
        pilot.app.exit()

    PuzzleApp(word_list=options.dict).run(auto_pilot=watch)


def measure_app(screen: str) -> Any:
    with tempfile.TemporaryDirectory() as home:
        report, (ours, theirs) = Path(home, "report.json"), pty.openpty()
        columns, lines = map(int, screen.split("x"))
        termios.tcsetwinsize(theirs, (lines, columns))
        command = [sys.executable, *sys.argv, "--report", str(report)]
        environment = os.environ | {"PUZZLETUI_HOME": home, "COLUMNS": str(columns), "LINES": str(lines)}
        with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment):
            os.close(theirs)
            with suppress(OSError):  # how Linux says that the app has gone
                while os.read(ours, 1 << 16):
                    pass
        os.close(ours)
        return json.loads(report.read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dict", default="english")
    parser.add_argument("--seconds", type=float, default=60, help="the length of each run")
    parser.add_argument("--screens", nargs="+", default=["80x24", "160x50"])
    parser.add_argument("--seed", type=int, default=1, help="one search for all runs, since speeds vary")
    parser.add_argument("--race", action="store_true")
    parser.add_argument("--report", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.report:
        drive_app(options)
        return
    kind = Race if options.race else Optimizer
    random.seed(options.seed)
    job = kind(load_lexicon(options.dict), limits=Limits(seconds=options.seconds))
    began = time.process_time()
    headless = job.run().boards_per_second
    cores = (time.process_time() - began) / options.seconds
    print(f"headless {headless:,.0f} boards/s on {cores:.2f} cores", flush=True)
    for screen in options.screens:
        report = measure_app(screen)
        print(
            f"{screen:8} {report['speed']:,.0f} boards/s on {report['cores']:.2f} cores,"
            f" {report['speed'] / headless:.1%} of headless;"
            f" the search has {report['share']:.1%} of the app's CPU time\n"
            f"{'':8} peak MB after each tenth: {' '.join(f'{size:.1f}' for size in report['memory'])}",
            flush=True,
        )


if __name__ == "__main__":
    main()
