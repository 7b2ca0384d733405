"""The `?` menu: the commands that work now, for when the footer has no room or the key is forgotten."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from textwrap import shorten
from typing import Any

from rich.cells import cell_len
from rich.text import Text
from textual import on
from textual.content import Content
from textual.geometry import clamp
from textual.screen import Screen
from textual.widgets import Input

from engine.text import printable
from tui.commands import Command, Topic
from tui.commands.menu import Item, first_page, found, items
from tui.commands.table import entries, run
from tui.theme import stylesheet
from tui.widgets.line_list import LineList, column
from tui.widgets.picker import Question

_TITLE = "Menu"
_CUT = " …"
_FRAME = 3  # the rows of the border and the field
_TOPIC_WIDTH = max(len(topic.value) for topic in Topic) + 1


def _spaced(page: Sequence[Item]) -> list[Item | None]:
    """With a blank line between topics."""
    return [line for _, group in groupby(page, lambda item: item.topic) for line in (None, *group)]


class _Lines(LineList, can_focus=False):
    COMPONENT_CLASSES = {"line-list--key"}
    empty_text = "Nothing matches here. Try another word."
    shown: Sequence[Item | None] = ()

    def selectable(self, index: int) -> bool:
        return self.shown[index] is not None

    def line(self, index: int, width: int) -> Text:
        item, above = self.shown[index], self.shown[index - 1] if index else None
        if item is None:
            return Text()
        topic = "" if above and above.topic is item.topic else item.topic.value
        key_width = max(cell_len(each.keys) for each in self.shown if each)
        text = Text.assemble(
            column(topic, _TOPIC_WIDTH, self.tone("heading")),
            (" " * (key_width - cell_len(item.keys)) + item.keys, self.tone("key")),
            "  ",
        )
        label, room = printable(item.label), max(width - text.cell_len - len(" ▸"), len(_CUT))
        text.append(shorten(label, room, placeholder=_CUT) if item.items else label)
        if item.items:
            text.truncate(max(width - 2, 1), overflow="ellipsis", pad=True)
            text.append(" ▸", self.tone("key"))
        return text


class KeyMenu(Question[Command]):
    DEFAULT_CSS = stylesheet(__file__)
    HELP = """Menu

    The commonest commands come first, each beside its key. A line that ends in ▸ opens more, and Escape
    comes back. Type any word to search them all."""

    def __init__(self, every: Sequence[Item]) -> None:
        lines = _Lines()
        super().__init__(_TITLE, "↑↓ move · enter choose", "", "Type to search every command", lines)
        self._list, self._every = lines, every
        self.first_page = first_page(every)
        self._opened: list[Item] = []

    @classmethod
    def offer(cls, screen: Screen[Any]) -> None:
        async def chosen(command: Command) -> None:
            if command.when():  # a job may have ended while the menu was open
                await run(screen, command)

        cls(items(entries(screen))).ask(chosen)

    def commands(self) -> Iterator[Command]:
        for key, step in (("up", -1), ("down", 1), ("pageup", -10), ("pagedown", 10)):
            yield Command("Move", key, "Move among the commands", partial(self._list.action_move, step))
        yield Command("Back", "escape", "Back to the page before, or close the menu", self._back)

    def on_mount(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show(self._selected)

    @property
    def _selected(self) -> Item | None:
        return None if self._list.cursor is None else self._list.shown[self._list.cursor]

    def _show(self, selected: Item | None = None) -> None:
        """A margin makes the box up to the first page's height, so that the field stays put."""
        spaced = _spaced(self.first_page)
        first = spaced if len(spaced) + _FRAME <= self.app.size.height else self.first_page
        lines: Sequence[Item | None] = first
        if self._opened:
            lines = self._opened[-1].items
        elif self._input.value.strip():
            lines = found(self._every, self._input.value)
        rows = clamp(len(lines), 1, len(first))
        self._box.styles.height, self._box.styles.margin = rows + _FRAME, (0, 0, len(first) - rows, 0)
        path = [item.label if item in self._every else item.topic.value for item in self._opened]
        self._box.border_title = Content(" ▸ ".join([_TITLE, *path]))
        self._box.border_subtitle = f"↑↓ move · enter choose · esc {'back' if self._opened else 'close'}"
        self._list.shown = lines
        top = next((index for index, line in enumerate(lines) if line), None)
        self._list.reset(len(lines), lines.index(selected) if selected and selected in lines else top)

    def _back(self) -> None:
        if self._opened:
            self._show(self._opened.pop())
        else:
            self.dismiss()

    @on(Input.Changed)
    def _search(self, event: Input.Changed) -> None:
        event.stop()
        self._opened.clear()
        self._show()

    @on(Input.Submitted)
    @on(LineList.Chosen)
    def _choose(self) -> None:
        if not (self.is_current and (item := self._selected)):
            return
        if item.command:
            self.dismiss(item.command)
        else:
            self._opened.append(item)
            self._show()
