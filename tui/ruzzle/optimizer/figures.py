"""A board, with a search's figures or a race's standings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.ruzzle import Board, OptimizerProgress, RaceProgress, Square
from tui.ruzzle.board.tiles import tile_face
from tui.ruzzle.optimizer.plot import LANE_COLOURS, lane_colour, lane_mark, standings
from tui.ruzzle.optimizer.search import Search, SearchStatus
from tui.theme import stylesheet
from tui.widgets.canvas import Canvas, CanvasView

_SMALL_SIDE = 4  # such a board fits above the figures
_COLUMN = 19
_TIMES = 9  # the room for the times in a race


class ShownBoard(NamedTuple):
    """The board that the panel shows, and what is claimed for it."""

    rows: Sequence[Sequence[str]] = (("",) * 4,) * 4
    locked: Mapping[Square, str] = {}
    claim: str = "best found"
    value: int | None = None
    hits: int = 0
    board: Board | None = None


def shown_board(search: Search, place: int) -> ShownBoard:
    """The top board at `place`. For the first place it is the search's own best, or else just the locks."""
    if not (setup := search.setup):
        return ShownBoard()
    locked = search.goal.constraints.locked
    boards = search.top_boards if place or search.status is SearchStatus.IDLE else search.progress.top
    ranked = boards[place] if boards else None

    def face(row: int, column: int) -> str:
        tile = ranked.board[row, column] if ranked else locked.get((row, column), "")
        return tile and tile_face(tile, setup.rules)

    rows = [[face(row, column) for column in range(setup.size[1])] for row in range(setup.size[0])]
    if not ranked:
        return ShownBoard(rows, locked)
    claim = f"number {place + 1}" if place else "best found"
    claim = "proven best" if ranked.value == search.proven_value else claim
    return ShownBoard(rows, locked, claim, ranked.value, ranked.hits, ranked.board)


class _Line(NamedTuple):
    label: str
    text: str
    label_style: str = "figures--label"
    style: str = ""


def _number(value: int | None) -> str:
    return "–" if value is None else f"{value:,}"


class Figures(CanvasView):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {
        f"figures--{part}" for part in ("label", "best", "value", "letter", "locked", *LANE_COLOURS)
    }

    progress = OptimizerProgress()
    shown = ShownBoard()
    with_board = True  # False where tiles beside it show the board
    with_times = False

    @property
    def _racing(self) -> bool:
        return isinstance(self.progress, RaceProgress)

    @property
    def _indent(self) -> int:
        """The room for a large board, left of the figures."""
        rows = self.shown.rows
        return 2 * len(rows[0]) + 1 if self.with_board and max(len(rows), len(rows[0])) > _SMALL_SIDE else 0

    @property
    def columns(self) -> int:
        return self._indent + _COLUMN + _TIMES * (self._racing and self.with_times)

    def show(self, progress: OptimizerProgress, shown: ShownBoard) -> None:
        self.progress, self.shown = progress, shown
        self.styles.width = self.columns
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        left, progress = self._indent, self.progress
        board_above = self.with_board and not left and not self._racing
        if left or board_above:
            self._draw_board(canvas)
        head = self._head_beside_board() if board_above else self._head()
        lines = self._standings(progress) if isinstance(progress, RaceProgress) else self._figures()
        gap = [_Line("", "")] * (canvas.height > len(head) + len(lines) and self.with_board)
        lines = head + gap + lines
        step = 2 if not self.with_board and canvas.height >= 2 * len(lines) else 1
        top = 0 if self.with_board else max(canvas.height - step * (len(lines) - 1) - 1, 0) // 2
        for index, line in enumerate(lines):
            canvas.write(left, top + index * step, line.label, line.label_style)
            canvas.write(canvas.width - len(line.text), top + index * step, line.text, line.style)

    def _head_beside_board(self) -> list[_Line]:
        shown = self.shown
        return [
            _Line("", shown.claim, style="figures--label"),
            _Line("", _number(shown.value), style="figures--best"),
            _Line("", f"found ×{shown.hits:,}" if shown.hits else "", style="figures--label"),
            _Line("", ""),
        ]

    def _head(self) -> list[_Line]:
        shown = self.shown
        if self._racing:  # green would be taken for the first lane's colour
            return [_Line(shown.claim, _number(shown.value), style="figures--value")]
        best = _Line(shown.claim, _number(shown.value), style="figures--best")
        return [best, _Line("times found", _number(shown.hits or None))]

    def _standings(self, progress: RaceProgress) -> list[_Line]:
        lines = [_Line("", "CPU time to reach", style="figures--label")] if self.with_times else []
        for index in standings(progress.lanes):
            lane = progress.lanes[index]
            time = f"{lane.reached_at:.{2 if lane.reached_at < 100 else 0}f} s " if self.with_times else ""
            label, text = f"{lane_mark(index)} {lane.strategy}", f"{time}{lane.value:>{7 + self.with_times},}"
            lines.append(_Line(label, text, f"figures--{lane_colour(index)}"))
        return lines

    def _figures(self) -> list[_Line]:
        progress = self.progress
        figures = {
            "current": progress.current,
            "boards/s": round(progress.boards_per_second),
            "tried": progress.evaluated,
            "restarts": progress.restarts,
        }
        return [_Line(label, _number(value if progress.board else None)) for label, value in figures.items()]

    def _draw_board(self, canvas: Canvas) -> None:
        for y, row in enumerate(self.shown.rows):
            for x, face in enumerate(row):
                kind = "locked" if (y, x) in self.shown.locked else "letter" if face else "label"
                canvas.write(2 * x, y, face or "·", f"figures--{kind}")
