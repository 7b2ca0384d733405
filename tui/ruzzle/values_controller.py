"""Loads a player's own tile values, which are then kept for the language."""

from collections.abc import Callable
from functools import partial

from textual.widget import Widget

from engine.errors import PuzzleError
from engine.ruzzle import LANGUAGES, Game, Rules, load_values
from engine.ruzzle.words.player import save_values
from engine.text import plural, printable
from tui.ruzzle.state import RuzzleState
from tui.widgets.file_picker import FilePicker
from tui.widgets.picker import Choice

_FORGET = "\0"  # no file has this path


def describe_values(rules: Rules) -> str:
    if rules.values:
        return f"yours, for {plural(len(rules.values), 'tile')}"
    if rules.game is Game.BOGGLE:
        return "not used in Boggle"
    return "built in" if rules.knows_values else "some unknown" if rules.tile_value("a") else "unknown"


class ValuesController:
    def __init__(self, state: RuzzleState, tab: Widget, on_change: Callable[[], None]) -> None:
        """`on_change` makes the setup again."""
        self._state, self._tab, self._on_change = state, tab, on_change

    def choose(self, rules: Rules) -> None:
        choices = [Choice(_FORGET, "Forget my values", describe_values(rules))] if rules.values else []
        title = f"{LANGUAGES[rules.language]} tile values: a file with lines such as AEIO 1"
        self._tab.app.push_screen(FilePicker(title, choices), partial(self._load, rules.language))

    def _load(self, language: str, path: str | None) -> None:
        if not path:
            return
        try:
            values = {} if path == _FORGET else load_values(path, language=language)
        except PuzzleError as error:
            title = "The tile values are unchanged"
            self._tab.notify(printable(str(error)), title=title, severity="error", markup=False, timeout=10)
            return
        save_values(self._state.store, language, values)
        self._on_change()
        if values and (setup := self._state.setup):
            unknown = Rules(language=language, values=values).values_notice(setup.lexicon.alphabet)
            kept = f"{plural(len(values), 'tile value')} kept for {LANGUAGES[language]}."
            self._tab.notify(f"{kept} {unknown}".strip(), markup=False)
