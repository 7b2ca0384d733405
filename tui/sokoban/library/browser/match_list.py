"""The levels that match the search, in one collection or in all."""

from collections.abc import Iterator, Set

from rich.text import Text

from engine.sokoban.library.index import IndexedLevel
from engine.sokoban.library.listing import ListedCollection, Matches
from tui.commands import Command
from tui.sokoban.board.board_panel import TICKS
from tui.widgets.line_list import LineList, column
from tui.wording.sokoban import difficulty_text

_AUTHOR_FROM_WIDTH = 60


class MatchList(LineList):
    HELP = """Levels

    Each line has a level's number, title, rows by columns, and boxes. A tick marks a level that you
    have solved, and a dot one that only the solver has.

    Sorted by difficulty, a line ends in the fewest box changes that solve the level. A ~ marks the fewest
    found, which is not proven, and a - a level that has no rating."""

    matches: Matches | None = None
    by_difficulty = False
    marked: Set[int] = frozenset()  # the numbers of the levels selected

    @property
    def current(self) -> tuple[ListedCollection, IndexedLevel] | None:
        return self.matches.at(self.cursor) if self.matches and self.cursor is not None else None

    def commands(self) -> Iterator[Command]:
        yield Command("Play", "enter", "Play this level", self.action_choose, footer=2)
        yield from super().commands()

    def show(self, matches: Matches, cursor: int) -> None:
        self.matches = matches
        self.reset(len(matches), cursor)

    def line(self, index: int, width: int) -> Text:
        if not (self.matches and (found := self.matches.at(index))):
            return Text()
        (collection, level), muted = found, self.tone("muted")
        several = len(self.matches.collections) > 1
        digits = 4 if several else len(str(collection.size))
        head = Text.assemble(
            ("●" if level.number in self.marked else "", self.tone("heading")),
            (f"{level.number:>{digits}} ", muted),
            (f"{TICKS[level.solved_by]:1} ", self.tone("good")),
        )
        head.pad_left(bool(self.marked) and level.number not in self.marked)
        figures = (
            Text(f"{'broken':>11} ", self.tone("bad"))
            if level.broken
            else Text(f"{level.height:>3}x{level.width:<3}{level.boxes:>4} ", muted)
        )
        if self.by_difficulty:
            figures += f"{difficulty_text(level.difficulty, level.proven) or '-':>4} "
        room = width - len(head) - len(figures)
        wide = width >= _AUTHOR_FROM_WIDTH and level.author != collection.author
        aside = collection.title if several else level.author if wide else ""
        aside_width = room * 9 // 20 if aside else 0
        return Text.assemble(
            head, column(level.title, room - aside_width), column(aside, aside_width, muted), figures
        )
