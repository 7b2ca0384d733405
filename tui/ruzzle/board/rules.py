"""Chooses the game, the dice, the size, the shortest word, the language and the tile values."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from textual.widget import Widget

from engine.errors import PuzzleError
from engine.ruzzle import DICE, LANGUAGES, Game, Rules, load_values
from engine.ruzzle.languages import OTHER
from engine.ruzzle.practice.dice import dice_notice
from engine.ruzzle.words.catalog import known_lists
from engine.ruzzle.words.player import save_values
from engine.text import plural, printable
from tui.commands import Command
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState
from tui.ruzzle.words.list_controller import ListController
from tui.widgets.file_picker import FilePicker
from tui.widgets.picker import Choice, Picker

_FORGET = "\0"  # no file has this path
_SIDES = range(1, 9)
_USUAL_SIZES = [(4, 4), (5, 5), (3, 3), (6, 6)]
# Then the squarest, and last the strips, on which hardly a word can be traced.
_SIZES = _USUAL_SIZES + sorted(
    (size for size in product(_SIDES, _SIDES) if size not in _USUAL_SIZES),
    key=lambda size: (min(size) == 1, min(size) == 2, max(size) - min(size), size),
)
_LANGUAGES = [Choice(code, f"{name} ({code})") for code, name in LANGUAGES.items()]
_OPTIONS: dict[str, list[Choice[Any]]] = {
    "Game": [
        Choice(Game.RUZZLE, "Ruzzle", "tile values and bonus tiles"),
        Choice(Game.BOGGLE, "Boggle", "a Qu tile, and points by length"),
    ],
    "Dice": [
        Choice("", "None", "letters as frequent as in the list"),
        *(
            Choice(name, dice.title, "{}x{}, words of {}+".format(*dice.size, dice.rules().shortest))
            for name, dice in DICE.items()
        ),
    ],
    "Size": [Choice(size, "{}x{}".format(*size)) for size in _SIZES],
    "Shortest word": [
        Choice(0, "The game's own", "2 in Ruzzle, 3 in Boggle"),
        *(Choice(length, str(length)) for length in range(1, 13)),
    ],
    "Language": _LANGUAGES,
    "Read list as": _LANGUAGES,
}
_VALUES = "Tile values"


def _describe_values(rules: Rules) -> str:
    if rules.values:
        return f"yours, for {plural(len(rules.values), 'tile')}"
    if rules.game is Game.BOGGLE:
        return "not used in Boggle"
    return "built in" if rules.knows_values else "some unknown" if rules.tile_value("a") else "unknown"


class RulesController:
    def __init__(
        self, state: RuzzleState, tab: Widget, lists: ListController, on_change: Callable[[], None]
    ) -> None:
        self._state, self._tab, self._lists, self._on_change = state, tab, lists, on_change

    def commands(self) -> Iterator[Command]:
        choose = partial(self._lists.with_setup, "rules", self._offer)
        yield Command("Rules", "u ctrl+g", "Choose the rules, dice, size and language", choose, footer=4)

    def _offer(self, setup: Setup) -> None:
        rules, language = setup.rules, setup.rules.language
        values = rules.game, setup.dice or "", setup.size, rules.min_length or 0, language, language
        now = dict(zip(_OPTIONS, values, strict=True))

        def ask(name: str | None) -> None:
            if name == _VALUES:
                self._choose_values(setup.rules)
            elif name:
                options = self._languages(name) if _OPTIONS[name] is _LANGUAGES else _OPTIONS[name]
                picker = Picker(name, options, current=now[name])
                self._tab.app.push_screen(picker, partial(self._change, setup, name))

        labels = {name: {choice.value: choice.label for choice in _OPTIONS[name]} for name in _OPTIONS}
        choices = [Choice(name, name.ljust(14), labels[name].get(now[name], "")) for name in _OPTIONS]
        choices.append(Choice(_VALUES, _VALUES.ljust(14), _describe_values(setup.rules)))
        self._tab.app.push_screen(Picker("Rules", choices), ask)

    def _languages(self, option: str) -> list[Choice[Any]]:
        """Those that have a list come first. Under Language, each names the lists that it has."""
        found: dict[str | None, str] = {}
        for each in known_lists(self._state.store):
            name = os.path.basename(each.source)  # noqa: PTH119
            found[each.language] = f"{found[each.language]}, {name}" if each.language in found else name
        found[OTHER] = "this list, with every accent a tile"
        choices = sorted(_LANGUAGES, key=lambda choice: choice.value not in found)
        if option != "Language":
            return choices
        width = max(len(choice.label) for choice in choices)
        return [
            Choice(each.value, each.label.ljust(width), found.get(each.value, "no list yet"))
            for each in choices
        ]

    def _change(self, setup: Setup, name: str, value: Any) -> None:
        if value is None:
            return
        if name == "Language" and value != OTHER:
            self._lists.choose_language(value)
            return
        if name in ("Language", "Read list as"):
            self._lists.load(setup.source, value)
            return
        chosen = self._state.preferences
        if name == "Game":
            chosen.game = value
        elif name == "Dice":
            chosen.choose_dice(value or None)
            if value and (notice := dice_notice(setup.lexicon)):
                self._tab.notify(notice, severity="warning", markup=False)
        elif name == "Size":
            chosen.size = value
        else:
            chosen.min_length = value or None
        chosen.drop_unfit_dice()
        self.apply()

    def apply(self) -> None:
        """Plays by the preferences as they now are."""
        if setup := self._state.setup:
            self._state.use_list(setup.source, setup.original or setup.lexicon)
            self._on_change()

    def _choose_values(self, rules: Rules) -> None:
        choices = [Choice(_FORGET, "Forget my values", _describe_values(rules))] if rules.values else []
        title = f"{LANGUAGES[rules.language]} tile values: a file with lines such as AEIO 1"
        self._tab.app.push_screen(FilePicker(title, choices), partial(self._load_values, rules.language))

    def _load_values(self, language: str, path: str | None) -> None:
        if not path:
            return
        try:
            values = {} if path == _FORGET else load_values(path, language=language)
        except PuzzleError as error:
            title = "The tile values are unchanged"
            self._tab.notify(printable(str(error)), title=title, severity="error", markup=False, timeout=10)
            return
        save_values(self._state.store, language, values)
        self.apply()
        if values and (setup := self._state.setup):
            unknown = Rules(language=language, values=values).values_notice(setup.lexicon.alphabet)
            kept = f"{plural(len(values), 'tile value')} kept for {LANGUAGES[language]}."
            self._tab.notify(f"{kept} {unknown}".strip(), markup=False)
