"""Levels and solutions in and out: paste, copy and export."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from textual.widget import Widget

from engine.errors import PuzzleError
from engine.sokoban import (
    Collection,
    Finder,
    Level,
    LevelError,
    MovesError,
    Snapshot,
    read_collection,
    write_collection,
)
from engine.sokoban.play.moves import copy_of, play_pasted
from engine.text import plural, printable
from tui.commands import Command
from tui.sokoban.library.library import Library
from tui.sokoban.library.transfers import Transfers
from tui.sokoban.modes.mode import Host
from tui.widgets.clipboard import copy_text
from tui.widgets.picker import Choice, Picker

_OPENING_JUMP = re.compile(r"\s*\[[lurdLURD\d\s()]*\]")


class Sharing(Widget):
    DEFAULT_CSS = "Sharing { display: none; }"

    def __init__(self, host: Host, library: Library, transfers: Transfers) -> None:
        super().__init__()
        self._host = host
        self._state = host.state
        self._library = library
        self._transfers = transfers

    def commands(self) -> Iterator[Command]:
        yield Command("Take away", "t", "Take away: copy the level or a solution, or export", self.offer)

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
            self.notify(f"{plural(len(readable), 'level')} kept in My levels.")
        for fault in [level.faults[0] for level in levels if level.faults][:3]:
            self._complain(f"A pasted board was left out: {fault}")

    def offer(self) -> None:
        state, level = self._state, self._state.level
        texts = [
            (
                "Copy the level",
                "",
                write_collection(Collection((Level(level.rows, title=level.title, author=level.author),))),
            )
        ]
        if state.game and state.game.moves:
            texts.append(("Copy the moves so far", plural(state.game.moves_made, "move"), state.game.moves))
        for best in state.progress.best(level):
            whose = "my" if best.finder is Finder.PLAYER else "the solver's"
            label = f"Copy {whose} best solution by {best.metric}"
            texts.append(
                (label, f"{plural(best.pushes, 'push')}, {plural(best.moves, 'move')}", best.solution)
            )
        choices: list[Choice[Callable[[], object]]] = [
            Choice(partial(copy_text, self, text), label, detail) for label, detail, text in texts
        ]
        choices += self._transfers.exports()
        self.app.push_screen(Picker("Take away", choices), lambda chosen: chosen and chosen())

    def _take_moves(self, text: str) -> None:
        game = self._state.game and copy_of(self._state.game)
        try:
            if not game:
                raise MovesError("this level cannot be played")
            if _OPENING_JUMP.match(text):
                self._host.play_backwards(Snapshot.from_text(text))
                return
            play_pasted(game, text)
        except MovesError as error:
            self._complain(f"The pasted text is no board, and no moves to play here: {error}")
            return
        self._host.replace_game(game)

    def _complain(self, text: str) -> None:
        self.notify(printable(text), severity="error", markup=False, timeout=10)
