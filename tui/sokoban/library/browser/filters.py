"""The filters beside the search field: each shows its value, and a key or a click changes it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from engine.sokoban.library.query import Interval, Query
from tui.commands import Command
from tui.widgets.picker import Choice, Picker

_SIZES = (Interval(0, 10), Interval(0, 15), Interval(0, 20), Interval(21, 30), Interval(31))
_BOXES = (Interval(0, 3), Interval(4, 6), Interval(7, 12), Interval(13, 30), Interval(31))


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
    def __init__(self, chosen: Query, on_change: Callable[[], None]) -> None:
        super().__init__()
        self.chosen = chosen
        self._on_change = on_change
        self._chips = _Chip(self._toggle_unsolved), _Chip(self._choose_size), _Chip(self._choose_boxes)
        self._label_chips()

    def compose(self) -> ComposeResult:
        yield from self._chips

    def filter_commands(self) -> Iterator[Command]:
        yield Command("Unsolved", "n f6", "Only unsolved levels, or all", self._toggle_unsolved, footer=3)
        yield Command("Size", "s f7", "Filter by size", self._choose_size, footer=3)
        yield Command("Boxes", "b f8", "Filter by the number of boxes", self._choose_boxes, footer=3)

    def _toggle_unsolved(self) -> None:
        self._set(replace(self.chosen, unsolved=not self.chosen.unsolved))

    def _choose_size(self) -> None:
        picker = _IntervalPicker("Squares along the longer side", _SIZES, self.chosen.size)
        picker.ask(lambda size: self._set(replace(self.chosen, size=size)))

    def _choose_boxes(self) -> None:
        picker = _IntervalPicker("Number of boxes", _BOXES, self.chosen.boxes)
        picker.ask(lambda boxes: self._set(replace(self.chosen, boxes=boxes)))

    def _set(self, chosen: Query) -> None:
        self.chosen = chosen
        self._label_chips()
        self._on_change()

    def _label_chips(self) -> None:
        chosen, (unsolved, size, boxes) = self.chosen, self._chips
        unsolved.show(f"{'●' if chosen.unsolved else '○'} unsolved", active=chosen.unsolved)
        size.show(f"size {chosen.size}", active=bool(chosen.size))
        boxes.show(f"boxes {chosen.boxes}", active=bool(chosen.boxes))
