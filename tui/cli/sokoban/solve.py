"""`puzzletui sokoban solve`"""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click

from engine.jobs import Limits
from engine.sokoban import (
    DEFAULT_SECONDS,
    BatchProgress,
    BatchSolver,
    Level,
    Method,
    Metric,
    SolveResult,
)
from engine.sokoban.formats.provenance import stored_result
from engine.sokoban.jobs.given import replay_given
from engine.sokoban.library.solution_file import SolutionFile, open_solution_file
from engine.storage.outputs import open_output
from tui.cli.output import Exit, complain, json_option, overwrite_option
from tui.cli.running import Description, jobs_option, run_job, scheduler_option, time_limit_option
from tui.cli.sokoban.certificates import write_certificate
from tui.cli.sokoban.options import (
    METRICS,
    encoding_option,
    memory_option,
    output_option,
    selection_option,
    sources_argument,
)
from tui.cli.sokoban.report import Report
from tui.cli.sokoban.sources import (
    ChosenLevel,
    choose,
    exit_status,
    joined_numbers,
    read_sources,
    refuse_source_as_output,
)
from tui.wording.sokoban import progress_text


@click.command()
@sources_argument
@selection_option
@time_limit_option(DEFAULT_SECONDS)
@memory_option
@jobs_option
@scheduler_option
@click.option("--optimal", type=METRICS, help="Find and prove the fewest.")
@click.option("--method", type=click.Choice(list(map(str, Method))), default="auto", show_default=True)
@output_option("Save each level as it finishes. What the file has solved already is not searched again.")
@click.option(
    "--certificate",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE.json",
    help="Write a proof of the fewest pushes that `verify` can check.",
)
@click.option("--stats", is_flag=True, help="Say which search finished, and what each one spent.")
@overwrite_option
@encoding_option
@json_option
def solve(
    sources: tuple[str, ...],
    selection: str | None,
    time_limit: float,
    memory: int,
    jobs: int | None,
    scheduler: str | None,
    optimal: str | None,
    method: str,
    output: Path | None,
    certificate: Path | None,
    stats: bool,
    overwrite: bool,
    encoding: str | None,
    as_json: bool,
) -> Exit:
    """Find the moves that solve each level."""
    for path in filter(None, (output, certificate) if overwrite else ()):
        refuse_source_as_output(sources, path)
    read = read_sources(sources, encoding, output=output)
    levels = choose(read, selection)
    if certificate:
        _require_certifiable(certificate, output, optimal, len(levels))
    numbers = joined_numbers(read.collections, levels)
    metric = Metric(optimal or Metric.PUSHES)
    report = Report(levels, metric, as_json=as_json, stats=stats)
    with (
        open_output(certificate, overwrite=overwrite) if certificate else nullcontext() as writer,
        open_solution_file(output, read.collections, overwrite=overwrite, on_problem=complain)
        if output
        else nullcontext() as file,
    ):
        stored = _stored_results(file, levels, optimal) if file else {}
        searched = [index for index in range(len(levels)) if index not in stored]
        unshown = deque(range(len(levels)))

        def save(results: Mapping[int, SolveResult]) -> None:
            if file:
                file.save({numbers[searched[task]]: result for task, result in results.items()})

        def show_stored() -> None:
            while unshown and unshown[0] in stored:
                index = unshown.popleft()
                report.add(levels[index], stored[index], stored=True)

        def show(_task: int, result: SolveResult) -> None:
            index = unshown.popleft()  # results come in order
            report.add(levels[index], result)
            in_table = not as_json and len(levels) > 1  # which has no column for solutions
            found = result.solution or result.best_solution
            if file and in_table and found and numbers[index] in file.unsaved:
                print(found, flush=True)
            show_stored()

        if file:  # the source may have notes or snapshots that are new to the file
            file.save({numbers[index]: result for index, result in stored.items()})
        batch = BatchSolver(
            [levels[index].level for index in searched],
            method=method,
            optimal=optimal,
            known=[_known(levels[index].level, file, metric) for index in searched] if optimal else None,
            limits=(limits := Limits(seconds=time_limit, memory_mb=memory, threads=jobs)),
            scheduler=scheduler,
            on_result=show,
            on_finish=save,
            names=[levels[index].place for index in searched],
        )
        show_stored()
        if searched:
            run_job(batch, partial(_describe, [levels[i].number for i in searched], time_limit))
        status = report.finish(batch.seconds, interrupted=batch.stopped)
        if writer and status in (Exit.DONE, Exit.NO):
            status = write_certificate(writer, levels[0], report.results[0], limits)
    return exit_status(read, status, file)


def _require_certifiable(certificate: Path, output: Path | None, optimal: str | None, levels: int) -> None:
    if optimal != Metric.PUSHES or levels != 1:
        raise click.UsageError("--certificate needs --optimal pushes and one level")
    if output and output.resolve() == certificate.resolve():
        raise click.UsageError("--certificate and --output name the same file")


def _known(level: Level, file: SolutionFile | None, metric: Metric) -> str | None:
    """The best solution that the source or the output file has."""
    return replay_given(level, [*level.solutions, *(file.solutions_of(level) if file else ())], metric).best


def _stored_results(
    file: SolutionFile, levels: Sequence[ChosenLevel], optimal: str | None
) -> dict[int, SolveResult]:
    results = {}
    for index, chosen in enumerate(levels):
        result, problem = stored_result(file.copies_of(chosen.level), optimal)
        if result:
            results[index] = result
        elif problem:
            complain(f"{chosen.place}: the output file's solution does not replay: {problem}")
    return results


def _describe(numbers: Sequence[int], time_limit: float, progress: BatchProgress) -> Description:
    count = f"{progress.finished}/{progress.total}"
    if not progress.running:
        return count, progress.finished / progress.total
    index, search = next(iter(progress.running.items()))
    positions, speed, memory = progress_text(search)
    if progress.total == 1:
        return f"{search.phase}: {positions}, {speed}, {memory}", min(search.seconds / time_limit, 1)
    standing = f"{positions}, {memory}" if search.lower_bound is None else search.phase
    text = f"{count}, level {numbers[index]}: {search.seconds:.0f} s, {standing}"
    return text, progress.finished / progress.total
