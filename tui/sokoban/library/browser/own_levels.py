"""Keeping the player's own collections, and the levels in them: describe, reorder, move, delete, export."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.errors import PuzzleError
from engine.sokoban import Collection, Level
from engine.sokoban.library.catalog import Catalog, own_id, own_source
from engine.sokoban.library.listing import ListedCollection
from engine.sokoban.library.records.own_levels import FIRST_OWN, Place
from engine.sokoban.library.transfer.export import export_collection
from engine.text import plural, printable
from tui.commands import Command
from tui.sokoban.library.browser.panes import Panes
from tui.widgets.notes_prompt import NotesPrompt
from tui.widgets.picker import Action, Choice, offer_actions
from tui.widgets.prompt import Prompt, ask_where_to_save


class OwnLevelsController:
    def __init__(self, catalog: Catalog, panes: Panes, on_change: Callable[[], None]) -> None:
        self._catalog, self._panes, self._on_change = catalog, panes, on_change
        self._edits, self._list = catalog.own_levels, panes.levels

    def collection_commands(self) -> Iterator[Command]:
        """These need no level, nor the cursor on a collection of the player's."""
        sentence = "Start, change or export your own collection"
        yield Command("My collections", "c ctrl+n", sentence, self._offer, footer=4)
        undo, sentence = partial(self._change, self._edits.undo), "Undo the last change to your collections"
        yield Command("Undo", "u ctrl+z", sentence, undo, when=lambda: self._edits.can_undo, footer=1)

    def commands(self) -> Iterator[Command]:
        yield Command("Rename", "r", "Rename the level", self._rename, footer=2)
        yield Command(
            "Set author", "a", "Set the author of the level, or the selection", self._set_author, footer=2
        )
        yield Command("Notes", "e", "Write the level's notes", self._write_notes, footer=2)
        transfer = "Move the level to another collection"
        yield Command("Move to", "v", transfer, self._transfer, footer=2)
        move = "Move the level up or down"
        yield Command("Move", "K shift+up", move, partial(self._move, -1))
        yield Command("Move", "J shift+down", move, partial(self._move, 1))
        yield Command("Reorder", "m", "Move the level to a number", self._move_to, footer=2)
        yield Command("Delete", "x delete", "Delete the level, or the selection", self._delete, footer=2)
        yield Command("Select", "space", "Select the level, or let it go", self._select, footer=2)
        yield Command("Select all", "A", "Select every level listed, or none", self._select_all)
        yield Command("Export", "t", "Export the level, or the selection", self._export, footer=2)

    def on_own_level(self) -> bool:
        return bool(own_id(self._source) and self._list.current)

    @property
    def _source(self) -> str:
        row = self._panes.collections.row
        return row.source if isinstance(row, ListedCollection) else ""

    @property
    def _collection(self) -> Collection:
        return self._catalog.unfiled.get(self._source) or self._catalog.load(self._source)

    def _offer(self) -> None:
        new = partial(self._ask_new, lambda key: (key, 0))
        actions: list[Action] = []
        if key := own_id(self._source):
            one = self._collection
            describe = partial(self._edits.describe, key)
            title = Prompt("Title of the collection", one.title, placeholder="A title")
            author = Prompt(f"Author of {one.title}", one.author, placeholder="A name")
            notes = partial(self._ask_notes, one.title, one.notes, lambda text: describe(notes=text))
            actions += [
                Choice(partial(self._ask, title, lambda text: describe(title=text)), "Title", one.title),
                Choice(partial(self._ask, author, lambda text: describe(author=text)), "Author", one.author),
                Choice(notes, "Notes", one.notes.partition("\n")[0]),
            ]
            if one.levels:
                export = partial(self._export_as, one.title, one)
                actions.append(Choice(export, "Export it whole", plural(len(one.levels), "level")))
            if key != FIRST_OWN:
                actions.append(Choice(partial(self._delete_collection, key), "Delete it"))
        name = self._collection.title if key else "My collections"
        offer_actions(name, [Choice(new, "New collection"), *actions])

    def _ask_new(self, then: Callable[[int], Place]) -> None:
        prompt = Prompt("New collection", placeholder="A title")
        self._ask(prompt, lambda title: then(self._edits.create(title)))

    def _delete_collection(self, key: int) -> None:
        def delete(keep: bool) -> None:
            self._announce(partial(self._edits.delete_collection, key, keep_levels=keep), f"Deleted {title}")

        title, count = self._collection.title, len(self._edits.stored().get(key, self._collection).levels)
        if not count:
            delete(keep=True)
            return
        levels, first = plural(count, "level"), self._edits.headings()[FIRST_OWN].title
        choices: list[Action] = [
            Choice(lambda: None, "Keep it"),
            Choice(partial(delete, True), f"Delete it, and move its {levels} to {first}"),
            Choice(partial(delete, False), f"Delete it with its {levels}"),
        ]
        offer_actions(f"Delete {title}?", choices)

    def _transfer(self) -> None:
        levels, here = self._selection(), own_id(self._source)
        move = partial(self._edits.transfer, levels)
        choices: list[Action] = [
            Choice(
                partial(self._announce, partial(move, key), f"Moved {_named(levels)} to {one.title}"),
                one.title,
                one.author,
            )
            for key, one in self._edits.headings().items()
            if key != here
        ]
        new: Action = Choice(partial(self._ask_new, move), "A new collection")
        offer_actions(f"Move {_named(levels)} to", [*choices, new])

    def _write_notes(self) -> None:
        (level,) = self._listed(self._number)
        self._ask_notes(_named([level]), level.notes, partial(self._edits.set_notes, level))

    def _ask_notes(self, name: str, notes: str, edit: Callable[[str], Place]) -> None:
        prompt = NotesPrompt(f"Notes on {name}", notes, lambda text: self._change(partial(edit, text)))
        self._list.app.push_screen(prompt)

    @property
    def _number(self) -> int:
        return self._list.current[1].number if self._list.current else 0

    def _listed(self, *numbers: int) -> list[Level]:
        """As they were when the list was filled, whatever another copy of the app has done since."""
        return [self._collection.level(number) for number in sorted(numbers)]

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
        def move(typed: str) -> Place:
            if not typed.strip().isdecimal() or len(typed) > 9:
                raise PuzzleError(f"{typed!r} is not a number from 1 to {count}")
            return self._edits.move(level, int(typed) - 1)

        (level,), count = self._listed(self._number), len(self._collection.levels)
        self._ask(Prompt(f"Move {_named([level])} to number", placeholder=f"1 to {count}"), move)

    def _delete(self) -> None:
        levels = self._selection()
        self._announce(partial(self._edits.delete, levels), f"Deleted {_named(levels)}")

    def _announce(self, edit: Callable[[], Place], news: str) -> None:
        if self._change(edit):
            keys = "u or ctrl+z" if self._list.has_focus else "ctrl+z"
            self._list.notify(printable(f"{news}. {keys} undoes it."), markup=False)

    def _export(self) -> None:
        levels = self._selection()
        self._export_as(_named(levels), replace(self._collection, levels=tuple(levels)))

    def _export_as(self, name: str, collection: Collection) -> None:
        def saved(path: Path, dropped: tuple[str, ...]) -> None:
            without = f", without {', '.join(dropped)}" if dropped else ""
            self._list.notify(printable(f"Exported {name} to {path}{without}"), markup=False)

        save = partial(export_collection, collection, self._catalog.store, source=self._source)
        ask_where_to_save(self._list, f"Export {name}", collection.title, ".sok", save, saved)

    def _ask(self, prompt: Prompt, edit: Callable[[str], Place]) -> None:
        prompt.ask(lambda text: self._change(partial(edit, text)))

    def _change(self, edit: Callable[[], Place]) -> bool:
        """`edit` gives the place of the level to put the cursor on."""
        try:
            place = edit()
        except PuzzleError as error:
            self._list.notify(printable(str(error)), severity="error", markup=False, timeout=10)
            place = None
        self._catalog.index_unfiled()
        self._list.marked = frozenset()
        self._panes.reload(place and (own_source(place[0]), place[1] + 1))
        self._on_change()
        return place is not None


def _named(levels: list[Level]) -> str:
    return levels[0].title if len(levels) == 1 and levels[0].title else plural(len(levels), "level")
