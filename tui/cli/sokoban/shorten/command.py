"""The command's options, and where its solutions come from and go to when that is a file."""

import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import click

from engine.jobs import Limits
from engine.sokoban import DEFAULT_SECONDS, Collection, LevelError, Metric, SolveResult, verify
from engine.sokoban.formats.provenance import with_solution
from engine.sokoban.formats.sources import SourceFiles
from engine.sokoban.jobs.given import Given, replay_given
from engine.sokoban.library.solution_file import SolutionFile, open_solution_file
from tui.cli.completion import complete_file, complete_source
from tui.cli.output import Exit, complain, json_option, overwrite_option
from tui.cli.running import jobs_option, pass_limits, scheduler_option, time_limit_option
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
@pass_limits
def shorten(
    source: str | None,
    selection: str | None,
    moves: str | None,
    library: bool,
    metric: str,
    limits: Limits,
    scheduler: str | None,
    output: Path | None,
    overwrite: bool,
    encoding: str | None,
    as_json: bool,
) -> Exit:
    """Improve a solution, every solution in the source, or all of yours.

    MOVES is LURD text, a file that holds it, or - for standard input.
    """
    run = Run(Metric(metric), limits, scheduler, as_json, records_table=moves is None)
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
    began, given = time.perf_counter(), None
    if moves is None:
        read = read_sources([source], encoding, output=output)
        levels = choose(read, selection)
    else:
        read, chosen, given = _read_moves(source, selection, moves, encoding)
        levels = [chosen]
        if given.best is None:
            return run.shorten([Entry(chosen, given)], None)
        if output:
            read.collections[chosen.source] = _with_moves(read.collections[chosen.source], chosen, given.best)
    with (
        open_solution_file(output, read.collections, overwrite=overwrite, on_problem=complain)
        if output
        else nullcontext() as file
    ):
        entries = [Entry(chosen, given or _given(chosen, file, run.metric)) for chosen in levels]
        if not any(entry.given.solutions or entry.is_broken for entry in entries):
            where = "" if selection is None else f" for level {selection}"
            raise LevelError(f"{source} holds no solution{where}; give MOVES, or run `solve` first")
        if given and limits.seconds:  # reading the moves counts
            seconds = max(limits.seconds - (time.perf_counter() - began), _LEAST_SECONDS)
            run = replace(run, limits=replace(limits, seconds=seconds))
        status = run.shorten(
            entries, _FileKeeper(file, joined_numbers(read.collections, levels)) if file else None
        )
    return exit_status(read, status, file)


class _FileKeeper:
    def __init__(self, file: SolutionFile, numbers: Sequence[int]) -> None:
        self._file, self._numbers = file, numbers

    def save(self, results: Mapping[int, SolveResult]) -> None:
        self._file.save({self._numbers[index]: result for index, result in results.items()})

    def has(self, index: int) -> bool:
        return self._numbers[index] not in self._file.unsaved


def _given(chosen: ChosenLevel, file: SolutionFile | None, metric: Metric) -> Given:
    """The output file's solutions count too, so that a second run goes on from the first."""
    level = chosen.level
    given = replay_given(level, [*level.solutions, *(file.solutions_of(level) if file else ())], metric)
    for problem in given.problems if given.solutions else ():
        complain(f"{chosen.place}: passed over a solution that does not replay: {problem}")
    return given


def _read_moves(
    source: str, selection: str | None, argument: str, encoding: str | None
) -> tuple[SourceFiles, ChosenLevel, Given]:
    """Text that is not moves at all is an error of usage, and raises."""
    read, chosen, moves = level_and_moves(source, selection, argument, encoding)
    read.problems.clear()  # the level was read, so no other file matters
    if chosen.level.problems:
        return read, chosen, Given()
    replay = verify(chosen.level, moves)
    return read, chosen, Given(problems=(replay.problem,)) if replay.problem else Given((replay.solution,))


def _with_moves(collection: Collection, chosen: ChosenLevel, moves: str) -> Collection:
    levels = list(collection.levels)
    levels[chosen.number - 1] = with_solution(chosen.level, moves, credit="")
    return replace(collection, levels=tuple(levels))
