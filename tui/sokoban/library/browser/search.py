"""The search field, and the lines that its text brings up."""

import os
import re
from collections.abc import Sequence

from textual import events

from engine.sokoban.library.listing import ListedCollection
from engine.sokoban.library.query import Query
from tui.sokoban.library.browser.collection_list import Everything, Row
from tui.terminal.paths import dropped_paths, typed_path
from tui.widgets.file_picker import BROWSE, path_choices
from tui.widgets.picker import Choice
from tui.widgets.text_field import PathField

_LIKE_A_PATH = re.compile(r"[/\\]|\.[a-z]{2,}$", re.IGNORECASE)


class SearchField(PathField):
    def __init__(self) -> None:
        super().__init__(placeholder="Type a title, an author or a path")
        self.select_on_focus = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """At the end of the text, the right arrow is left to the screen."""
        at_end = action == "cursor_right" and not parameters and self.cursor_at_end
        return not at_end and super().check_action(action, parameters)

    def _on_paste(self, event: events.Paste) -> None:
        """A dropped folder is entered, so that one Enter opens it, as it does a file."""
        paths = dropped_paths(event.text)
        if paths and os.path.isdir(paths[0]):  # noqa: PTH112 (never raises)
            event.prevent_default().stop()
            self.go_to(paths[0].rstrip(os.sep) + os.sep)


def rows_for(query: Query, collections: Sequence[ListedCollection]) -> list[Row]:
    rows: list[Row] = [Everything.of(collections)] if len(collections) > 1 else []
    rows += collections
    if path := typed_path(query.text):
        rows += _files(path)
    if all(word in BROWSE.label.casefold() for word in query.words) and not query.filtered:
        rows.append(BROWSE)
    if not rows and _LIKE_A_PATH.search(path):  # still offered, so that its error names the cause
        rows.append(Choice(path, path, "no such file"))
    return rows


def likeliest(rows: Sequence[Row], query: Query) -> int:
    """The line that the text most likely means: a collection's title, then a file, then all that matches."""
    titled = (at for at, row in enumerate(rows) if isinstance(row, ListedCollection) and row.titled(query))
    files = (at for at, row in enumerate(rows) if isinstance(row, Choice))
    return next(titled, next(files, 0))


def _files(path: str) -> list[Choice[str]]:
    choices = path_choices(path)
    if choices and path.endswith(os.sep):
        return [Choice(f"{path}.", "Open this folder", "with every level file in it, to any depth"), *choices]
    return choices
