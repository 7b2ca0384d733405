"""CPU time of `import` and `export` of a large library, beside `list`, which only reads the same files.

The library is made here: corridors of different shapes, each with solutions of about 500 moves.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.sokoban import Collection, Level, Snapshot, write_collection

_LEVELS_IN_A_FILE = 100


def level(number: int, solutions: int) -> Level:
    """The number's bits are alcoves in the wall, so that no two are the same."""
    alcoves = f"{number:020b}".replace("0", "#").replace("1", " ")
    rows = ("#" * 23, f"# {alcoves}#", *[f"#{' ' * 21}#"] * 6, f"#@${' ' * 18}.#", "#" * 23)
    snapshots = tuple(
        Snapshot("ud" * (240 + extra) + "R" * 19, title=f"Solution {extra + 1}", notes="Date: 2020-01-01")
        for extra in range(solutions)
    )
    return Level(rows, title=f"Level {number}", snapshots=snapshots)


def cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, default=20_000)
    parser.add_argument("--solutions", type=int, default=2, help="for each level")
    options = parser.parse_args()
    with TemporaryDirectory() as home:
        folder, output = Path(home, "library"), Path(home, "out.sok")
        folder.mkdir()
        for first in range(0, options.levels, _LEVELS_IN_A_FILE):
            numbers = range(first, min(first + _LEVELS_IN_A_FILE, options.levels))
            collection = Collection(tuple(level(n, options.solutions) for n in numbers), title=f"Set {first}")
            (folder / f"{first}.sok").write_text(write_collection(collection))
        runs = ("list", folder), ("import", folder), ("import", folder), ("export", "--output", output)
        reading = None
        for arguments in (*runs, ("import", output)):
            command = [str(Path(sys.executable).with_name("puzzletui")), "sokoban", *map(str, arguments)]
            started = cpu_seconds()
            done = subprocess.run(
                command,
                env={**os.environ, "PUZZLETUI_HOME": home},
                capture_output=True,
                text=True,
                check=True,
            )
            seconds = cpu_seconds() - started
            reading = reading or seconds
            print(
                f"{arguments[0]:<7}{seconds:6.1f} s {seconds / reading:4.1f}x  {done.stdout.splitlines()[0]}"
            )


if __name__ == "__main__":
    main()
