"""`puzzletui sokoban analyze`"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields

import click

from engine.jobs import Ending, Limits
from engine.sokoban import Analysis, Analyzer, DeadlockKind, Level, Model, Square, Techniques, goal_names
from engine.text import printable, square_text
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.running import interrupt_stops, time_limit_option
from tui.cli.sokoban.options import encoding_option, selection_option, source_argument
from tui.cli.sokoban.sources import choose, exit_status, read_sources
from tui.wording.sokoban import counts_text

_DEFAULT_SECONDS = 10.0
_TECHNIQUES = [field.name.replace("_", "-") for field in fields(Techniques)]
_MARKS = {DeadlockKind.CORNER: "x", DeadlockKind.WALL: "=", DeadlockKind.DEAD_SQUARE: "~"}


@click.command()
@source_argument
@selection_option
@click.option(
    "--model", type=click.Choice([str(model) for model in Model]), default="sound", show_default=True
)
@click.option("--without", multiple=True, type=click.Choice(_TECHNIQUES), help="Switch a technique off.")
@time_limit_option(_DEFAULT_SECONDS)
@encoding_option
@json_option
def analyze(
    source: str,
    selection: str | None,
    model: str,
    without: tuple[str, ...],
    time_limit: float,
    encoding: str | None,
    as_json: bool,
) -> Exit:
    """Show dead squares, deadlocks, and which box goes to which goal."""
    techniques = Techniques(**{name.replace("-", "_"): False for name in without})
    status = Exit.DONE
    read = read_sources([source], encoding)
    for chosen in choose(read, selection):
        level = chosen.level
        analyzer = Analyzer(level, model=model, techniques=techniques, limits=Limits(seconds=time_limit))
        with interrupt_stops(analyzer):
            analysis = analyzer.run()
        if as_json:
            print_json({**chosen.keys, **_record(level, analysis)})
        else:
            _describe(chosen.heading(read), level, analysis)
        if level.problems:
            complain(chosen.complaint)
            status = Exit.BAD_INPUT
        if analysis.ending is Ending.TIME:
            complain(f"{chosen.place}: cut short after {time_limit:g} s; --time-limit gives it more")
        if analyzer.stopped:
            return Exit.INTERRUPTED
    return exit_status(read, status)


def _record(level: Level, analysis: Analysis) -> dict[str, object]:
    names = goal_names(level)
    deliveries = analysis.assignment and [
        {
            "box": each.box,
            "goal": each.goal,
            "pushes": each.pushes,
            "domain_size": each.domain_size,
            "label": names[each.goal],
        }
        for each in analysis.assignment
    ]
    return {
        "dead_squares": list(analysis.dead_squares),
        "deadlocks": [
            {"kind": each.kind, "boxes": each.boxes, "goals": each.goals, "reason": each.reason}
            for each in analysis.deadlocks
        ],
        "assignment": deliveries,
        "problems": analysis.problems,
        "model": analysis.model,
        "outcome": analysis.outcome,
        "lower_bound": analysis.lower_bound,
        "solution": analysis.moves,
        "counts": asdict(analysis.counts),
        "seconds": round(analysis.seconds, 6),
        "ending": analysis.ending,
    }


def _grid(level: Level, analysis: Analysis, names: Mapping[Square, str]) -> Iterator[str]:
    """The level between rulers. Each square is its sign and then its letter."""
    marks = {square: _MARKS[kind] for square, kind in analysis.dead_squares.items()}
    letters = {goal: name for goal, name in names.items() if goal not in level.start.boxes}
    letters |= {each.box: names[each.goal] for each in analysis.assignment or ()}
    width = 1 + max(map(len, names.values()), default=1)
    step = 1 if len(str(level.width - 1)) < width else 2
    margin = 2 + len(str(level.height - 1))
    ruler = "".join(str(column).ljust(step * width) for column in range(0, level.width, step))
    yield f"{'':{margin}} {ruler}".rstrip()
    for row, text in enumerate(level.rows):
        squares = (
            sign * width
            if sign == "#"
            else (marks.get((row, at), " ") if sign == " " else sign) + letters.get((row, at), "")
            for at, sign in enumerate(text)
        )
        yield f"{row:>{margin}} {''.join(square.ljust(width) for square in squares)}".rstrip()


def _describe(heading: str, level: Level, analysis: Analysis) -> None:
    print(printable(f"{heading}: {level.title}".removesuffix(": ")))
    names = goal_names(level)
    print(*_grid(level, analysis, names), sep="\n")
    print("  x corner   = dead wall   ~ other dead square")
    print("  A box ($) bears the letter of its goal (.). Squares are (row,column).")
    print(printable(analysis.verdict))
    for deadlock in analysis.deadlocks[0 if analysis.problems else 1 :]:
        print(deadlock.reason)
    for delivery in analysis.assignment or ():
        name = names[delivery.goal]
        words = f"Box {name} at {square_text(delivery.box)} -> goal {name} at {square_text(delivery.goal)}"
        print(f"  {words:<40} pushes {delivery.pushes:>3}   domain {delivery.domain_size:>2}")
    if analysis.moves:
        print(f"Moves: {analysis.moves}")
    if not analysis.problems:
        print(f"Search ({analysis.model}): {', '.join(counts_text(analysis))}")
    print(flush=True)
