"""`puzzletui sokoban solve`"""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from threading import Event

import click

from engine.jobs import Limits
from engine.sokoban import (
    DEFAULT_SECONDS,
    BatchProgress,
    BatchSolver,
    Method,
    Metric,
    SolveResult,
    load_collection,
)
from tui.cli.output import Exit, json_option
from tui.cli.running import SECONDS, Description, jobs_option, run_job, scheduler_option
from tui.cli.sokoban.options import memory_option, select, selection_option, source_argument
from tui.cli.sokoban.report import Report
from tui.cli.sokoban.solution_file import open_solution_file
from tui.sokoban_wording import progress_text


@click.command()
@source_argument
@selection_option
@click.option(
    "--time-limit", type=SECONDS, default=DEFAULT_SECONDS, metavar="S", help="For each level.  [default: 60]"
)
@memory_option
@jobs_option
@scheduler_option
@click.option("--optimal", type=click.Choice(list(map(str, Metric))), help="Find and prove the fewest.")
@click.option("--method", type=click.Choice(list(map(str, Method))), default="auto", show_default=True)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE.sok",
    help="Save each level as it finishes. The file of an earlier run is added to.",
)
@click.option("--overwrite", is_flag=True, help="Replace the --output file, whatever it holds.")
@json_option
def solve(
    source: str,
    selection: str | None,
    time_limit: float,
    memory: int,
    jobs: int | None,
    scheduler: str | None,
    optimal: str | None,
    method: str,
    output: Path | None,
    overwrite: bool,
    as_json: bool,
) -> Exit:
    """Find the moves that solve each level."""
    collection = load_collection(source)
    levels = select(collection, selection)
    numbers = list(levels)
    report = Report(source, levels, as_json=as_json)
    opened = open_solution_file(output, source, collection, overwrite=overwrite) if output else nullcontext()
    with opened as file:

        def save(results: Mapping[int, SolveResult]) -> None:
            if file:
                file.save({numbers[index]: result for index, result in results.items()})

        def show(index: int, result: SolveResult) -> None:
            report.add(numbers[index], result)
            in_table = not as_json and len(levels) > 1  # which has no column for solutions
            if file and in_table and result.solution and numbers[index] in file.unsaved:
                print(result.solution, flush=True)

        batch = BatchSolver(
            list(levels.values()),
            method=method,
            optimal=optimal,
            limits=Limits(seconds=time_limit, memory_mb=memory, threads=jobs),
            scheduler=scheduler,
            on_result=show,
            on_finish=save,
        )
        interrupted = Event()
        run_job(batch, partial(_describe, numbers, time_limit), interrupted)
    status = report.finish(batch.seconds, interrupted=interrupted.is_set())
    return Exit.BAD_INPUT if file and file.unsaved and status is not Exit.INTERRUPTED else status


def _describe(numbers: Sequence[int], time_limit: float, progress: BatchProgress) -> Description:
    count = f"{progress.finished}/{progress.total}"
    if not progress.running:
        return count, progress.finished / progress.total
    index, search = next(iter(progress.running.items()))
    positions, speed, memory = progress_text(search)
    if progress.total == 1:
        return f"{search.phase}: {positions}, {speed}, {memory}", min(search.seconds / time_limit, 1)
    text = f"{count}, level {numbers[index]}: {search.seconds:.0f} s, {positions}, {memory}"
    return text, progress.finished / progress.total
