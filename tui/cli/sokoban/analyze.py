"""`puzzletui sokoban analyze`"""

from dataclasses import asdict, fields

import click

from engine.jobs import Ending, Limits
from engine.sokoban import Analysis, Analyzer, DeadlockKind, Level, Model, Techniques
from engine.text import printable
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.running import interrupt_stops, time_limit_option
from tui.cli.sokoban.options import encoding_option, selection_option, source_argument
from tui.cli.sokoban.sources import choose, exit_status, read_sources
from tui.wording.sokoban import counts_text, delivery_text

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
            print_json({**chosen.keys, **_record(analysis)})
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


def _record(analysis: Analysis) -> dict[str, object]:
    deliveries = analysis.assignment and [
        {"box": each.box, "goal": each.goal, "pushes": each.pushes, "domain_size": each.domain_size}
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


def _describe(heading: str, level: Level, analysis: Analysis) -> None:
    print(printable(f"{heading}: {level.title}".removesuffix(": ")))
    marks = {square: _MARKS[kind] for square, kind in analysis.dead_squares.items()}
    for row, text in enumerate(level.rows):
        print(
            "  " + "".join(marks.get((row, at), " ") if sign == " " else sign for at, sign in enumerate(text))
        )
    print("  x corner   = dead wall   ~ other dead square")
    print(printable(analysis.verdict))
    for deadlock in analysis.deadlocks[0 if analysis.problems else 1 :]:
        print(deadlock.reason)
    for delivery in analysis.assignment or ():
        print(
            f"  {delivery_text(delivery):<36} pushes {delivery.pushes:>3}   domain {delivery.domain_size:>2}"
        )
    if analysis.moves:
        print(f"Moves: {analysis.moves}")
    if not analysis.problems:
        print(f"Search ({analysis.model}): {', '.join(counts_text(analysis))}")
    print(flush=True)
