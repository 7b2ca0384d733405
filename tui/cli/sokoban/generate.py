"""`puzzletui sokoban generate`"""

import random
import re
import shlex
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import click

from engine.errors import FileError
from engine.jobs import Limits
from engine.sokoban import (
    Collection,
    GeneratedLevel,
    GenerateProgress,
    Generator,
    Level,
    LevelError,
    Square,
    write_collection,
)
from engine.sokoban.design.generated import for_file
from engine.storage.files import FileWriter
from engine.storage.outputs import open_output
from engine.text import plural, printable
from tui.cli.completion import complete_source
from tui.cli.output import Exit, complain, json_option, overwrite_option, print_json
from tui.cli.running import Description, jobs_option, run_job, seconds_option
from tui.cli.sokoban.options import encoding_option, output_option
from tui.cli.sokoban.sources import choose_one, read_sources, refuse_source_as_output

_DEFAULT_SECONDS = 5.0
_SIZE = re.compile(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*")
_SPAN = r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?"
_BLOCK = re.compile(f"{_SPAN},{_SPAN}")


@click.command()
@click.argument("source", required=False, shell_complete=complete_source)
@click.option("--size", metavar="RxC", help="Rows x columns, with the outer walls, such as 8x8.")
@click.option("--boxes", type=click.IntRange(min=1), metavar="N", help="Boxes in each level.")
@click.option("--count", type=click.IntRange(min=1), default=1, metavar="N", help="Levels.  [default: 1]")
@seconds_option(help="For each level.  [default: 5, or --work]")
@click.option(
    "--work", type=click.IntRange(min=1), metavar="N", help="Layouts for each level; on one core, or --jobs."
)
@click.option("--seed", type=int, metavar="N", help="With --work, repeats a run.  [default: a fresh one]")
@click.option("--most-pushes", type=click.IntRange(min=1), metavar="N", help="Keep the levels this easy.")
@click.option("--level", "selection", metavar="N", help="The level of SOURCE to start from.")
@click.option(
    "--lock",
    "locks",
    multiple=True,
    metavar="ROW,COLUMN",
    help="A square of that level to leave as it is, from 0, or a block such as 1-3,2-5. Repeat it for more.",
)
@jobs_option
@output_option("Save each level, with its solution, as it finishes.")
@overwrite_option
@encoding_option
@json_option
def generate(
    source: str | None,
    size: str | None,
    boxes: int | None,
    count: int,
    time_limit: float | None,
    work: int | None,
    seed: int | None,
    most_pushes: int | None,
    selection: str | None,
    locks: tuple[str, ...],
    jobs: int | None,
    output: Path | None,
    overwrite: bool,
    encoding: str | None,
    as_json: bool,
) -> Exit:
    """Make new levels, or make a level of SOURCE harder."""
    seconds = _DEFAULT_SECONDS if time_limit is None and work is None else time_limit
    seed = random.randrange(10**9) if seed is None else seed
    if source is None:
        if locks or selection is not None:
            raise click.UsageError("--level and --lock need a SOURCE to start from.")
        if size is None or boxes is None:
            raise click.UsageError("Give --size and --boxes, as in --size 8x8 --boxes 3, or a SOURCE.")
        start, name, make = None, "Generated", partial(Generator, size=_size(size), boxes=boxes)
    else:
        if size is not None or boxes is not None:
            raise click.UsageError("The level of SOURCE sets the size and the boxes: give one or the other.")
        if output:
            refuse_source_as_output([source], output)
        chosen = choose_one(read_sources([source], encoding), source, selection)
        if (start := chosen.level).problems:
            raise LevelError(chosen.complaint)
        name = f"{start.title}, variation" if start.title else "Variation"
        locked = {square for lock in locks for square in _squares(lock, start)}
        make = partial(Generator, start=start, locked=locked)
    out = GeneratedOutput(name, seed, _recipe(seed), start, as_json=as_json)
    # The threads shape the search, so a run that is to repeat must not depend on the machine's.
    limits = Limits(seconds=seconds, work=work, threads=jobs or (1 if work else None), seed=seed)
    generator = make(count=count, most_pushes=most_pushes, on_level=out.add, limits=limits)
    with open_output(output, overwrite=overwrite) if output else nullcontext() as out.file:
        result = run_job(generator, partial(_describe, count, seconds))
        for made in result.levels[out.count :]:  # the best so far, after Ctrl-C
            out.add(made)
        out.finish()
    if generator.stopped:
        return Exit.INTERRUPTED
    if out.count < count:
        complain(f"found {out.count:,} of {plural(count, 'level')}; allow more time or room, or fewer boxes")
    return Exit.BAD_INPUT if out.unsaved else Exit.NO if out.count < count else Exit.DONE


def _size(text: str) -> tuple[int, int]:
    if not (match := _SIZE.fullmatch(text)):
        raise LevelError(f"--size: {text!r} is not a size; write rows x columns, such as 8x8")
    return int(match[1]), int(match[2])


def _squares(text: str, level: Level) -> list[Square]:
    if not (match := _BLOCK.fullmatch(text)):
        raise LevelError(f"--lock: {text!r} is not a square; write 2,3 or 1-3,2-5")
    rows, columns = (range(int(match[at]), int(match[at + 1] or match[at]) + 1) for at in (1, 3))
    if not (rows and columns):
        raise LevelError(f"--lock: a range in {text} runs backwards")
    if rows.stop > level.height or columns.stop > level.width:
        raise LevelError(f"--lock: {text} is outside the {level.height}x{level.width} board; count from 0")
    return list(product(rows, columns))


def _recipe(seed: int) -> str:
    """The command that makes these levels, without the names of the user's files."""
    context = click.get_current_context()
    given = context.params | {"seed": seed, "output": None, "overwrite": None, "as_json": None}
    words = ["puzzletui", "sokoban", "generate", *["SOURCE"] * (given.pop("source") is not None)]
    for option in context.command.params:
        value = given.get(option.name or "")
        for each in value if isinstance(value, tuple) else [value] * (value is not None):
            words += option.opts[0], "".join(str(each).split())
    return shlex.join(words)


def _describe(count: int, seconds: float | None, progress: GenerateProgress) -> Description:
    best = f"best {plural(progress.best.pushes, 'push')}" if progress.best else "none yet"
    text = f"level {min(progress.finished + 1, count)}/{count}: {best}, {progress.tried:,} tried"
    share = max(progress.finished, progress.seconds / seconds if seconds else 0) / count
    return text, min(share, 1) if seconds or count > 1 else None


class GeneratedOutput:
    """Prints and saves the levels as they come. What people read is SOK too, so it can be piped on."""

    file: FileWriter | None = None

    def __init__(self, name: str, seed: int, recipe: str, start: Level | None, *, as_json: bool) -> None:
        self.count = 0
        self.unsaved = ""  # the text that the file still lacks
        self._name, self._seed, self._as_json = printable(name), seed, as_json
        self._header = Collection((), title="Generated levels", notes=f"Made by {printable(recipe)}")
        self._start, self._started = start, False

    def add(self, made: GeneratedLevel) -> None:
        self.count += 1
        level = for_file(made, f"{self._name} {self.count}", self._start)
        text = write_collection(replace(self._header, levels=(level,)))
        if self.count > 1:
            text = text.removeprefix(write_collection(self._header))
        if self.file:  # first, since a closed pipe ends the run
            was_failing, self.unsaved = bool(self.unsaved), self.unsaved + text
            self._save(self.file, quietly=was_failing)
        if self._as_json:
            keys = "solution", "pushes", "moves", "proven", "box_lines", "box_changes"
            named = {"level": self.count, "title": level.title, "rows": level.rows}
            print_json(named | {key: getattr(made, key) for key in keys} | {"seed": self._seed})
        else:
            print(text, end="", flush=True)

    def finish(self) -> None:
        if self.file and self.unsaved:
            self._save(self.file, quietly=False)

    def _save(self, file: FileWriter, *, quietly: bool) -> None:
        """The old content stays until there is a level to take its place."""
        try:
            (file.append if self._started else file.replace)(self.unsaved.encode(errors="replace"))
        except FileError as error:
            if not quietly:
                complain(f"{error}. The levels are printed all the same.")
        else:
            self._started, self.unsaved = True, ""
