"""Levels and solutions in and out: paste, copy, import, export and convert."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.notifications import SeverityLevel

from engine.errors import PuzzleError
from engine.jobs import Result
from engine.sokoban import (
    Collection,
    Finder,
    LevelError,
    MovesError,
    Snapshot,
    read_collection,
)
from engine.sokoban.level import board_key
from engine.sokoban.library.records.progress import credited_to_file
from engine.sokoban.library.records.sharing import level_text, shortest_solutions
from engine.sokoban.library.transfer.export import (
    Exported,
    convert_collection,
    export_collection,
    export_library,
)
from engine.sokoban.library.transfer.importing import Imported, count_new, import_collections, import_sources
from engine.store.app_settings import note_offer
from engine.text import plural, printable
from tui.commands import Command, Topic
from tui.sokoban.modes.mode import Host
from tui.sokoban.modes.reversing import Reversing
from tui.sokoban.records.picture_choices import PictureChoices, solution_words
from tui.widgets.clipboard import copy_text
from tui.widgets.job_runner import JobRunner
from tui.widgets.picker import Action, Choice, Picker, offer_actions
from tui.widgets.prompt import ask_for_path, ask_where_to_save
from tui.wording.records import export_warnings, exported_text, imported_text, moves_text

_FORMATS = {".sok": "keeps everything", ".slc": "XML, with no solutions", ".xsb": "plain, with no solutions"}
_SHOWN_PROBLEMS = 3


class Transfers(JobRunner):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, self._state, self._store, self._library = host, host.state, host.state.store, host.library
        self._counter = JobRunner()
        self._counted: Collection | None = None

    def compose(self) -> ComposeResult:
        yield self._counter

    def commands(self) -> Iterator[Command]:
        yield Command(
            "Copy", "t", "Take away: copy, save a picture, or export", self.offer, topic=Topic.FILES
        )
        yield Command("Import", "I", "Import solutions as mine", self._choose_import, topic=Topic.FILES)
        yield Command("Export", "", "Export everything of mine", self._export_library, topic=Topic.FILES)
        yield Command(
            "Convert", "", "Convert the collection to SOK, SLC or XSB", self._choose_format, topic=Topic.FILES
        )

    def take(self, text: str) -> None:
        """Pasted text: boards or moves."""
        try:
            levels = read_collection(text, name="the pasted text").levels
        except LevelError:
            self._take_moves(text)
            return
        except PuzzleError as error:
            self._complain(str(error))
            return
        readable = [level for level in levels if not level.faults]
        if readable:
            self._library.keep_levels(*readable)
            boards, own = set(map(board_key, readable)), self._library.catalog.own_levels.stored().values()
            homes = (one.title for one in own if not boards.isdisjoint(map(board_key, one.levels)))
            self._say(f"{plural(len(readable), 'level')} kept in {' and '.join(homes)}.")
        for fault in [level.faults[0] for level in levels if level.faults][:3]:
            self._complain(f"A pasted board was left out: {fault}")

    def offer(self) -> None:
        state, level = self._state, self._state.level
        solutions = shortest_solutions(self._store, level) if state.playable else []
        texts = [("Copy the level", "", level_text(level))]
        for one in solutions:
            whose, size = solution_words(one)
            texts.append((f"Copy the level with {whose}", size, level_text(level, one)))
        if state.game and state.game.moves:
            texts.append(("Copy the moves so far", plural(state.game.moves_made, "move"), state.game.moves))
        for best in state.progress.best(level):
            other = "the file's" if credited_to_file(level, best.solution) else "the solver's"
            whose = "my" if best.finder is Finder.PLAYER else other
            label = f"Copy {whose} best solution by {best.metric}"
            texts.append(
                (label, f"{plural(best.pushes, 'push')}, {plural(best.moves, 'move')}", best.solution)
            )
        choices: list[Action] = [
            Choice(partial(copy_text, self, text), label, detail) for label, detail, text in texts
        ]
        choices += [
            *PictureChoices(self._host, self, self._run).choices(solutions),
            Choice(self._export_collection, "Export the collection with its solutions…", "as SOK"),
            Choice(self._export_library, "Export everything of mine…", "levels, solutions and snapshots"),
            Choice(self._choose_format, "Convert the collection…", "to SOK, SLC or XSB"),
        ]
        offer_actions("Take away", choices)

    def _take_moves(self, text: str) -> None:
        try:
            pasted = self._state.pasted(text)
            if isinstance(pasted, Snapshot):
                self._host.mode_of(Reversing).start(pasted)
            else:
                self._host.replace_game(pasted)
        except MovesError as error:
            self._complain(f"The pasted text is no board, and no moves to play here: {error}")

    def _complain(self, text: str) -> None:
        self._say(printable(text), "error")

    def offer_import(self) -> None:
        """Once for each file, and again when it has changed."""
        source, collection = self._library.source, self._library.collection
        if collection is self._counted:
            return
        self._counted = collection
        self._counter.abandon()
        if any(level.snapshots for level in collection.levels):
            self._counter.call(partial(count_new, self._store, collection), partial(self._offer, source))

    def import_collection(self) -> None:
        self._run(partial(import_collections, self._store, [self._library.collection]), self._imported)

    def _offer(self, source: str, new: tuple[int, int]) -> None:
        if note_offer(self._store, source, sum(new)):
            self._say(f"This collection has {moves_text(*new)}. Yours? Press I to import.")

    def _choose_import(self) -> None:
        ask = partial(ask_for_path, self, "Import as mine", self._import_path)
        solutions = sum(len(level.solutions) for level in self._library.collection.levels)
        snapshots = sum(len(level.snapshots) for level in self._library.collection.levels) - solutions
        choices: list[Action] = [
            Choice(self.import_collection, "This collection", moves_text(solutions, snapshots)),
            Choice(ask, "Another file, a folder or an archive…"),
        ]
        if solutions or snapshots:
            offer_actions("Import as mine", choices)
        else:
            ask()

    def _import_path(self, path: Path) -> None:
        self._say(f"Importing {path.name}…", timeout=3)
        self._run(partial(import_sources, self._store, [str(path)]), self._imported)

    def _imported(self, done: Imported) -> None:
        self.app.clear_notifications()  # the offer, or the word that it has begun
        self._host.records_changed()
        if done.levels or done.known or not done.problems:
            self._say("\n".join([imported_text(done), *done.invalid[:_SHOWN_PROBLEMS]]))
        if done.problems:
            more = len(done.problems) - _SHOWN_PROBLEMS
            lines = done.problems[:_SHOWN_PROBLEMS] + [f"…and {more:,} more."] * (more > 0)
            self._say("\n".join(lines), "error")

    def _export_library(self) -> None:
        def exported(path: Path, done: Exported) -> None:
            if done.levels or not done.unplaced:
                self._say(exported_text(done, path))
            for warning in export_warnings(done):
                self._say(warning, "warning")

        export = partial(export_library, self._store)
        ask_where_to_save(
            self, "Export everything of mine", "my-sokoban", ".sok", export, exported, self._run
        )

    def _export_collection(self) -> None:
        write = partial(export_collection, self._library.collection, self._store)
        self._write_collection("Export as SOK", ".sok", write)

    def _choose_format(self) -> None:
        def convert(suffix: str) -> None:
            write = partial(convert_collection, self._library.collection)
            self._write_collection(f"Convert to {suffix[1:].upper()}", suffix, write)

        choices = [Choice(suffix, suffix[1:].upper(), detail) for suffix, detail in _FORMATS.items()]
        Picker("Convert the collection", choices).ask(convert)

    def _write_collection(self, title: str, suffix: str, write: Callable[..., tuple[str, ...]]) -> None:
        source, collection = self._library.source, self._library.collection

        def written(path: Path, dropped: tuple[str, ...]) -> None:
            text = f"Exported {plural(len(collection.levels), 'level')} to {path}"
            if dropped:
                self._say(f"{text}\nLeft out: {', '.join(dropped)}.", "warning")
            else:
                self._say(text)

        save = partial(write, source=source)
        ask_where_to_save(self, title, collection.title, suffix, save, written, self._run)

    def _run(self, work: Callable[[], Result], on_result: Callable[[Result], object]) -> None:
        if self.busy:
            self._say("An import or export is still running. Try again when it has ended.", "warning")
        else:
            self.call(work, on_result)

    def _say(self, text: str, severity: SeverityLevel = "information", timeout: float = 10) -> None:
        lines = "\n".join(map(printable, text.split("\n")))
        self.notify(lines, severity=severity, markup=False, timeout=timeout)
