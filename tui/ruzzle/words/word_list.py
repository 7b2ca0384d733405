"""A board's words, grouped by their order and set in as many columns as fit."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.message import Message

from engine.ruzzle import Word
from engine.ruzzle.languages import capitals
from engine.text import plural
from tui.commands import Command, Topic
from tui.ruzzle.words.view import Group
from tui.theme import stylesheet
from tui.widgets.line_list import LineList

_SPACIOUS_HEIGHT = 22  # from here on, a blank line parts the groups


class _Row(NamedTuple):
    """A line of words, or the heading above `start`."""

    start: int
    length: int = 0
    pitch: int = 0
    heading: str = ""


class WordList(LineList):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {"word-list--selected", "word-list--rule"}
    HELP = """Words

    Every word on the board, with its points. Choose one, and the tiles trace its best path:
    follow the numbers and the arrows."""

    class Selected(Message):
        """Another word is selected, or none is."""

    @dataclass
    class MeaningWanted(Message):
        word: Word

    words: Sequence[Word] = ()
    selected = 0
    chosen = False  # until the player comes to the words or moves among them, none is marked or traced
    with_points = True
    language = "en"
    _groups: Sequence[Group] = ()
    _rows: Sequence[_Row] = ()

    def commands(self) -> Iterator[Command]:
        yield Command("Previous", "left h", "Previous or next word", partial(self._step, -1))
        yield Command("Next", "right l", "Previous or next word", partial(self._step, 1))
        yield Command("Previous group", "[", "Previous or next group", partial(self._step_group, -1))
        yield Command("Next group", "]", "Previous or next group", partial(self._step_group, 1))
        if self.word:
            wanted = partial(self.post_message, self.MeaningWanted(self.word))
            yield Command("Meaning", "enter", "Show what the word means", wanted, footer=7, topic=Topic.WORDS)
        yield from super().commands()

    @property
    def word(self) -> Word | None:
        """The one that the player has chosen."""
        return self.words[self.selected] if self.words and self.chosen else None

    def show(self, groups: Sequence[Group], place: int = 0) -> None:
        self.words = [word for group in groups for word in group.words]
        self._groups, self.selected = groups, 0
        self._arrange()
        self._place(place)

    def on_focus(self, event: events.Focus) -> None:
        if not event.from_app_focus:
            self._select(self.selected)

    def on_resize(self) -> None:
        self._arrange()

    def selectable(self, index: int) -> bool:
        return self._rows[index].length > 0

    def line(self, index: int, width: int) -> Text:
        row = self._rows[index]
        text = Text()
        if row.heading:
            name, _, count = row.heading.partition("\t")
            rule = "─" * (width - len(name) - len(count) - 4)
            text.append(f" {name} ", self.tone("heading"))
            text.append(rule, self.get_component_rich_style("word-list--rule"))
            text.append(f" {count}", self.tone("muted"))
        for place in range(row.start, row.start + row.length):
            marked = self.chosen and place == self.selected
            style = self.get_component_rich_style("word-list--selected") if marked else None
            word = capitals(self.words[place].spelling, self.language)
            points = self._points(self.words[place])
            text.append(f" {word} ", style).append(points, self.tone("muted"))
            text.append(" " * (row.pitch - cell_len(word) - len(points) - 2))
        return text

    def action_move(self, step: int) -> None:
        if self.cursor is None:
            self._select(self.selected)
            return
        column = self.selected - self._rows[self.cursor].start
        index = max(0, min(self.cursor + step, self.count - 1))
        while 0 <= index < self.count and not self.selectable(index):
            index += 1 if step > 0 else -1
        row = self._rows[max(index, 1)]
        self._select(row.start + min(column, row.length - 1))

    def action_jump(self, index: int) -> None:
        self._select(index % max(len(self.words), 1))

    def _step(self, step: int) -> None:
        self._select(self.selected + step if self.chosen else self.selected)

    def _step_group(self, step: int) -> None:
        starts = [row.start for row in self._rows if row.heading]
        if 0 <= (group := bisect_right(starts, self.selected) - 1 + step) < len(starts):
            self._select(starts[group])
            self.scroll_to(y=(self.cursor or 1) - 1, animate=False)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        offset = event.get_content_offset(self)
        if offset is not None and (index := self.scroll_offset.y + offset.y) < self.count:
            row = self._rows[index]
            if row.length:
                self._select(row.start + min(max(offset.x - 1, 0) // row.pitch, row.length - 1))

    def _arrange(self) -> None:
        room = self.size.width - 2  # the cursor's mark and the scrollbar
        rows: list[_Row] = []
        start = 0
        for name, group in self._groups:
            widths = [cell_len(word.spelling) + len(self._points(word)) for word in group]
            end, pitch = start + len(widths), max(widths) + 2
            across = max(room // pitch, 1)
            if rows and self.size.height >= _SPACIOUS_HEIGHT:
                rows.append(_Row(start))
            rows.append(_Row(start, heading=f"{name}\t{plural(len(widths), 'word')}"))
            rows += (_Row(first, min(across, end - first), pitch) for first in range(start, end, across))
            start = end
        self._rows = rows
        self.reset(len(rows), self._selected_row())

    def _points(self, word: Word) -> str:
        return f"{word.points} " if self.with_points else ""

    def _selected_row(self) -> int | None:
        return bisect_right(self._rows, self.selected, key=lambda row: row.start) - 1 if self.word else None

    def _select(self, place: int) -> None:
        self.chosen = True
        self._place(place)

    def _place(self, place: int) -> None:
        if self.words:
            self.selected = max(0, min(place, len(self.words) - 1))
            self.place_cursor(self._selected_row())
        # A message stops at its sender, which would be the panel when its filter changes the list.
        self.post_message(self.Selected().set_sender(self))
