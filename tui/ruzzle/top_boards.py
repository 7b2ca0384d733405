"""The best boards that the searches have found."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text
from textual.binding import Binding

from engine.ruzzle import Board, RankedBoard
from tui.widgets.line_list import LineList

_KEPT = 10
_ROOM_FOR_ROWS = 32


class TopBoards(LineList):
    HELP = """Top boards

    The best boards since the last reset, with their word counts. Rotations and reflections are
    one board. ×3 means that three climbs ended on it: the more often the best board comes back, the
    less likely it is that a better one exists."""
    BINDINGS = [Binding("enter", "choose", "Load this board into the word list", show=False)]

    empty_text = "None yet."
    boards: Sequence[RankedBoard] = ()
    _earlier: Sequence[RankedBoard] = ()

    def show(self, found: Sequence[RankedBoard]) -> None:
        """Merges the running search's boards with those of their size from earlier searches."""
        hits: Counter[tuple[int, Board]] = Counter()
        for ranked in (*self._earlier, *found):
            if not found or ranked.board.size == found[0].board.size:
                hits[-ranked.value, ranked.board] += ranked.hits
        boards = [RankedBoard(board, -value, hits[value, board]) for value, board in sorted(hits)[:_KEPT]]
        if boards == self.boards:
            return
        # The cursor stays on the first line, or else follows its board.
        held = self.boards[self.cursor].board if self.cursor else None
        cursor = next((index for index, ranked in enumerate(boards) if ranked.board == held), 0)
        self.boards = boards
        self.reset(len(boards), cursor)

    def keep(self) -> None:
        self._earlier = self.boards

    def clear(self) -> None:
        self._earlier = ()
        self.show(())

    def line(self, index: int, width: int) -> Text:
        ranked = self.boards[index]
        gap = " " if width >= _ROOM_FOR_ROWS else ""
        hits = f"{ranked.hits // 1000}k" if ranked.hits >= 1000 else ranked.hits
        return Text.assemble(
            (f"{ranked.value:>5,} {gap}", self.tone("good") if index == 0 else ""),
            gap.join(ranked.board.rows).upper() + gap,
            (f" ×{hits}" if hits else "", self.tone("muted")),
        )
