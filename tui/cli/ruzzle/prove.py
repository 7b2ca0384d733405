"""`puzzletui ruzzle prove`"""

import shlex
import sys
from pathlib import Path

import click

from engine.jobs import Ending, Limits
from engine.ruzzle import Estimate, Estimator, Lexicon, Objective, ProofProgress, ProofResult, Prover, Rules
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.proof.parts import parse_part
from engine.text import plural, printable
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.running import Description, jobs_option, pass_limits, run_job, scheduler_option, seconds_option
from tui.cli.ruzzle.display import describe_setting, list_arguments, print_best, print_left_out
from tui.cli.ruzzle.journal_lists import tell_of_other_proofs
from tui.cli.ruzzle.options import chosen_list, objective_option, rules_options
from tui.cli.ruzzle.space import read_space, space_options
from tui.wording import ruzzle as wording


@click.command()
@rules_options
@space_options
@objective_option
@click.option(
    "--journal",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to save and resume the proof.  [default: in the data folder]",
)
@click.option("--fresh", is_flag=True, help="Discard the journal and start again.")
@click.option("--part", metavar="I/N", help="Close only one of N shares of the classes; see `ruzzle merge`.")
@click.option("--estimate", is_flag=True, help="Only predict the cost, from a sample of the classes.")
@click.option("--threshold", type=click.IntRange(0), metavar="VALUE", help="The value to estimate for.")
@click.option("--samples", type=click.IntRange(2), metavar="N", help="Classes to sample.  [default: 200]")
@seconds_option(help="[default: none]")
@click.option("--memory", type=click.IntRange(1), metavar="MB", help="For all cores.  [default: 2048]")
@click.option("--seed", type=int, metavar="N", help="For the first search and the sample.")
@jobs_option
@scheduler_option
@json_option
@pass_limits
def prove(
    lexicon: Lexicon,
    rules: Rules,
    size: str | None,
    lock: str | None,
    exclude: str,
    objective: Objective,
    journal: Path | None,
    fresh: bool,
    part: str | None,
    estimate: bool,
    threshold: int | None,
    samples: int | None,
    limits: Limits,
    scheduler: str | None,
    as_json: bool,
) -> int:
    """Prove which boards have the most words, points or common words."""
    if not estimate and (threshold is not None or samples is not None):
        raise click.UsageError("--threshold and --samples go with --estimate")
    if estimate and (journal or fresh):
        raise click.UsageError("--estimate keeps no journal, so it takes neither --journal nor --fresh")
    if estimate and part is not None:
        raise click.UsageError(
            "--estimate is for the whole proof, so it takes no --part; parts cost about the same"
        )
    shape, constraints = read_space(size, lock, exclude, rules)
    problem = BoardProblem(lexicon, rules=rules, size=shape, objective=objective, constraints=constraints)
    unit = objective.unit
    given = {"locked": "/".join((lock or "").split()), "without": exclude}
    terms = [f"{shape[0]}x{shape[1]}", *(f"{label} {text}" for label, text in given.items() if text)]
    question = printable(", ".join([*terms, describe_setting(lexicon, rules)]))
    if estimate:
        estimator = Estimator(
            problem, threshold=threshold, samples=samples, scheduler=scheduler, limits=limits
        )
        return _estimate(estimator, unit, question, as_json)
    share = None if part is None else parse_part(part)
    prover = Prover(problem, journal=journal, fresh=fresh, part=share, scheduler=scheduler, limits=limits)
    if not (journal or fresh):
        tell_of_other_proofs(problem, chosen_list(), share)
    if sys.stderr.isatty() and (warning := wording.size_warning(lexicon, rules, shape, constraints)):
        complain(f"{warning} --estimate predicts the cost.")
    result = _run(prover, unit)
    if as_json:
        _print_record(result, prover)
    else:
        _print_result(result, rules, unit, question)
        print_left_out(problem)
    if result.ending is Ending.DONE:
        if result.part:
            merge = shlex.join(["puzzletui", "ruzzle", "merge", *list_arguments(chosen_list())])
            complain(f"give `{merge}` the journals of all parts. This one is {prover.journal}")
        return Exit.DONE
    again = "the same command without --fresh" if fresh else "the same command again"
    complain(f"to go on, run {again}. The journal is {prover.journal}")
    return Exit.INTERRUPTED if result.ending is Ending.STOPPED else Exit.NO


def _run(prover: Prover, unit: str) -> ProofResult:
    told: set[str] = set()

    def describe(now: ProofProgress) -> Description:
        for event in wording.events(now, unit):
            if event not in told:
                told.add(event)
                print(event, file=sys.stderr)
        if now.first_threshold is None:
            return "Searching for a threshold", None
        return "  ".join((wording.share_closed(now), wording.time_left(now))), now.share

    return run_job(prover, describe)


def _print_record(result: ProofResult, prover: Prover) -> None:
    counts = ("more_boards", "first_threshold", "classes", "closed", "resumed", "part", "left_out")
    print_json(
        {
            "proven": result.proven,
            "value": result.value,
            "boards": [str(board) for board in result.boards],
            "seconds": round(result.seconds, 3),
            **{key: getattr(result, key) for key in counts},
            "finished": result.ending is Ending.DONE,
            "journal": str(prover.journal),
        }
    )


def _print_result(result: ProofResult, rules: Rules, unit: str, question: str) -> None:
    print_best("Proven best" if result.proven else "Best found", result, rules, unit)
    print(question)
    for event in wording.events(result, unit):
        print(event)
    if result.classes:
        print(f"{wording.share_closed(result)} in {wording.span(result.seconds)}")
    subject = f"Part {result.part[0]}/{result.part[1]}" if result.part else "The proof"
    if result.part and result.ending is Ending.DONE:
        print(f"{subject} is finished. Until all parts are merged, a better board may exist.")
    elif result.ending is not Ending.DONE:
        left = wording.time_left(result)
        print(f"{subject} is not finished{left and f' ({left})'}: a better board may exist.")


def _estimate(estimator: Estimator, unit: str, question: str, as_json: bool) -> int:
    def describe(now: Estimate) -> Description:
        so_far = "" if now.core_seconds is None else f": about {wording.span(now.core_seconds)} on one core"
        return f"{plural(now.sampled, 'class')} sampled{so_far}", None

    result = run_job(estimator, describe)
    if as_json:
        keys = ("threshold", "classes", "sampled", "core_seconds", "low", "high")
        record = {key: getattr(result, key) for key in keys}
        print_json({**record, "seconds": round(result.seconds, 3), "left_out": estimator.problem.left_out})
    else:
        print(wording.cost(result))
        print(question)
        print(
            f"Threshold {plural(result.threshold, unit)}; {result.sampled:,} of "
            f"{plural(result.classes, 'class')} sampled in {wording.span(result.seconds)}. "
            "A rare hard class can exceed the range."
        )
        print_left_out(estimator.problem)
    if result.ending is Ending.STOPPED:
        return Exit.INTERRUPTED
    return Exit.NO if result.core_seconds is None else Exit.DONE
