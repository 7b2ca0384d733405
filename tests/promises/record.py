"""Lists a release's documented names, examples, commands and JSON keys, in FOLDER.

With RELEASE a built checkout of it, run this from the project's root:

    PYTHONPATH=RELEASE:. .venv/bin/python -P -m tests.promises.record tests/promises/FOLDER
"""

import json
import os
import re
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import engine
from engine.ruzzle.words import installed
from tests.promises import commands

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
sokoban convert microban --level 1-10 --output first.slc --json
sokoban convert microban --output boards.txt
sokoban duplicates microban levels.sok --jobs 1 --json
sokoban import levels.sok --json
sokoban import levels.sok && sokoban export --output everything.sok --json
sokoban import levels.sok && sokoban shorten --library --metric moves --jobs 1 --json
sokoban verify levels.sok --json
sokoban shorten levels.sok --jobs 1 --output shorter.sok --json
sokoban generate --size 6x6 --boxes 2 --count 1 --work 200 --seed 1 --jobs 1 --output new.sok --json
sokoban generate microban --level 3 --lock 2-4,4-5 --work 200 --seed 1 --jobs 1 --json
sokoban simplify microban --level 2 --jobs 1 --output simpler.sok --json
sokoban rate microban --level 1-2 --jobs 1 --json
sokoban rate deadlocks --level 1 --jobs 1 --json
ruzzle words 'snr/o(th)l/ea.' --rules boggle --family --json
ruzzle lists --json
ruzzle deal --seed 7 --count 3 --difficulty easy --json
ruzzle deal --dice big --share --seed 1 --json
ruzzle sheet trsn/ohei/cinv/eade --title 'Class 5B' --require cohesive --common --output sheet.html
ruzzle prove --size 2x2 --part 1/2 --journal part.journal --jobs 1 --json
ruzzle prove --size 2x2 --journal one --jobs 1 && ruzzle merge one --output whole.journal --json
ruzzle prove --size 2x2 --journal one --jobs 1 && ruzzle check one --samples 2 --jobs 1 --json
ruzzle check boards.txt
"""


_ENTRY = re.compile(r"^- `(\w+)(.*?)`(.*):\n((?:  .*\n)*)", re.MULTILINE)
_MEMBERS = re.compile(r"^  - (\w+): (.*(?:\n    .*)*)", re.MULTILINE)
_OPERATORS = {"len(x)": "__len__", "in": "__contains__", "x[key]": "__getitem__", "iter(x)": "__iter__"}


def documented(page):
    """The reference of `docs/api.md`, in the lines that `names.py` reads."""
    _, *parts = re.split(r"^## (engine\.\w+)\n", page, flags=re.MULTILINE)
    entries = [(m, *e) for m, text in zip(parts[::2], parts[1::2], strict=True) for e in _ENTRY.findall(text)]
    homes = {name: module for module, name, *_ in entries}
    for module, name, rest, kinds, body in entries:
        path = f"{module}.{name}"
        yield path + ("" if rest.startswith(" = tuple[") else rest.partition(" -> ")[0])
        for base in re.findall(r"a kind of `(\w+)", kinds):
            yield f"{path} < {homes.get(base, 'builtins')}.{base}"
        if "a record" in kinds:  # whose arguments are also its attributes
            yield from (f"{path}.{field}" for field in re.findall(r"(?:^\(|, )([a-z]\w*)", rest))
        for _, listed in _MEMBERS.findall(body):
            for member in re.findall(r"`(.*?)`", listed):
                yield f"{path}.{_OPERATORS.get(member) or member.partition(' -> ')[0]}"


def outcome(run):
    with TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["PUZZLETUI_HOME"] = scratch
        return commands.outcome(run)


def main(folder):
    release = Path(engine.__file__).resolve().parents[1]
    if release in Path(__file__).resolve().parents:
        sys.exit("Put the release first in PYTHONPATH: the working tree must not rewrite its own promises.")
    installed.SYSTEM_FOLDERS = {}  # as in the tests
    page = (release / "docs" / "api.md").read_text(encoding="utf-8")
    texts = {
        "names.txt": "\n".join(documented(page)),
        "examples.txt": "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)).rstrip(),
        "commands.txt": "\n".join(commands.accepted()),
        "runs.json": json.dumps({run: outcome(run) for run in RUNS.strip().splitlines()}, indent=1),
    }
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
