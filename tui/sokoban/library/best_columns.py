"""The two columns of a level list that hold the bests: by moves, and by pushes."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache

from rich.text import Text

from engine.sokoban import Metric
from engine.sokoban.library.records.bests import Best, LevelBests
from tui.widgets.line_list import LineList
from tui.wording.bests import PROVEN, best_text

HELP = f"""Your fewest moves and your fewest pushes follow, each as moves/pushes where there is room. The
    solver's comes after a → if it is better, or is shown by a ↓ alone. A {PROVEN} marks a proven count."""
_METRICS = Metric.MOVES, Metric.PUSHES


class _Detail(Enum):
    PAIRS = auto()
    COUNTS = auto()
    BRIEF = auto()


class BestColumns:
    """As wide as these bests need."""

    def __init__(self, bests: Iterable[LevelBests] = ()) -> None:
        self._bests = {one for one in bests if one.solved_by}
        self._widths = cache(self._measure)

    def __bool__(self) -> bool:
        return bool(self._bests)

    def text(self, bests: LevelBests, room: int, lines: LineList) -> Text:
        """In as much detail as `room` allows, or else in the least."""
        text = Text()
        if self or bests.solved_by:
            detail = next((each for each in _Detail if self and self._width(each) <= room), _Detail.BRIEF)
            for metric, (left, right) in zip(_METRICS, self._widths(detail), strict=True):
                mine, rest = _cell(bests, metric, detail)
                text += Text.assemble(f"{mine:>{left}}", (f"{rest:<{right}} ", lines.tone("heading")))
            text.highlight_words([PROVEN], lines.tone("good"))
        return text

    def _width(self, detail: _Detail) -> int:
        return sum(left + right + 1 for left, right in self._widths(detail))

    def _measure(self, detail: _Detail) -> list[tuple[int, int]]:
        columns = ([_cell(one, metric, detail) for one in self._bests] for metric in _METRICS)
        return [
            (max((len(a) for a, _ in cells), default=0), max((len(b) for _, b in cells), default=0))
            for cells in columns
        ]


def _cell(bests: LevelBests, metric: Metric, detail: _Detail) -> tuple[str, str]:
    """The player's figures, and the marks and the solver's that follow them."""

    def figures(best: Best) -> str:
        return (
            best_text(best) if detail is _Detail.PAIRS else f"{best.score(metric)[0]}{PROVEN * best.proven}"
        )

    mine, better = figures(bests.mine.by(metric)) if bests.mine else "", bests.better(metric)
    rest = PROVEN * mine.endswith(PROVEN)
    if better:
        rest += "↓" if detail is _Detail.BRIEF or figures(better) == mine else f"→{figures(better)}"
    return mine.removesuffix(PROVEN), rest
