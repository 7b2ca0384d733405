"""The list of the top boards that searches have found."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text
from textual.message import Message

from engine.ruzzle import RankedBoard
from engine.ruzzle.languages import capitals
from tui.commands import Command
from tui.widgets.line_list import LineList

_MARGINS = 2  # the cursor's bar and the scrollbar
_HITS_WIDTH = 5


class TopBoards(LineList):
    HELP = """Top boards

    The ten best found for this list, rules, size and objective, kept between runs. Under constraints,
    the ten best found under them. Rotations and reflections are one board. ×3 means that three
    independent restarts ended on it: the more often the first board comes back, the less likely it is that
    a better one exists. ✓ marks a board that is proven best."""

    class Forget(Message):
        """The user asks to empty the list."""

    empty_text = "None yet."
    boards: Sequence[RankedBoard] = ()
    language = "en"
    proven: int | None = None  # the value that no board can beat
    _across = 1  # a board's rows to a line of the screen

    def __init__(self, *, forgettable: bool = True) -> None:
        super().__init__()
        self._forgettable = forgettable

    @property
    def shows_hits(self) -> bool:
        return any(ranked.hits and ranked.value != self.proven for ranked in self.boards)

    def commands(self) -> Iterator[Command]:
        if self.boards:
            yield Command("Load", "enter", "Load this board into the word list", self.action_choose)
        if self.boards and self._forgettable:
            yield Command("Forget", "delete", "Forget these boards", lambda: self.post_message(self.Forget()))
        yield from super().commands()

    def show(self, boards: Sequence[RankedBoard], proven: int | None = None) -> None:
        if (boards, proven) == (self.boards, self.proven):
            return
        # The cursor stays on the first line, or else follows its board.
        held = self.boards[self.cursor].board if self.cursor else None
        cursor = next((index for index, ranked in enumerate(boards) if ranked.board == held), 0)
        self.boards, self.proven = boards, proven
        self._wrap(cursor)

    def on_resize(self) -> None:
        self._wrap(self.cursor)

    def width_within(self, room: int) -> int:
        """How much of this room the boards use. It is more only if a single row needs more."""
        return self._layout(room)[1]

    def _layout(self, room: int) -> tuple[int, int]:
        """The most rows of a board that fit on a line, and the width that they take."""
        boards = [self._rows(ranked) for ranked in self.boards] or [["none"] * 4]
        count, row = len(boards[0]), 1 + max(cell_len(row) for rows in boards for row in rows)
        for lines in range(1, count + 1):
            across = ceil(count / lines)
            width = _MARGINS + self._value_width + across * row + _HITS_WIDTH * (lines == 1)
            if width <= room:
                break
        return across, width

    def _wrap(self, cursor: int | None) -> None:
        self._across = self._layout(self.size.width)[0]
        self.span = ceil(self.boards[0].board.size[0] / self._across) if self.boards else 1
        self.reset(len(self.boards), cursor)

    @property
    def _value_width(self) -> int:
        return max(len(f"{self.boards[0].value:,}") if self.boards else 0, _HITS_WIDTH)

    def _rows(self, ranked: RankedBoard) -> list[str]:
        return [capitals(row, self.language) for row in ranked.board.rows]

    def line(self, index: int, width: int) -> Text:
        """The hits follow a board on one line, and else stand under its value."""
        ranked, room = self.boards[index], self._value_width
        proven, rows = ranked.value == self.proven, self._rows(ranked)
        hits = f"×{f'{ranked.hits // 1000}k' if ranked.hits >= 1000 else ranked.hits}" if ranked.hits else ""
        hits = "✓" if proven else hits
        heads = [(f"{ranked.value:,}", self.tone("good") if index == 0 or proven else "")]
        heads += [(hits, self.tone("muted")), *[("", "")] * self.span]
        text = Text("\n").join(
            Text.assemble((head.rjust(room), style), " ", " ".join(rows[at : at + self._across]))
            for (head, style), at in zip(heads, range(0, len(rows), self._across), strict=False)
        )
        return text if self.span > 1 else text.append(f" {hits}", self.tone("muted"))
