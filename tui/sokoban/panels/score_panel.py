"""The game's counts beside the best so far and the proven fewest, and a line on how the game stands."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Game, Metric, Square, is_ordinary
from engine.sokoban.library.records.bests import Bests, LevelBests
from engine.text import plural
from tui.sokoban.panels.live_analysis import LiveAnalysis

_COLUMNS = {"Now": 6, "Mine": 8, "Solver": 7, "Fewest": 7}  # with their widths
_LABEL = 6


def fewest(bests: Bests | None) -> tuple[int | None, int | None]:
    """Pushes and moves, which two different solutions may hold."""
    return (bests.pushes.pushes, bests.moves.moves) if bests else (None, None)


class ScorePanel(Static):
    DEFAULT_CSS = "ScorePanel { height: 6; padding: 0 1; text-wrap: nowrap; }"
    BORDER_TITLE = "Game"

    _counts: Sequence[tuple[int | None, ...]] = ()
    _note = Content()

    def show(self, game: Game | None, best: LevelBests, proven: Mapping[Metric, int], note: Content) -> None:
        now = (game.pushes_made, game.moves_made) if game else (None, None)
        least = proven.get(Metric.PUSHES), proven.get(Metric.MOVES)
        self._counts = list(zip(now, fewest(best.mine), fewest(best.solver), least, strict=True))
        self._note = note
        self.refresh()

    def render(self) -> Content:
        """A slim panel drops the columns that it has no room for."""
        room = self.size.width - _LABEL
        columns = list(_COLUMNS.items())[: max(sum(end <= room for end in accumulate(_COLUMNS.values())), 1)]
        spare = min(max(room - sum(_COLUMNS.values()), 0) // len(_COLUMNS), 2)
        columns = [(name, width + spare) for name, width in columns]
        headings = "".join(f"{name:>{width}}" for name, width in columns)
        lines = [Content.styled(" " * _LABEL + headings, "$foreground 60%")]
        for label, counts in zip(("Pushes", "Moves"), self._counts, strict=False):
            first, *others = (
                f"{'-' if count is None else count:>{width}}"
                for count, (_, width) in zip(counts, columns, strict=False)
            )
            lines.append(Content.assemble(f"{label:<{_LABEL}}", (first, "bold $accent"), *others))
        return Content("\n").join([*lines, self._note])


def standing(game: Game | None, *, lost: bool) -> tuple[str, str]:
    """One line, and its style."""
    if not game:
        return "This level cannot be played.", "$error"
    if game.won:
        return "Solved!", "bold $success"
    if lost:
        return (
            "Lost. U undoes the last push." if game.pushes_made else "Lost from the start. n goes on.",
            "bold $error",
        )
    if away := _boxes_away(game.position.boxes, game.level.goals):
        return f"{plural(away, 'box')} to go", "$foreground 70%"
    return "Push a box, then bring all home.", "$foreground 70%"


def waiting_text(live: LiveAnalysis) -> str:
    """What stands in for a verdict that is still to come."""
    if live.finished:
        return ""
    if is_ordinary(live.asked.level):
        return "Analysing…"
    text = "Analysis stopped; esc resumes it." if live.suspended else "Analysing… esc stops it."
    if (bound := live.analysis.lower_bound) is not None:
        return f"At least {plural(bound, 'push')} to go.\n{text}"
    if live.earlier and (bound := live.earlier.lower_bound) is not None:
        return f"{text}\nAn earlier position needed at least {plural(bound, 'push')}."
    return text


@lru_cache(maxsize=1)
def _boxes_away(boxes: frozenset[Square], goals: frozenset[Square]) -> int:
    """Kept between pushes, since it takes milliseconds on a huge level."""
    return len(boxes - goals)
