"""The list of the top boards that searches have found."""

from collections.abc import Iterator, Sequence

from rich.text import Text
from textual.message import Message

from engine.ruzzle import RankedBoard
from engine.ruzzle.languages import capitals
from tui.commands import Command
from tui.widgets.line_list import LineList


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
        self.reset(len(boards), cursor)

    def line(self, index: int, width: int) -> Text:
        ranked = self.boards[index]
        value = f"{ranked.value:>{len(f'{self.boards[0].value:,}')},} "
        hits = f" ×{f'{ranked.hits // 1000}k' if ranked.hits >= 1000 else ranked.hits}" if ranked.hits else ""
        proven = ranked.value == self.proven
        hits = " ✓" if proven else hits
        rows = ranked.board.rows
        gap = " " if len(value + " ".join(rows) + " ×999") <= width else ""
        letters = Text(capitals(gap.join(rows), self.language))
        letters.truncate(max(width - len(value + hits), 1), overflow="ellipsis")
        return Text.assemble(
            (value, self.tone("good") if index == 0 or proven else ""), letters, (hits, self.tone("muted"))
        )
