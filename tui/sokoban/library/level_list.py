"""The levels of the open collection: beside the grid, and in a picker that jumps to one."""

from collections.abc import Sequence

from rich.text import Text

from engine.sokoban import Collection, Finder, Level
from engine.text import plural, printable
from tui.sokoban.board.board_panel import TICKS
from tui.widgets.line_list import LineList
from tui.widgets.picker import Choice, Picker


class LevelList(LineList):
    HELP = """Levels

    Each line has a level's number, title and number of boxes. Moving the cursor opens the level.
    A tick marks a level that you have solved, and a dot one that only the solver has."""

    _levels: Sequence[Level] = ()
    _ticks: Sequence[Finder | None] = ()

    def show(self, levels: Sequence[Level], ticks: Sequence[Finder | None], index: int = 0) -> None:
        self._levels, self._ticks = levels, ticks
        self.border_subtitle = f"{ticks.count(Finder.PLAYER)} of {len(levels)} solved"
        self.reset(len(levels), index)

    def line(self, index: int, width: int) -> Text:
        level = self._levels[index]
        number = f"{index + 1:>{len(str(self.count))}} "
        detail = (
            Text(" broken ", self.tone("bad"))
            if level.problems
            else Text(f" {level.box_count} ", self.tone("muted"))
        )
        title = Text(printable(level.title))
        title.truncate(max(width - len(number) - len(detail) - 2, 1), overflow="ellipsis", pad=True)
        return Text.assemble(
            (number, self.tone("muted")),
            (f"{TICKS[self._ticks[index]]:1} ", self.tone("good")),
            title,
            detail,
        )


class LevelPicker(Picker[int]):
    def __init__(self, collection: Collection, ticks: Sequence[Finder | None], index: int) -> None:
        digits = len(str(len(collection.levels)))
        choices = [
            Choice(
                at, f"{at + 1:>{digits}} {TICKS[ticks[at]]:1} {level.title}", plural(level.box_count, "box")
            )
            for at, level in enumerate(collection.levels)
        ]
        super().__init__(collection.title, choices, current=index, placeholder="Type a number or a title")

    def matching(self, typed: str) -> Sequence[Choice[int]]:
        return sorted(super().matching(typed), key=lambda choice: str(choice.value + 1) != typed.strip())
