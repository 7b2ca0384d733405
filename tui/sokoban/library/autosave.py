"""Saves the game, its solutions and the player's place, and says what could not be saved."""

from textual.timer import Timer
from textual.widget import Widget

from engine.sokoban import Finder, Metric
from engine.sokoban.library.catalog import Catalog
from engine.sokoban.library.play_state import PlayState
from engine.sokoban.library.transfer.rescue import Rescue
from engine.text import plural

_SAVE_AFTER_SECONDS = 0.5  # not at every key, since each save waits for the disk


class Autosave(Widget):
    DEFAULT_CSS = "Autosave { display: none; }"

    def __init__(self, state: PlayState, catalog: Catalog) -> None:
        super().__init__()
        self._state = state
        self._catalog = catalog
        self.rescue = Rescue(state.store)  # of the solutions that the store cannot take
        self._timer: Timer | None = None
        self._place: tuple[str, int] | None = None  # not yet saved
        self._game_unsaved = False

    def place_changed(self, source: str, index: int) -> None:
        self._place = source, index
        self._save_soon()

    def game_changed(self) -> None:
        """A win is saved at once."""
        self._game_unsaved = True
        if self._state.won:
            self.save_game()
        else:
            self._save_soon()

    def record(self, moves: str, finder: Finder, optimal: Metric | None, *, hinted: bool = False) -> None:
        self._state.progress.record(self._state.level, moves, finder, optimal=optimal, hinted=hinted)
        self.rescue.keep(self._state.level, moves, finder, optimal=optimal, hinted=hinted)

    def save(self) -> None:
        self._timer = None
        self.save_game()
        if self._place:
            self._catalog.keep_place(*self._place)
            self._place = None

    def save_game(self) -> None:
        if self._game_unsaved and (game := self._state.game):
            self._state.progress.save_game(game)
            if game.won:
                finder = Finder.SOLVER if game.helped else Finder.PLAYER
                self.rescue.keep(game.level, game.moves, finder, hinted=game.hinted)
        self._game_unsaved = False

    def unsaved_report(self) -> list[str]:
        rescue, lines = self.rescue, []
        if rescue.filed:
            lines.append(f"Kept for the next start, in {rescue.folder}: {plural(rescue.filed, 'solution')}.")
        if rescue.unfiled:
            lines += ["To keep a solution, paste its moves on its level:", ""]
            lines += "\n".join(rescue.unfiled).splitlines()
        return lines

    def on_unmount(self) -> None:
        self.save()

    def _save_soon(self) -> None:
        self._timer = self._timer or self.set_timer(_SAVE_AFTER_SECONDS, self.save)
