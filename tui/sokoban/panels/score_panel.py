"""The game's counts beside the best so far and the lower bound, and a line on how the game stands."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

from engine.sokoban import BestSolution, Finder, Game

_HEADINGS = ("Now", "Mine", "Solver", "Bound")


def fewest(best: Sequence[BestSolution], finder: Finder) -> tuple[int | None, int | None]:
    """Pushes and moves, which two different solutions may hold."""
    own = [solution for solution in best if solution.finder is finder]
    return min((s.pushes for s in own), default=None), min((s.moves for s in own), default=None)


class ScorePanel(Static):
    DEFAULT_CSS = "ScorePanel { height: 6; padding: 0 1; text-wrap: nowrap; }"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = "Game"

    def show(self, game: Game | None, best: Sequence[BestSolution], to_go: int | None, note: Content) -> None:
        """`to_go` is the lower bound on the pushes still needed."""
        now = (game.pushes_made, game.moves_made) if game else (None, None)
        bound = (game.pushes_made + to_go if game and to_go is not None else None, None)
        columns = zip(now, fewest(best, Finder.PLAYER), fewest(best, Finder.SOLVER), bound, strict=True)
        lines = [Content.styled(" " * 6 + "".join(f"{name:>7}" for name in _HEADINGS), "$foreground 60%")]
        for label, counts in zip(("Pushes", "Moves"), columns, strict=True):
            first, *others = (f"{'-' if count is None else count:>7}" for count in counts)
            lines.append(Content.assemble(f"{label:<6}", (first, "bold $accent"), *others))
        self.update(Content("\n").join([*lines, note]), layout=False)
