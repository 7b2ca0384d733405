"""Lists a release's names, commands and JSON keys, in the folder that is named after its version.

With RELEASE a built checkout of it, run this from the project's root:

    PYTHONPATH=RELEASE:. .venv/bin/python -P -m tests.promises.record
"""

import json
import os
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import engine
from tests.promises import commands, names

RUNS = """
--version
--help
--no-such-flag
sokoban list article --json
sokoban list no-such-file.xsb
sokoban analyze deadlocks --json
sokoban analyze microban --level 1-2,4 --model static --without mrv --without ac3 --json
sokoban analyze microban --level 2 --model ordered --json
sokoban analyze article --level 1 --json
sokoban solve microban --level 1-2 --time-limit 30 --memory 256 --jobs 1 --output new.sok --overwrite --json
sokoban solve microban --level 2 --optimal moves --method bfs --json
sokoban solve microban --level 2 --optimal pushes --method astar --json
sokoban solve deadlocks --level 1 --json
sokoban solve sasquatch --level 50 --optimal moves --time-limit 0.01 --json
sokoban solve article --level 1 --json
sokoban solve microban --level 999
sokoban verify microban --level 2 rddLruulDuullddR --json
sokoban verify microban --level 2 rdd --json
sokoban verify microban --level 2 xyz
sokoban shorten microban --level 2 rlrddLruulDuullddR --time-limit 30 --memory 256 --json
sokoban shorten microban --level 2 rdd
ruzzle words ae/st --bonus 'TL -/- DW' --order points --containing a --common --json
ruzzle words ae st --dict english --rules boggle --min-length 4 --language en --json
ruzzle words ae/st --values values.txt --json
ruzzle words abc
ruzzle score boards.txt --objective points --jobs 1 --json
ruzzle score bad-boards.txt --json
ruzzle optimize --size 2x2 --strategy greedy --start ae/st --seed 1 --jobs 1 --target 1 --time-limit 30 --json
ruzzle optimize --lock s../... --exclude q --require at,as --boards 100 --target 9999 --jobs 1 --json
ruzzle optimize --size 9x9
ruzzle prove --size 2x2 --journal new.journal --fresh --memory 256 --seed 1 --jobs 1 --json
ruzzle prove --size 3x4 --time-limit 0.01 --jobs 1
ruzzle prove --size 2x2 --estimate --samples 3 --threshold 25 --seed 1 --jobs 1 --json
ruzzle prove --size 2x2 --journal boards.txt
"""


def main():
    release, here = Path(engine.__file__).resolve().parents[1], Path(__file__).resolve().parent
    if release in here.parents:
        sys.exit("Put the release first in PYTHONPATH: the working tree must not rewrite its own promises.")
    with TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["PUZZLETUI_HOME"] = scratch
        texts = {
            "names.txt": "\n".join(names.describe((release / "docs" / "api.md").read_text(encoding="utf-8"))),
            "commands.txt": "\n".join(commands.accepted()),
            "runs.json": json.dumps(
                {run: commands.outcome(run) for run in RUNS.strip().splitlines()}, indent=1
            ),
        }
    folder = here / engine.__version__
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
