"""`puzzletui sokoban simplify`"""

from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from engine.jobs import Ending, Limits
from engine.sokoban import DEFAULT_SECONDS, Level, Metric, Simplification, Simplifier, SimplifyProgress
from engine.sokoban.formats.conversion import SUFFIXES, write_as
from engine.sokoban.formats.provenance import with_solution
from engine.sokoban.formats.sources import SourceFiles
from engine.sokoban.jobs.given import replay_given
from engine.storage.outputs import open_output
from engine.text import printable
from tui.cli.output import Exit, complain, json_option, overwrite_option, print_json
from tui.cli.running import Description, jobs_option, pass_limits, run_job, time_limit_option
from tui.cli.sokoban.options import (
    encoding_option,
    memory_option,
    output_option,
    selection_option,
    sources_argument,
)
from tui.cli.sokoban.sources import (
    ChosenLevel,
    choose,
    exit_status,
    join_levels,
    read_sources,
    refuse_source_as_output,
)
from tui.wording.sokoban import findings_text, simplifying_text


@click.command()
@sources_argument
@selection_option
@time_limit_option(DEFAULT_SECONDS)
@memory_option
@jobs_option
@output_option("Write the simplified levels, each with a solution.")
@overwrite_option
@encoding_option
@json_option
@pass_limits
def simplify(
    sources: tuple[str, ...],
    selection: str | None,
    limits: Limits,
    output: Path | None,
    overwrite: bool,
    encoding: str | None,
    as_json: bool,
) -> Exit:
    """Take out the walls, boxes and floor that do not change the fewest pushes."""
    if output:
        refuse_source_as_output(sources, output)
    read = read_sources(sources, encoding, output=output)
    levels = choose(read, selection)
    status, simpler = Exit.DONE, list(levels)
    with open_output(output, overwrite=overwrite) if output else nullcontext() as writer:
        try:
            for index, chosen in enumerate(levels):
                result, interrupted = _simplified(chosen, limits)
                if as_json:
                    print_json(_record(chosen, result))
                elif result:
                    _show(chosen.heading(read), chosen.level, result)
                if result:
                    simpler[index] = replace(chosen, level=_to_save(chosen.level, result))
                if interrupted:
                    return Exit.INTERRUPTED
                status = max(status, _status(result))
        finally:  # so that Ctrl-C or a closed pipe loses no work
            if output and writer:
                writer.replace(_file_text(read, levels, simpler, output).encode(errors="replace"))
    return exit_status(read, status)


def _simplified(chosen: ChosenLevel, limits: Limits) -> tuple[Simplification | None, bool]:
    """Also whether Ctrl-C was pressed."""
    level = chosen.level
    if level.problems:
        complain(chosen.complaint)
        return None, False
    job = Simplifier(level, solution=replay_given(level, level.solutions, Metric.PUSHES).best, limits=limits)
    return run_job(job, partial(_describe, chosen.number)), job.stopped


def _describe(number: int, progress: SimplifyProgress) -> Description:
    return f"level {number}: {progress.seconds:.0f} s, {simplifying_text(progress)}", None


def _status(result: Simplification | None) -> Exit:
    if result is None:
        return Exit.BAD_INPUT
    return Exit.DONE if result.proven and result.ending is Ending.DONE else Exit.NO


def _record(chosen: ChosenLevel, result: Simplification | None) -> dict[str, object]:
    return {
        **chosen.keys,
        "rows": (result.trimmed if result else chosen.level).rows,
        **{key: result and getattr(result, key) for key in ("solution", "pushes", "moves", "ending")},
        "proven": bool(result and result.proven),
        "removed": {kind: sorted(getattr(result, kind, ())) for kind in ("walls", "boxes", "floor")},
        "problem": result.problem if result else "; ".join(chosen.level.problems),
        "seconds": round(result.seconds, 3) if result else 0,
    }


def _show(heading: str, level: Level, result: Simplification) -> None:
    """The board as it was, beside what it becomes."""
    print(printable(f"{heading}: {findings_text(result)}"))
    if result.changed:
        for before, after in zip(level.rows, result.level.rows, strict=True):
            print(f"  {before:<{level.width}}    {after}".rstrip())
    print(flush=True, end="\n" * result.changed)


def _to_save(level: Level, result: Simplification) -> Level:
    """The source's snapshots were made for the old board, so only a level that has not changed keeps them."""
    kept = result.trimmed if result.changed else level
    if not result.solution:
        return kept
    optimal = Metric.PUSHES if result.proven else None
    return with_solution(kept, result.solution, optimal=optimal, sources=[level])


def _file_text(read: SourceFiles, levels: list[ChosenLevel], simpler: list[ChosenLevel], output: Path) -> str:
    suffix = output.suffix if output.suffix.lower() in SUFFIXES else ".sok"
    joined = join_levels(read, simpler, output)
    if any(new.level.author != old.level.author for old, new in zip(levels, simpler, strict=True)):
        joined = replace(joined, author="")  # its levels would inherit it
    text, dropped = write_as(joined, suffix)
    if dropped:
        complain(f"{output}: dropped {', '.join(dropped)}")
    return text
