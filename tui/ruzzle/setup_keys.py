"""The part of the Ruzzle tab that chooses the word list, the rules and the size."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from engine.ruzzle import BUNDLED_LISTS, LANGUAGES, Game, Lexicon, Rules, load_lexicon
from engine.store import Store
from engine.text import printable
from tui.ruzzle.keys import key_pair, yielding_pair
from tui.ruzzle.preferences import Preferences
from tui.ruzzle.search_keys import SearchKeys
from tui.ruzzle.setup import Setup
from tui.widgets.file_picker import FilePicker
from tui.widgets.job_runner import JobRunner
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


class SetupKeys(SearchKeys):
    BINDINGS = [
        *key_pair("f9 w", "word_list", "List", "Choose the word list", show=False),
        *yielding_pair("ctrl+g u", "rules", "Rules", "Choose the rules, size and language"),
    ]

    def __init__(self, word_list: str | None, store: Store) -> None:
        super().__init__(store)
        self._chosen = Preferences.load(store)
        self._first_list = word_list or self._chosen.source
        self._list_problem = ""
        self._when_loaded: dict[str, Callable[[Setup], None]] = {}
        self._loader = JobRunner()

    def show_setup(self) -> None:
        """The setup changed, or a list is being read, or could not be."""
        raise NotImplementedError

    def with_setup(self, purpose: str, work: Callable[[Setup], None]) -> None:
        if self._loader.busy:
            self._when_loaded[purpose] = work
        elif self.setup:
            work(self.setup)
        else:
            self.notify("Choose a word list first, with F9.", severity="warning")

    def action_word_list(self) -> None:
        choices = [Choice(name, name, "bundled") for name in BUNDLED_LISTS]
        for source, code in self._chosen.languages.items():
            if source not in BUNDLED_LISTS:
                folder, name = os.path.split(source)
                choices.append(Choice(source, name, f"{LANGUAGES[code]} · {folder}"))
        picker = FilePicker("Word list", choices, current=self._chosen.source, forget=self._forget_list)
        self.app.push_screen(picker, self._load_list)

    def action_rules(self) -> None:
        self.with_setup("rules", self._offer_rules)

    def _offer_rules(self, setup: Setup) -> None:
        values = setup.rules.game, setup.size, setup.rules.min_length or 0, setup.rules.language
        now = dict(zip(_OPTIONS, values, strict=True))

        def ask(name: str | None) -> None:
            if name:
                picker = Picker(name, _OPTIONS[name], current=now[name])
                self.app.push_screen(picker, partial(self._change_rule, setup, name))

        labels = {name: {choice.value: choice.label for choice in _OPTIONS[name]} for name in _OPTIONS}
        choices = [Choice(name, name.ljust(14), labels[name].get(now[name], "")) for name in _OPTIONS]
        self.app.push_screen(Picker("Rules", choices), ask)

    def _change_rule(self, setup: Setup, name: str, value: Any) -> None:
        if value is None:
            return
        if name == "Language":
            self._load_list(setup.source, value)
            return
        if name == "Game":
            self._chosen.game = value
        elif name == "Size":
            self._chosen.size = value
        else:
            self._chosen.min_length = value or None
        self._adopt(setup.source, setup.lexicon)

    def _forget_list(self, source: str) -> bool:
        if source in BUNDLED_LISTS or source == self._chosen.source or source not in self._chosen.languages:
            return False
        del self._chosen.languages[source]
        self._chosen.save(self.store)
        return True

    def _load_list(self, source: str | None, language: str | None = None) -> None:
        if source:
            # The full path, so that the list is found again from any folder.
            key = source if source in BUNDLED_LISTS else os.path.abspath(source)  # noqa: PTH100
            work = partial(load_lexicon, source, language=language or self._chosen.languages.get(key))
            self._loader.call(work, partial(self._use_list, key), self._refuse_list)
            self.show_setup()

    def _use_list(self, source: str, lexicon: Lexicon) -> None:
        known = self._chosen.languages.get(source) == lexicon.language
        if lexicon.notices and source not in BUNDLED_LISTS and (self.setup or not known):
            text = "\n".join(map(printable, lexicon.notices))
            self.notify(text, title="About this word list", markup=False, timeout=12)
        self._chosen.source, self._chosen.languages[source] = source, lexicon.language
        self._list_problem = ""
        setup = self._adopt(source, lexicon)
        while self._when_loaded:
            self._when_loaded.popitem()[1](setup)

    def _adopt(self, source: str, lexicon: Lexicon) -> Setup:
        setup = Setup(source, lexicon, self._chosen.rules(lexicon.language), self._chosen.size)
        self.change_setup(setup)
        self._chosen.save(self.store)
        self.show_setup()
        return setup

    def _refuse_list(self, reason: str) -> None:
        self._when_loaded.clear()
        if self.setup:
            title = "The word list is unchanged"
            self.notify(reason, title=title, severity="error", markup=False, timeout=10)
        else:
            self._list_problem = reason
        self.show_setup()
