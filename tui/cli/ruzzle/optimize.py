"""`puzzletui ruzzle optimize`"""

from dataclasses import replace

import click

from engine.jobs import Ending, Limits
from engine.ruzzle import (
    DEFAULT_STRATEGY,
    STRATEGIES,
    Lexicon,
    Objective,
    Optimizer,
    OptimizerProgress,
    Rules,
    parse_range,
    parse_size,
)
from engine.text import plural, printable
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.running import Description, jobs_option, run_job, seconds_option
from tui.cli.ruzzle.boards import read_board
from tui.cli.ruzzle.display import describe_setting, print_board, print_left_out
from tui.cli.ruzzle.options import objective_option, rules_options, split_words
from tui.cli.ruzzle.space import read_space, space_options
from tui.wording.ruzzle import path_lines

_DEFAULT_SECONDS = 10.0
_STRATEGY_HELP = "\b\nStrategies:\n" + "\n".join(f"  {name:9}{text}" for name, text in STRATEGIES.items())


@click.command(epilog=_STRATEGY_HELP)
@rules_options
@space_options
@click.option(
    "--require",
    "required",
    callback=split_words,
    metavar="WORDS",
    multiple=True,
    help="Words that must be on the board, with commas between.",
)
@click.option(
    "--forbid",
    "forbidden",
    callback=split_words,
    metavar="WORDS",
    multiple=True,
    help="Words that must not be on the board, with commas between.",
)
@objective_option
@click.option("--between", metavar="LEAST-MOST", help="Stop at a value in this range; exit 1 without one.")
@click.option(
    "--strategy",
    type=click.Choice(list(STRATEGIES), case_sensitive=False),
    default=DEFAULT_STRATEGY,
    show_default=True,
    metavar="NAME",
    help="How to search; see below.",
)
@click.option("--start", metavar="BOARD", help="Begin from this board.")
@click.option("--seed", type=int, metavar="N", help="With --jobs 1, repeats a search.")
@seconds_option(help="[default: 10; 60 with --target; none with --boards]")
@click.option("--boards", type=click.IntRange(1), metavar="N", help="Stop after so many boards.")
@click.option(
    "--target", type=click.IntRange(0), metavar="VALUE", help="Stop at this value; exit 1 without it."
)
@jobs_option
@json_option
def optimize(
    lexicon: Lexicon,
    rules: Rules,
    size: str | None,
    lock: str | None,
    exclude: str,
    required: tuple[str, ...],
    forbidden: tuple[str, ...],
    objective: Objective,
    between: str | None,
    strategy: str,
    start: str | None,
    seed: int | None,
    time_limit: float | None,
    boards: int | None,
    target: int | None,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Search for the board with the most words, points or common words, or for one in a range."""
    if between is not None and target is not None:
        raise click.UsageError("--between and --target each say when to stop; give one of them")
    wanted = None if between is None else parse_range(between)
    first = None if start is None else read_board(start, rules, parse_size(size or "4x4"))
    if first and first.bonus:
        complain("the search values boards without bonus tiles, so the digits of --start are passed over")
    shape, constraints = read_space(size, lock, exclude, rules, start=first)
    if time_limit is None and boards is None:
        time_limit = _DEFAULT_SECONDS if target is None else 60.0
    job = Optimizer(
        lexicon,
        rules=rules,
        size=shape,
        objective=objective,
        strategy=strategy,
        start=first,
        constraints=replace(constraints, required=required, forbidden=forbidden, between=wanted),
        target=target,
        limits=Limits(seconds=time_limit, work=boards, threads=jobs, seed=seed),
    )
    unit = objective.unit

    def describe(now: OptimizerProgress) -> Description:
        share = now.evaluated / boards if boards else now.seconds / (time_limit or 1)
        return f"{plural(now.value, unit)}  {now.board or ''}  {now.boards_per_second:,.0f} boards/s", share

    result = run_job(job, describe)
    missed = target is not None and result.value < target
    if as_json:
        keys = ("value", "evaluated", "restarts", "hits", "seed", "left_out")
        counts = {key: getattr(result, key) for key in keys}
        paths = [{"word": word, "path": path} for word, path in result.required_paths.items()]
        print_json(
            {"board": str(result.board), **counts, "seconds": round(result.seconds, 3), "required": paths}
        )
        if result.shortfall:
            complain(result.shortfall)
    else:
        print_board(result.board, rules)
        heading = "Nearest found" if result.shortfall else "Found" if wanted else "Best found"
        print(f"{heading}: {result.board}, {plural(result.value, unit)}")
        for line in path_lines(result.required_paths, rules.language):
            print(f"  {line}")
        print(describe_setting(lexicon, rules))
        print(
            f"{plural(result.evaluated, 'board')} in {result.seconds:.1f} s; "
            f"{plural(result.restarts, 'restart')}, {result.hits:,} ended on this board; seed {result.seed}"
        )
        print_left_out(job.problem)
        if missed:
            print(f"The target of {target:,} was not reached.")
        if result.shortfall:
            print(printable(result.shortfall))
    if result.ending is Ending.STOPPED:
        return Exit.INTERRUPTED
    return Exit.NO if missed or result.shortfall else Exit.DONE
