"""Keeping My levels in order: rename, set the author, reorder, delete, undo, and export a selection."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from engine.errors import PuzzleError
from engine.sokoban import Collection, Level
from engine.sokoban.library.catalog import OWN, Catalog
from engine.sokoban.library.listing import ListedCollection
from engine.sokoban.library.transfer.export import export_collection
from engine.text import plural, printable
from tui.commands import Command
from tui.sokoban.library.browser.panes import Panes
from tui.widgets.prompt import Prompt, ask_where_to_save


class OwnLevelsController:
    def __init__(self, catalog: Catalog, panes: Panes, on_change: Callable[[], None]) -> None:
        self._catalog, self._panes, self._on_change = catalog, panes, on_change
        self._edits, self._list = catalog.own_levels, panes.levels

    def undo_commands(self) -> Iterator[Command]:
        """Apart from the rest, since My levels leaves the list with its last level."""
        undo, sentence = partial(self._change, self._edits.undo), "Undo the last change to My levels"
        yield Command("Undo", "u ctrl+z", sentence, undo, when=lambda: self._edits.can_undo, footer=1)

    def commands(self) -> Iterator[Command]:
        yield Command("Rename", "r", "Rename the level", self._rename, footer=2)
        yield Command(
            "Set author", "a", "Set the author of the level, or the selection", self._set_author, footer=2
        )
        move = "Move the level up or down"
        yield Command("Move", "K shift+up", move, partial(self._move, -1))
        yield Command("Move", "J shift+down", move, partial(self._move, 1))
        yield Command("Reorder", "m", "Move the level to a number", self._move_to, footer=2)
        yield Command("Delete", "x delete", "Delete the level, or the selection", self._delete, footer=2)
        yield Command("Select", "space", "Select the level, or let it go", self._select, footer=2)
        yield Command("Select all", "A", "Select every level listed, or none", self._select_all)
        yield Command("Export", "t", "Export the level, or the selection", self._export, footer=2)

    def on_own_level(self) -> bool:
        row = self._panes.collections.row
        return isinstance(row, ListedCollection) and row.source == OWN and bool(self._list.current)

    @property
    def _number(self) -> int:
        return self._list.current[1].number if self._list.current else 0

    def _listed(self, *numbers: int) -> list[Level]:
        """As they were when the list was filled, whatever another copy of the app has done since."""
        return [self._catalog.indexed_own.level(number) for number in sorted(numbers)]

    def _selection(self) -> list[Level]:
        return self._listed(*(self._list.marked or [self._number]))

    def _select(self) -> None:
        self._list.marked = {*self._list.marked} ^ {self._number}
        self._list.action_move(1)
        self._list.refresh()

    def _select_all(self) -> None:
        matches = self._list.matches
        found = map(matches.at, range(len(matches))) if matches and not self._list.marked else ()
        self._list.marked = {level.number for _, level in filter(None, found)}
        self._list.refresh()

    def _rename(self) -> None:
        (level,) = self._listed(self._number)
        self._ask(Prompt("Rename", level.title, placeholder="A title"), partial(self._edits.rename, level))

    def _set_author(self) -> None:
        levels = self._selection()
        prompt = Prompt(f"Author of {_named(levels)}", levels[0].author, placeholder="A name")
        self._ask(prompt, partial(self._edits.set_author, levels))

    def _move(self, step: int) -> None:
        self._change(partial(self._edits.move, self._listed(self._number)[0], self._number - 1 + step))

    def _move_to(self) -> None:
        def move(typed: str) -> int:
            if not typed.strip().isdecimal() or len(typed) > 9:
                raise PuzzleError(f"{typed!r} is not a number from 1 to {count}")
            return self._edits.move(level, int(typed) - 1)

        (level,), count = self._listed(self._number), len(self._catalog.indexed_own.levels)
        self._ask(Prompt(f"Move {_named([level])} to number", placeholder=f"1 to {count}"), move)

    def _delete(self) -> None:
        levels = self._selection()
        if self._change(partial(self._edits.delete, levels)):
            self._list.notify(printable(f"Deleted {_named(levels)}. u or ctrl+z undoes it."), markup=False)

    def _export(self) -> None:
        def saved(path: Path, dropped: tuple[str, ...]) -> None:
            without = f", without {', '.join(dropped)}" if dropped else ""
            self._list.notify(printable(f"Exported {_named(levels)} to {path}{without}"), markup=False)

        levels = self._selection()
        collection = Collection(tuple(levels), title=self._catalog.indexed_own.title)
        save = partial(export_collection, collection, self._catalog.store, source=OWN)
        ask_where_to_save(self._list, f"Export {_named(levels)}", collection.title, ".sok", save, saved)

    def _ask(self, prompt: Prompt, edit: Callable[[str], int]) -> None:
        prompt.ask(lambda text: self._change(partial(edit, text)))

    def _change(self, edit: Callable[[], int]) -> bool:
        """`edit` gives the index of the level to put the cursor on."""
        try:
            index = edit()
        except PuzzleError as error:
            self._list.notify(printable(str(error)), severity="error", markup=False, timeout=10)
            index = None
        self._catalog.index_unfiled()
        self._list.marked = frozenset()
        self._panes.reload(None if index is None else (OWN, index + 1))
        self._on_change()
        return index is not None


def _named(levels: list[Level]) -> str:
    return levels[0].title if len(levels) == 1 and levels[0].title else plural(len(levels), "level")
