"""The game's counts beside the best so far and the lower bound, and a line on how the game stands."""

from collections.abc import Sequence
from functools import lru_cache

from textual.content import Content
from textual.widgets import Static

from engine.sokoban import BestSolution, Finder, Game, Square, is_ordinary
from engine.text import plural
from tui.sokoban.panels.live_analysis import LiveAnalysis
from tui.wording.sokoban import size_text

_HEADINGS = ("Now", "Mine", "Solver", "Bound")
_LABEL, _COLUMN = 6, 7


def fewest(best: Sequence[BestSolution], finder: Finder) -> tuple[int | None, int | None]:
    """Pushes and moves, which two different solutions may hold."""
    own = [solution for solution in best if solution.finder is finder]
    return min((s.pushes for s in own), default=None), min((s.moves for s in own), default=None)


class ScorePanel(Static):
    DEFAULT_CSS = "ScorePanel { height: 6; padding: 0 1; text-wrap: nowrap; }"
    BORDER_TITLE = "Game"

    _counts: Sequence[tuple[int | None, ...]] = ()
    _note = Content()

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


def standing(game: Game | None, *, lost: bool) -> tuple[str, str]:
    """One line, and its style."""
    if not game:
        return "This level cannot be played.", "$error"
    if game.won:
        return "Solved!", "bold $success"
    if lost:
        return f"Lost.{' U undoes the last push.' if game.pushes_made else ''}", "bold $error"
    if away := _boxes_away(game.position.boxes, game.level.goals):
        return f"{plural(away, 'box')} to go · c cursor", "$foreground 70%"
    return "Push a box, then bring all home.", "$foreground 70%"


def congratulation(game: Game | None, to_beat: tuple[int | None, int | None]) -> tuple[str, str]:
    """Empty unless the game is won. `to_beat` holds the player's fewest pushes and moves before it."""
    if not (game and game.won):
        return "", ""
    pushes, moves = to_beat
    praise = "Solved"
    if game.helped:
        praise = "With help"
    elif pushes and moves and (game.pushes_made < pushes or game.moves_made < moves):
        praise = "A new best"
    if game.hinted and not game.helped:
        praise += ", with hints"
    return f"★ {praise}: {size_text(game.pushes_made, game.moves_made)}", "enter next level · r play again"


def waiting_text(live: LiveAnalysis) -> str:
    """What stands in for a verdict that is still to come."""
    if live.finished:
        return ""
    if is_ordinary(live.asked.level):
        return "Analysing…"
    text = "Analysis stopped; esc resumes it." if live.suspended else "Analysing… esc stops it."
    if (bound := live.analysis.lower_bound) is not None:
        return f"Lower bound: {plural(bound, 'push')}.\n{text}"
    if live.earlier and (bound := live.earlier.lower_bound) is not None:
        return f"{text}\nAn earlier position needed at least {plural(bound, 'push')}."
    return text


@lru_cache(maxsize=1)
def _boxes_away(boxes: frozenset[Square], goals: frozenset[Square]) -> int:
    """Kept between pushes, since it takes milliseconds on a huge level."""
    return len(boxes - goals)
