"""The levels of the open collection."""

from collections.abc import Sequence

from rich.text import Text

from engine.sokoban import Level
from engine.text import printable
from tui.widgets.line_list import LineList


class LevelList(LineList):
    HELP = """Levels

    Each line has a level's number, title and number of boxes. Moving the cursor opens the level."""

    _levels: Sequence[Level] = ()

    def show(self, levels: Sequence[Level], index: int) -> None:
        self._levels = levels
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
        title.truncate(max(width - len(number) - len(detail), 1), overflow="ellipsis", pad=True)
        return Text.assemble((number, self.tone("muted")), title, detail)
