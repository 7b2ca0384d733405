"""The search field, the filters beside it, and the lines that they bring up."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from textual import events
from textual.containers import Horizontal
from textual.widgets import Static

from engine.sokoban.library.listing import ListedCollection
from engine.sokoban.library.query import Interval, Query
from engine.sokoban.library.records.bests import Standing
from engine.sokoban.library.settings import keep_filters, stored_filters
from engine.store import Store
from tui.commands import Command, Topic
from tui.sokoban.library.browser.collection_list import Everything, Row
from tui.terminal.paths import dropped_paths, typed_path
from tui.widgets.file_picker import BROWSE, path_choices
from tui.widgets.picker import Choice, Picker
from tui.widgets.text_field import PathField

_LIKE_A_PATH = re.compile(r"[/\\]|\.[a-z]{2,}$", re.IGNORECASE)
_SIZES = (Interval(0, 10), Interval(0, 15), Interval(0, 20), Interval(21, 30), Interval(31))
_BOXES = (Interval(0, 3), Interval(4, 6), Interval(7, 12), Interval(13, 30), Interval(31))
_STANDINGS = {
    Standing.IMPROVABLE: "the solver has beaten you",
    Standing.PROVEN: "the fewest moves or pushes are known",
    Standing.UNPROVEN: "solved, with a count not proven",
}


class SearchField(PathField):
    def __init__(self) -> None:
        super().__init__(placeholder="A title, an author or a path")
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
    rows: list[Row] = [Everything(collections)] if len(collections) > 1 else []
    rows += collections
    if path := typed_path(query.text):
        rows += _files(path)
    if all(word in BROWSE.label.casefold() for word in query.words) and (rows or not query.filtered):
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


class _IntervalPicker(Picker[Interval]):
    def __init__(self, title: str, usual: Sequence[Interval], current: Interval) -> None:
        choices = [Choice(bounds, str(bounds)) for bounds in dict.fromkeys([Interval(), *usual, current])]
        super().__init__(title, choices, current=current, placeholder="Choose, or type 7, 3-5, -12 or 20+")

    def matching(self, typed: str) -> Sequence[Choice[Interval]]:
        bounds = Interval.parse(typed)
        return super().matching(typed) if bounds is None else [Choice(bounds, str(bounds))]


class _Chip(Static):
    def __init__(self, change: Callable[[], None]) -> None:
        super().__init__()
        self._change = change

    def show(self, text: str, *, active: bool) -> None:
        self.update(text)
        self.set_class(active, "-active")

    def on_click(self) -> None:
        self._change()


class Filters(Horizontal):
    def __init__(self, store: Store, on_change: Callable[[], None]) -> None:
        self.chosen, self._store, self._on_change = stored_filters(store), store, on_change
        self._chips = [
            *map(_Chip, (self._choose_standing, self._toggle_unsolved, self._choose_size, self._choose_boxes))
        ]
        super().__init__(*self._chips)
        self._label_chips()

    def filter_commands(self) -> Iterator[Command]:
        records = "Filter by records: can be improved, or proven"
        yield Command("Records", "v f5", records, self._choose_standing, footer=3, topic=Topic.SEARCH)
        yield Command(
            "Unsolved",
            "n f6",
            "Only unsolved levels, or all",
            self._toggle_unsolved,
            footer=3,
            topic=Topic.SEARCH,
        )
        yield Command("By size", "s f7", "Filter by size", self._choose_size, footer=3, topic=Topic.SEARCH)
        yield Command(
            "By boxes",
            "b f8",
            "Filter by the number of boxes",
            self._choose_boxes,
            footer=3,
            topic=Topic.SEARCH,
        )

    def _toggle_unsolved(self) -> None:
        self._set(replace(self.chosen, unsolved=not self.chosen.unsolved, standing=None))

    def _choose_standing(self) -> None:
        """It takes the place of the filter for unsolved levels, which would leave next to nothing."""
        chosen = self.chosen
        choices = [Choice(replace(chosen, standing=None), "any")] + [
            Choice(replace(chosen, standing=each, unsolved=False), each, detail)
            for each, detail in _STANDINGS.items()
        ]
        Picker("Records", choices, current=chosen).ask(self._set)

    def _choose_size(self) -> None:
        picker = _IntervalPicker("Squares along the longer side", _SIZES, self.chosen.size)
        picker.ask(lambda size: self._set(replace(self.chosen, size=size)))

    def _choose_boxes(self) -> None:
        picker = _IntervalPicker("Number of boxes", _BOXES, self.chosen.boxes)
        picker.ask(lambda boxes: self._set(replace(self.chosen, boxes=boxes)))

    def _set(self, chosen: Query) -> None:
        self.chosen = chosen
        keep_filters(self._store, chosen)
        self._label_chips()
        self._on_change()

    def _label_chips(self) -> None:
        chosen, (standing, unsolved, size, boxes) = self.chosen, self._chips
        standing.show(chosen.standing or "records", active=bool(chosen.standing))
        unsolved.show(f"{'●' if chosen.unsolved else '○'} unsolved", active=chosen.unsolved)
        size.show(f"size {chosen.size}", active=bool(chosen.size))
        boxes.show(f"boxes {chosen.boxes}", active=bool(chosen.boxes))
