"""`puzzletui ruzzle merge` and `puzzletui ruzzle check`"""

from collections.abc import Sequence
from pathlib import Path

import click

from engine import __version__
from engine.jobs import Ending, Limits
from engine.ruzzle import BoardProblem, JournalCheck, JournalChecker, JournalSummary, Lexicon, merge_journals
from engine.ruzzle.proof.checker import DEFAULT_SAMPLES
from engine.ruzzle.proof.journal_format import list_record
from engine.text import plural, printable
from tui.cli.output import Exit, json_option, overwrite_option, print_json
from tui.cli.running import Description, jobs_option, pass_limits, run_job, scheduler_option, seconds_option
from tui.cli.ruzzle.display import describe_setting, print_best, print_left_out
from tui.cli.ruzzle.options import list_options
from tui.wording import ruzzle as wording

_FILE = click.Path(dir_okay=False, path_type=Path)
_MOST_SHOWN = 20


@click.command()
@click.argument("journals", nargs=-1, required=True, type=_FILE, metavar="JOURNAL...")
@click.option("--output", type=_FILE, help="Write the merged journal here.  [default: only report]")
@overwrite_option
@list_options
@json_option
def merge(
    journals: tuple[Path, ...], output: Path | None, overwrite: bool, lexicon: Lexicon, as_json: bool
) -> int:
    """Put the journals of a proof's parts together."""
    summary = merge_journals(journals, lexicon, output=output, overwrite=overwrite)
    if as_json:
        print_json({"proven": summary.proven, **_record(summary), "journal": output and str(output)})
    else:
        _print_summary(summary, "Proven best" if summary.proven else "Best found")
        if output:
            print(printable(f"Wrote {output}"))
    return Exit.DONE if summary.finished else Exit.NO


@click.command()
@click.argument("journal", type=_FILE)
@list_options
@click.option(
    "--samples",
    type=click.IntRange(0),
    metavar="N",
    help=f"Classes to close again.  [default: {DEFAULT_SAMPLES}]",
)
@click.option("--seed", type=int, metavar="N", help="For the sample.  [default: a fresh one]")
@seconds_option(help="[default: none]")
@click.option("--memory", type=click.IntRange(1), metavar="MB", help="For all cores.  [default: 2048]")
@jobs_option
@scheduler_option
@json_option
@pass_limits
def check(
    journal: Path, lexicon: Lexicon, samples: int | None, limits: Limits, scheduler: str | None, as_json: bool
) -> int:
    """Check a proof's journal, and close a sample of its classes again."""

    def describe(now: JournalCheck) -> Description:
        text = f"{now.sampled:,} of {plural(now.samples, 'class')} closed again"
        return text, now.sampled / max(now.samples, 1)

    result = run_job(
        JournalChecker(journal, lexicon, samples=samples, scheduler=scheduler, limits=limits), describe
    )
    if as_json:
        sample = {key: getattr(result, key) for key in ("seed", "samples", "sampled", "mismatches")}
        seconds = round(result.seconds, 3)
        verdict = {"passed": result.passed, "proven": result.proven, "checked_by": __version__}
        print_json({**verdict, **_record(result.summary), **sample, "seconds": seconds})
    else:
        _print_summary(result.summary, "The journal's best")
        _print_sample(result)
    if result.ending is Ending.STOPPED:
        return Exit.INTERRUPTED
    return Exit.DONE if result.passed else Exit.NO


def _record(summary: JournalSummary) -> dict[str, object]:
    keys = ("more_boards", "classes", "closed", "missing_classes", "missing_parts", "left_out")
    boards = [str(board) for board in summary.boards]
    return {
        "value": summary.value,
        "boards": boards,
        **{key: getattr(summary, key) for key in (*keys, "cpu_seconds", "untimed", "versions")},
        "problem": summary.problem.terms(),
        "list": list_record(summary.problem.lexicon),
    }


def _print_summary(summary: JournalSummary, claim: str) -> None:
    problem, missing = summary.problem, summary.classes - summary.closed
    print_best(claim, summary, problem.rules, problem.objective.unit)
    print(printable(_describe(problem)))
    words = "words without the letters left out" if problem.lexicon.left_out else "words"
    print(f"SHA-256 of the {words}, sorted, in lower case, one a line:")
    print(f"  {list_record(problem.lexicon)['sha256']}")
    print_left_out(problem)
    versions = [*summary.versions, *["of an unrecorded version"] * bool(summary.untimed)]
    by = f", by puzzletui {' and '.join(versions)}" if versions else ""
    print(printable(f"{summary.closed:,} of {plural(summary.classes, 'class')} closed{by}"))
    if summary.closed:
        print(f"Cost: {_cost(summary)}")
    if parts := [f"{which}/{parts}" for which, parts in summary.missing_parts]:
        print(f"Parts missing or unfinished: {_some(parts, len(parts))}")
    if missing:
        print(f"Classes missing: {_some(summary.missing_classes, missing)}")
        print("The proof is not finished: a better board may exist.")


def _cost(summary: JournalSummary) -> str:
    if summary.cpu_seconds is None:
        return "unknown, since no class has its time recorded"
    timed = plural(summary.closed - summary.untimed, "class")
    rest = f"; unknown for the other {summary.untimed:,}" if summary.untimed else ""
    return f"{wording.span(summary.cpu_seconds)} of CPU time for {timed}{rest}"


def _print_sample(result: JournalCheck) -> None:
    closed, took = plural(result.sampled, "class"), wording.span(result.seconds)
    print(f"Closed {closed} again in {took}, with seed {result.seed}, by puzzletui {__version__}")
    for mismatch in result.mismatches:
        print(printable(mismatch))
    if result.mismatches:
        print("Check failed: the journal is wrong.")
    elif not result.summary.finished:
        print("Check failed: classes are missing.")
    elif not result.passed:
        print(f"The check is not finished: it was to close {plural(result.samples, 'class')}.")
    else:
        trusted = result.summary.classes - result.sampled
        print("Check passed: every class is there, the boards have their value, and the sample agrees.")
        if trusted:
            print(f"That leaves {plural(trusted, 'class')} taken on trust.")
    if result.proven:
        best = plural(result.summary.value, result.summary.problem.objective.unit)
        print(f"By this journal, no board of this problem has more than {best}.")


def _describe(problem: BoardProblem) -> str:
    """In full, since the reader did not pose it."""
    (rows, columns), rules, locked = problem.size, problem.rules, problem.constraints.locked
    given = {
        "locked": wording.lock_pattern(locked, problem.size) if locked else "",
        "without": problem.constraints.excluded,
        "tile values": " ".join(f"{tile}={value}" for tile, value in rules.values.items()),
    }
    terms = [f"{rows}x{columns}", *(f"{label} {text}" for label, text in given.items() if text)]
    if "table of points" in problem.terms():
        terms.append("Super Big points")
    shortest = f"words of {plural(rules.shortest, 'letter')} or more"
    return ", ".join([*terms, shortest, describe_setting(problem.lexicon, rules)])


def _some(items: Sequence[object], total: int) -> str:
    shown = ", ".join(map(str, items[:_MOST_SHOWN]))
    return f"{shown} and {total - _MOST_SHOWN:,} more" if total > _MOST_SHOWN else shown
