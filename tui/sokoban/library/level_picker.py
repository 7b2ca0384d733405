"""Jump to a level by its number, or filter the levels by title."""

from collections.abc import Sequence

from engine.sokoban import Collection, Finder
from engine.text import plural
from tui.sokoban.library.level_list import TICKS
from tui.widgets.picker import Choice, Picker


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
