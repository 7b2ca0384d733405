"""Opens the list of the level's solutions and snapshots, and does on the grid what is chosen there."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.sokoban import Level
from engine.sokoban.library.records.solutions import ListedMoves, list_moves
from engine.sokoban.library.records.table import Kind
from tui.commands import Command
from tui.sokoban.library.library import Library
from tui.sokoban.modes.mode import Host
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.records.solutions_dialog import Action, SolutionsDialog


class LevelRecords:
    def __init__(self, host: Host, library: Library, import_collection: Callable[[], None]) -> None:
        self._host = host
        self._state = host.state
        self._library = library
        self._import_collection = import_collection

    def commands(self) -> Iterator[Command]:
        if self._state.playable:
            yield Command("Replay", "v", "Replay a solution: mine, the solver's or the file's", self.replay)
        sentence = "List solutions and snapshots, or save my game"
        yield Command("Solutions", "V", sentence, self.open, footer=4 * self._state.won)

    def replay(self) -> None:
        """A lone solution needs no list."""
        listed = list_moves(self._state.store, self._state.level)
        solutions = [one for one in listed if one.checked.kind is not Kind.SNAPSHOT]
        if len(solutions) == 1 and not solutions[0].checked.problem:
            self._replay(solutions[0])
        elif listed:
            self.open()
        else:
            self._library.notify("This level has no solution to replay yet. Press s to find one.")

    def open(self) -> None:
        self._library.app.push_screen(SolutionsDialog(self._state), partial(self._closed, self._state.level))

    def _closed(self, level: Level, chosen: tuple[Action, ListedMoves] | None) -> None:
        self._host.records_changed()
        if not chosen or self._state.level is not level:
            return
        action, one = chosen
        if action is Action.REPLAY:
            self._replay(one)
        elif action is Action.RESUME and one.snapshot.reverse:
            self._host.play_backwards(one.snapshot)
        elif action is Action.RESUME:
            self._host.replace_game(one.game(level))
        else:
            self._import_collection()

    def _replay(self, one: ListedMoves) -> None:
        self._host.enter(Replaying).start(one.result, one.label, mine=one.mine, hinted=one.hinted)
