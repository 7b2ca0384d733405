"""The solutions of the open level that a player can pick from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.sokoban import Finder, Level, Metric, MovesError, SolveResult, Status, verify
from engine.text import printable
from tui.sokoban.modes.mode import Mode
from tui.sokoban.state import Desk
from tui.sokoban_wording import size_text
from tui.widgets.picker import Choice, Picker


@dataclass(frozen=True)
class Source:
    label: str
    result: SolveResult  # invalid, with its problem, if a file's moves are no solution
    mine: bool = False


def kept_solutions(desk: Desk) -> list[Source]:
    """The player's best and the solver's. One that is best by both metrics is listed once."""
    kept, sources = desk.progress.best(desk.level), {}
    for best in kept:
        same = [other for other in kept if (other.finder, other.solution) == (best.finder, best.solution)]
        mine = best.finder is Finder.PLAYER
        label = ("My best" if mine else "The solver's best") + (f" by {best.metric}" * (len(same) == 1))
        optimal = next((other.metric for other in same if other.proven), None)
        sources[label] = Source(label, _checked(desk.level, best.solution, optimal), mine)
    game = desk.game
    if game and game.won and not game.helped and all(best.solution != game.moves for best in kept):
        return [Source("This game", _checked(desk.level, game.moves), mine=True), *sources.values()]
    return list(sources.values())


def file_solutions(level: Level) -> list[Source]:
    return [
        Source(f"The file's solution {number}", _checked(level, moves))
        for number, moves in enumerate(level.solutions, 1)
    ]


def choose(mode: Mode, title: str, sources: Sequence[Source], use: Callable[[Source], None]) -> None:
    """Ask which, unless there is just one. An invalid one is explained instead of used."""
    level = mode.desk.level

    def chosen(source: Source | None) -> None:
        if source and source.result.problem:
            text = printable(f"{source.label} is not valid: {source.result.problem}.")
            mode.notify(text, severity="error", markup=False, timeout=10)
        elif source and mode.desk.level is level:
            use(source)

    if len(sources) == 1:
        chosen(sources[0])
    else:
        mode.app.push_screen(Picker(title, [Choice(one, one.label, _detail(one)) for one in sources]), chosen)


def _detail(source: Source) -> str:
    result = source.result
    return f"not valid: {result.problem}" if result.problem else size_text(result.pushes, result.moves)


def _checked(level: Level, moves: str, optimal: Metric | None = None) -> SolveResult:
    try:
        replay = verify(level, moves)
    except MovesError as error:
        return SolveResult(status=Status.INVALID, problem=str(error))
    if not replay.valid:
        return SolveResult(status=Status.INVALID, problem=replay.problem)
    return SolveResult(status=Status.SOLVED, solution=replay.solution, optimal=optimal)
