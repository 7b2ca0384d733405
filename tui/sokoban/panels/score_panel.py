"""The game's counts beside the best so far and the lower bound, and a line on how the game stands."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

from engine.sokoban import BestSolution, Finder, Game

_HEADINGS = ("Now", "Mine", "Solver", "Bound")
_LABEL, _COLUMN = 6, 7


def fewest(best: Sequence[BestSolution], finder: Finder) -> tuple[int | None, int | None]:
    """Pushes and moves, which two different solutions may hold."""
    own = [solution for solution in best if solution.finder is finder]
    return min((s.pushes for s in own), default=None), min((s.moves for s in own), default=None)


class ScorePanel(Static):
    DEFAULT_CSS = "ScorePanel { height: 6; padding: 0 1; text-wrap: nowrap; }"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = "Game"
        self._counts: list[tuple[int | None, ...]] = []
        self._note = Content()

    def show(self, game: Game | None, best: Sequence[BestSolution], to_go: int | None, note: Content) -> None:
        """`to_go` is the lower bound on the pushes still needed."""
        now = (game.pushes_made, game.moves_made) if game else (None, None)
        bound = (game.pushes_made + to_go if game and to_go is not None else None, None)
        self._counts = list(
            zip(now, fewest(best, Finder.PLAYER), fewest(best, Finder.SOLVER), bound, strict=True)
        )
        self._note = note
        self.refresh()

    def render(self) -> Content:
        """A slim panel drops the columns that it has no room for."""
        columns = max((self.size.width - _LABEL) // _COLUMN, 1)
        headings = "".join(f"{name:>{_COLUMN}}" for name in _HEADINGS[:columns])
        lines = [Content.styled(" " * _LABEL + headings, "$foreground 60%")]
        for label, counts in zip(("Pushes", "Moves"), self._counts, strict=False):
            first, *others = (f"{'-' if count is None else count:>{_COLUMN}}" for count in counts[:columns])
            lines.append(Content.assemble(f"{label:<{_LABEL}}", (first, "bold $accent"), *others))
        return Content("\n").join([*lines, self._note])
