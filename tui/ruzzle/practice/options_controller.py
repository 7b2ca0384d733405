"""Chooses the time, the difficulty and the family filter of the rounds to come."""

from collections.abc import Callable, Iterator
from typing import Any

from textual.widget import Widget

from engine.ruzzle import Difficulty
from engine.ruzzle.preferences import GAMES_OWN, NO_LIMIT, TIMES, PracticeOptions
from tui.commands import Command
from tui.ruzzle.practice.wording import duration_text
from tui.widgets.picker import Choice, Picker

_TIMES = [
    Choice(GAMES_OWN, "The game's own", "2 minutes in Ruzzle, 3 in Boggle"),
    *(Choice(seconds, duration_text(seconds)) for seconds in TIMES if seconds > 0),
    Choice(NO_LIMIT, "No limit", "end the round with 6"),
]
_DIFFICULTIES = [
    Choice(Difficulty.EASY, "Easy  ", "words wherever you look"),
    Choice(Difficulty.NORMAL, "Normal", "a good board"),
    Choice(Difficulty.HARD, "Hard  ", "about a third as many words as normal"),
]
_FAMILY = [
    Choice(True, "On ", "no slurs or obscenities; it knows English words only"),
    Choice(False, "Off", "every word of the list"),
]


class OptionsController:
    def __init__(self, options: PracticeOptions, screen: Widget, on_change: Callable[[], None]) -> None:
        self._options, self._screen, self._on_change = options, screen, on_change

    def commands(self) -> Iterator[Command]:
        yield Command("Time", "1", "Choose the time, or none", self._choose_time, footer=4)
        yield Command("Difficulty", "2", "Choose the difficulty", self._choose_difficulty, footer=4)
        yield Command("Family", "*", "Turn the family filter off or on", self._choose_family)

    def _choose_time(self) -> None:
        self._ask(Picker("Time", _TIMES, current=self._options.time), self._options.set_time)

    def _choose_difficulty(self) -> None:
        picker = Picker("Difficulty", _DIFFICULTIES, current=self._options.difficulty)
        self._ask(picker, self._options.set_difficulty)

    def _choose_family(self) -> None:
        self._ask(Picker("Family filter", _FAMILY, current=self._options.family), self._options.set_family)

    def _ask(self, picker: Picker[Any], change: Callable[[Any], None]) -> None:
        def answered(value: object) -> None:
            if value is not None:
                change(value)
                self._on_change()

        self._screen.app.push_screen(picker, answered)
