"""Chooses the game, the size, the shortest word and the language."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from textual.widget import Widget

from engine.ruzzle import LANGUAGES, Game, Rules
from tui.commands import Command
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState
from tui.ruzzle.words.list_controller import ListController
from tui.widgets.picker import Choice, Picker


def _missing_values(rules: Rules) -> str:
    if rules.knows_values:
        return ""
    return "some tile values unknown" if rules.tile_value("a") else "tile values unknown"


_SIDES = range(1, 9)
_SIZES = sorted(((rows, columns) for rows in _SIDES for columns in _SIDES), key=lambda s: s[0] != s[1])
_OPTIONS: dict[str, list[Choice[Any]]] = {
    "Game": [
        Choice(Game.RUZZLE, "Ruzzle", "tile values and bonus tiles"),
        Choice(Game.BOGGLE, "Boggle", "a Qu tile, and points by length"),
    ],
    "Size": [Choice(size, "{}x{}".format(*size)) for size in _SIZES],
    "Shortest word": [
        Choice(0, "The game's own", "2 in Ruzzle, 3 in Boggle"),
        *(Choice(length, str(length)) for length in range(1, 13)),
    ],
    "Language": [
        Choice(code, f"{name} ({code})", _missing_values(Rules(language=code)))
        for code, name in LANGUAGES.items()
    ],
}


class RulesController:
    def __init__(
        self, state: RuzzleState, tab: Widget, lists: ListController, on_change: Callable[[], None]
    ) -> None:
        self._state, self._tab, self._lists, self._on_change = state, tab, lists, on_change

    def commands(self) -> Iterator[Command]:
        yield Command("Rules", "u ctrl+g", "Choose the rules, size and language", self.choose, footer=4)

    def choose(self) -> None:
        self._lists.with_setup("rules", self._offer)

    def _offer(self, setup: Setup) -> None:
        values = setup.rules.game, setup.size, setup.rules.min_length or 0, setup.rules.language
        now = dict(zip(_OPTIONS, values, strict=True))

        def ask(name: str | None) -> None:
            if name:
                picker = Picker(name, _OPTIONS[name], current=now[name])
                self._tab.app.push_screen(picker, partial(self._change, setup, name))

        labels = {name: {choice.value: choice.label for choice in _OPTIONS[name]} for name in _OPTIONS}
        choices = [Choice(name, name.ljust(14), labels[name].get(now[name], "")) for name in _OPTIONS]
        self._tab.app.push_screen(Picker("Rules", choices), ask)

    def _change(self, setup: Setup, name: str, value: Any) -> None:
        if value is None:
            return
        if name == "Language":
            self._lists.load(setup.source, value)
            return
        chosen = self._state.preferences
        if name == "Game":
            chosen.game = value
        elif name == "Size":
            chosen.size = value
        else:
            chosen.min_length = value or None
        self._state.use_list(setup.source, setup.lexicon)
        self._on_change()
