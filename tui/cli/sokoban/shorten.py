"""`puzzletui sokoban shorten`"""

import time
from threading import Event

import click

from engine.jobs import Limits
from engine.sokoban import DEFAULT_SECONDS, Shortener, SolveProgress, SolveResult, Status, verify
from tui.cli.output import Exit, json_option
from tui.cli.running import SECONDS, Description, run_job
from tui.cli.sokoban.options import (
    encoding_option,
    level_and_moves,
    level_option,
    memory_option,
    moves_argument,
    source_argument,
)
from tui.cli.sokoban.report import Report
from tui.sokoban_wording import progress_text, size_text

_LEAST_SECONDS = 0.001


@click.command()
@source_argument
@level_option
@moves_argument
@click.option("--time-limit", type=SECONDS, default=DEFAULT_SECONDS, metavar="S", help="[default: 60]")
@memory_option
@encoding_option
@json_option
def shorten(
    source: str,
    number: int | None,
    moves: str,
    time_limit: float,
    memory: int,
    encoding: str | None,
    as_json: bool,
) -> Exit:
    """Improve a solution. MOVES is LURD text, a file that holds it, or - for standard input."""
    began = time.perf_counter()
    chosen, moves = level_and_moves(source, None if number is None else str(number), moves, encoding)
    level, report = chosen.level, Report([chosen], as_json=as_json)
    given = None if level.problems else verify(level, moves)
    del moves  # it can be megabytes
    if given is None or not given.valid:
        problem = f"not a solution: {given.problem}" if given else "; ".join(level.problems)
        report.add(chosen, SolveResult(status=Status.INVALID, problem=problem))
        return Exit.BAD_INPUT

    def describe(progress: SolveProgress) -> Description:
        return f"{progress.phase}: {', '.join(progress_text(progress))}", min(progress.seconds / seconds, 1)

    interrupted = Event()
    seconds = max(time_limit - (time.perf_counter() - began), _LEAST_SECONDS)  # reading the moves counts
    shortener = Shortener(level, given.solution, limits=Limits(seconds=seconds, memory_mb=memory))
    if not as_json:
        print(f"Given: {size_text(given.pushes, given.moves)}.", flush=True)
    del given  # the shortener has its own copy
    report.add(chosen, run_job(shortener, describe, interrupted))
    return report.finish(shortener.seconds, interrupted=interrupted.is_set())
