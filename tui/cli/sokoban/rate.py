"""`puzzletui sokoban rate`"""

from collections.abc import Sequence
from statistics import median

import click

from engine.jobs import Limits
from engine.sokoban import DEFAULT_SECONDS, Rating, Status
from engine.sokoban.design.rating.rater import BatchRater
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.running import jobs_option, pass_limits, run_job, time_limit_option
from tui.cli.sokoban.options import encoding_option, selection_option, sources_argument
from tui.cli.sokoban.report import LevelTable
from tui.cli.sokoban.sources import ChosenLevel, choose, exit_status, read_sources
from tui.wording.sokoban import difficulty_text


@click.command()
@sources_argument
@selection_option
@time_limit_option(DEFAULT_SECONDS)
@jobs_option
@encoding_option
@json_option
@pass_limits
def rate(
    sources: tuple[str, ...], selection: str | None, limits: Limits, encoding: str | None, as_json: bool
) -> Exit:
    """Rate each level's difficulty: the fewest box changes that solve it."""
    read = read_sources(sources, encoding)
    levels = choose(read, selection)
    table = LevelTable("{:>5}  {:>10}  {}", ["difficulty"], levels)
    ratings: list[Rating] = []

    def show(index: int, rating: Rating) -> None:
        if rating.status is Status.STOPPED:
            return
        ratings.append(rating)
        if as_json:
            print_json(_record(levels[index], rating))
        else:
            table.add(levels[index], difficulty_text(rating.difficulty, rating.proven) or rating.status)
        if rating.problem:
            complain(f"{levels[index].place}: {rating.problem}")

    batch = BatchRater([chosen.level for chosen in levels], show, limits)
    run_job(batch, lambda now: (f"{now.finished}/{now.total}", now.finished / now.total))
    if not as_json:
        _summarize(ratings, len(levels))
    return exit_status(read, Exit.INTERRUPTED if batch.stopped else _status(ratings))


def _record(chosen: ChosenLevel, rating: Rating) -> dict[str, object]:
    return {
        **chosen.keys,
        "difficulty": rating.difficulty,
        "proven": rating.proven,
        "status": rating.status,
        "solution": rating.solution,
        "problem": rating.problem,
    }


def _summarize(ratings: Sequence[Rating], total: int) -> None:
    rated = [rating.difficulty for rating in ratings if rating.difficulty is not None]
    middle = f"; the median is {median(rated):g}" if len(rated) > 1 else ""
    print(
        f"\nRated {len(rated)} of {total}{middle}. Difficulty is the fewest box changes that solve a level."
    )
    if any(rating.solution and not rating.proven for rating in ratings):
        print("A ~ marks the fewest found, which is not proven.")


def _status(ratings: Sequence[Rating]) -> Exit:
    statuses = {rating.status for rating in ratings}
    if Status.INVALID in statuses:
        return Exit.BAD_INPUT
    return Exit.DONE if statuses == {Status.SOLVED} else Exit.NO
