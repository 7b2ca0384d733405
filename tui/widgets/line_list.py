"""A list of any length that draws only the lines in view."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from engine.text import printable
from tui.commands import Command
from tui.theme import stylesheet


class LineList(ScrollView, can_focus=True):
    """A subclass draws a line in `line`, and calls `reset` when its data changes."""

    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {f"line-list--{name}" for name in ("cursor", "heading", "muted", "good", "bad")}

    @dataclass
    class _LineMessage(Message):
        lines: "LineList"
        index: int

        @property
        def control(self) -> "LineList":
            return self.lines

    class Highlighted(_LineMessage):
        """The user moved the cursor."""

    class Chosen(_LineMessage):
        """The user pressed Enter on a line, or clicked the line under the cursor."""

    count = 0
    cursor: int | None = None
    empty_text = ""
    span = 1  # rows of the screen to a line, whose text then has line breaks

    def commands(self) -> Iterator[Command]:
        yield Command("Up", "up k", "Previous or next line", partial(self.action_move, -1))
        yield Command("Down", "down j", "Previous or next line", partial(self.action_move, 1))
        yield Command("Page up", "pageup", "A page up or down", partial(self.action_page, -1))
        yield Command("Page down", "pagedown", "A page up or down", partial(self.action_page, 1))
        yield Command("First", "home", "First or last line", partial(self.action_jump, 0))
        yield Command("Last", "end", "First or last line", partial(self.action_jump, -1))
        yield Command("Choose", "enter", "", self.action_choose)

    def line(self, index: int, width: int) -> Text:
        raise NotImplementedError

    def selectable(self, index: int) -> bool:
        """False for a line that the cursor skips, such as a heading."""
        return True

    def tone(self, name: str) -> Style:
        """The style for `heading`, `muted`, `good` or `bad` text."""
        style = self.get_component_rich_style(f"line-list--{name}")
        return Style(color=style.color, bold=style.bold)

    def reset(self, count: int, cursor: int | None = None) -> None:
        self.count = count
        self.virtual_size = Size(0, count * self.span)
        self.place_cursor(cursor)

    def place_cursor(self, index: int | None) -> None:
        """Move the cursor and bring it into view, without a message."""
        self.cursor = index if index is not None and 0 <= index < self.count else None
        self._reveal_cursor()
        self.call_after_refresh(self._reveal_cursor)
        self.refresh()

    def _reveal_cursor(self) -> None:
        if not self.size.height:  # before the first layout, this would scroll the lines above it away
            return
        index = self.cursor or 0
        top = index - 1 if index and not self.selectable(index - 1) else index
        region = Region(0, top * self.span, 1, (index - top + 1) * self.span)
        self.scroll_to_region(region, animate=False, force=True, immediate=True)

    def on_resize(self) -> None:
        self._reveal_cursor()

    def render_line(self, y: int) -> Strip:
        index, part = divmod(self.scroll_offset.y + y, self.span)
        width = self.scrollable_content_region.width
        style = self.rich_style
        if index == part == 0 and not self.count:
            text = Text(f" {self.empty_text}", self.tone("muted"))
        elif index < self.count:
            text = self.line(index, max(width - 1, 1))
            text = text.split(allow_blank=True)[part] if self.span > 1 else text
            text = Text.assemble("▌" if index == self.cursor else " ", text)
        else:
            return Strip.blank(width, style)
        if index == self.cursor:
            style += self.get_component_rich_style("line-list--cursor")
            if style.bgcolor != self.rich_style.bgcolor:
                self._unmute(text)
        text = Text.assemble(text, end="")
        text.truncate(max(width, 1), overflow="ellipsis", pad=True)
        return Strip(text.render(self.app.console)).apply_style(style).adjust_cell_length(width, style)

    def _unmute(self, text: Text) -> None:
        """In 256 colours, muted text and the cursor's background are nearly the same grey."""
        muted = self.tone("muted")
        text.spans = [span for span in text.spans if span.style != muted]

    def action_move(self, step: int) -> None:
        self._go(0 if self.cursor is None else self.cursor + step, 1 if step > 0 else -1)

    def action_page(self, step: int) -> None:
        self.action_move(step * max(self.size.height // self.span - 1, 1))

    def action_jump(self, index: int) -> None:
        self._go(index % max(self.count, 1), 1)

    def action_choose(self) -> None:
        if self.cursor is not None:
            self.post_message(self.Chosen(self, self.cursor))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None:
            return
        index = (self.scroll_offset.y + offset.y) // self.span
        if index == self.cursor:
            self.action_choose()
        elif index < self.count:
            self._go(index, 1)

    def _go(self, wanted: int, direction: int) -> None:
        wanted = max(0, min(wanted, self.count - 1))
        for step in (direction, -direction):
            for index in range(wanted, self.count if step > 0 else -1, step):
                if index < self.count and self.selectable(index):
                    if index != self.cursor:
                        self.place_cursor(index)
                        self.post_message(self.Highlighted(self, index))
                    return


def column(text: str, width: int, style: Style | str = "") -> Text:
    """It ends in a space, which parts it from the next."""
    if width < 2:
        return Text()
    cell = Text(printable(text), style)
    cell.truncate(width - 1, overflow="ellipsis", pad=True)
    return cell + " "
