"""The command's options, and where its solutions come from and go to when that is a file."""

import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

import click

from engine.jobs import Limits
from engine.sokoban import DEFAULT_SECONDS, Collection, Level, LevelError, Metric, SolveResult, verify
from engine.sokoban.formats.provenance import with_solution
from engine.sokoban.formats.sources import SourceFiles
from engine.sokoban.jobs.given import Given, replay_given
from engine.sokoban.library.solution_file import SolutionFile, open_solution_file
from tui.cli.completion import complete_file, complete_source
from tui.cli.output import Exit, complain, json_option, overwrite_option
from tui.cli.running import jobs_option, scheduler_option, time_limit_option
from tui.cli.sokoban.options import (
    METRICS,
    encoding_option,
    level_and_moves,
    memory_option,
    output_option,
    selection_option,
)
from tui.cli.sokoban.shorten.run import Entry, Run
from tui.cli.sokoban.sources import (
    ChosenLevel,
    choose,
    exit_status,
    joined_numbers,
    read_sources,
    refuse_source_as_output,
)

_LEAST_SECONDS = 0.001


@click.command()
@click.argument("source", required=False, shell_complete=complete_source)
@selection_option
@click.argument("moves", required=False, shell_complete=complete_file)
@click.option("--library", is_flag=True, help="Shorten every solution that you have stored, with no SOURCE.")
@click.option(
    "--metric", type=METRICS, default="pushes", show_default=True, help="The other one breaks ties."
)
@time_limit_option(DEFAULT_SECONDS)
@memory_option
@jobs_option
@scheduler_option
@output_option("Save each level as it finishes, with its old solutions beside the better one.")
@overwrite_option
@encoding_option
@json_option
def shorten(
    source: str | None,
    selection: str | None,
    moves: str | None,
    library: bool,
    metric: str,
    time_limit: float,
    memory: int,
    jobs: int | None,
    scheduler: str | None,
    output: Path | None,
    overwrite: bool,
    encoding: str | None,
    as_json: bool,
) -> Exit:
    """Improve a solution, every solution in the source, or all of yours.

    MOVES is LURD text, a file that holds it, or - for standard input.
    """
    run = Run(Metric(metric), Limits(seconds=time_limit, memory_mb=memory, threads=jobs), scheduler, as_json)
    if library:
        if source is not None or selection is not None:
            raise click.UsageError("--library takes no SOURCE, MOVES or --level.")
        if output:
            raise click.UsageError("--library saves to the library; `sokoban export` writes that to a file.")
        from tui.cli.sokoban.shorten.library import shorten_library  # a file needs no store

        return shorten_library(run)
    if source is None:
        raise click.UsageError("Missing argument 'SOURCE'. For your own stored solutions, give --library.")
    if output and overwrite:
        refuse_source_as_output([source], output)
    request = _Request(source, selection, encoding, output, overwrite)
    return _shorten_source(run, request) if moves is None else _shorten_moves(run, request, moves)


@dataclass(frozen=True)
class _Request:
    source: str
    selection: str | None
    encoding: str | None
    output: Path | None
    overwrite: bool

    def open_output(
        self, collections: Mapping[str, Collection]
    ) -> AbstractContextManager[SolutionFile | None]:
        if self.output is None:
            return nullcontext()
        return open_solution_file(self.output, collections, overwrite=self.overwrite, on_problem=complain)


class _FileKeeper:
    def __init__(self, file: SolutionFile, numbers: Sequence[int]) -> None:
        self._file, self._numbers = file, numbers

    def save(self, results: Mapping[int, SolveResult]) -> None:
        self._file.save({self._numbers[index]: result for index, result in results.items()})

    def has(self, index: int) -> bool:
        return self._numbers[index] not in self._file.unsaved


def _shorten_source(run: Run, request: _Request) -> Exit:
    read = read_sources([request.source], request.encoding, output=request.output)
    levels = choose(read, request.selection)
    with request.open_output(read.collections) as file:
        entries = [_entry(chosen, file, run.metric) for chosen in levels]
        if not any(entry.given.solutions or entry.is_broken for entry in entries):
            where = "" if request.selection is None else f" for level {request.selection}"
            raise LevelError(f"{request.source} holds no solution{where}; give MOVES, or run `solve` first")
        keeper = _FileKeeper(file, joined_numbers(read.collections, levels)) if file else None
        status = run.shorten(entries, keeper)
    return exit_status(read, status, file)


def _entry(chosen: ChosenLevel, file: SolutionFile | None, metric: Metric) -> Entry:
    """The output file's solutions count too, so that a second run goes on from the first."""
    level = chosen.level
    given = replay_given(level, [*level.solutions, *(file.solutions_of(level) if file else ())], metric)
    for problem in given.problems if given.solutions else ():
        complain(f"{chosen.place}: passed over a solution that does not replay: {problem}")
    return Entry(chosen, given)


def _shorten_moves(run: Run, request: _Request, argument: str) -> Exit:
    began = time.perf_counter()
    read, chosen, moves = level_and_moves(request.source, request.selection, argument, request.encoding)
    given = _given_moves(chosen.level, moves)
    del moves  # it can be megabytes
    entry, collections = Entry(chosen, given), read.collections
    if given.best is None:
        return run.shorten([entry], None, records_table=False)
    if request.output:
        collections = collections | {
            chosen.source: _with_moves(collections[chosen.source], chosen, given.best)
        }
    with request.open_output(collections) as file:
        assert run.limits.seconds
        seconds = max(run.limits.seconds - (time.perf_counter() - began), _LEAST_SECONDS)  # reading counts
        run = replace(run, limits=replace(run.limits, seconds=seconds))
        keeper = _FileKeeper(file, joined_numbers(collections, [chosen])) if file else None
        status = run.shorten([entry], keeper, records_table=False)
    return exit_status(SourceFiles(), status, file)  # the moves were read, so no other file matters


def _given_moves(level: Level, moves: str) -> Given:
    """Text that is not moves at all is an error of usage, and raises."""
    if level.problems:
        return Given()
    replay = verify(level, moves)
    return Given(problems=(replay.problem,)) if replay.problem else Given((replay.solution,))


def _with_moves(collection: Collection, chosen: ChosenLevel, moves: str) -> Collection:
    levels = list(collection.levels)
    levels[chosen.number - 1] = with_solution(chosen.level, moves, credit="")
    return replace(collection, levels=tuple(levels))
