"""Chooses the time, the difficulty and the family filter of the rounds to come."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from engine.ruzzle import Difficulty
from engine.ruzzle.preferences import GAMES_OWN, NO_LIMIT, TIMES, PracticeOptions
from tui.commands import Command
from tui.ruzzle.practice.wording import duration_text
from tui.widgets.picker import Choice, Picker

_TIMES = [
    Choice(GAMES_OWN, "The game's own", "2 minutes in Ruzzle, 3 in Boggle"),
    *(Choice(seconds, duration_text(seconds)) for seconds in TIMES if seconds > 0),
    Choice(NO_LIMIT, "No limit", "a puzzle, with hints; it waits for you"),
]
_DIFFICULTIES = [
    Choice(Difficulty.EASY, "Easy  ", "words wherever you look"),
    Choice(Difficulty.NORMAL, "Normal", "a good board"),
    Choice(Difficulty.HARD, "Hard  ", "about a third as many words as normal"),
    Choice(Difficulty.PLAIN, "Plain ", "one roll or deal, as it falls"),
]
_FAMILY = [
    Choice(True, "On ", "no slurs or obscenities; it knows English words only"),
    Choice(False, "Off", "every word of the list"),
]


def option_commands(options: PracticeOptions, on_change: Callable[[], None]) -> Iterator[Command]:
    def ask(title: str, choices: Sequence[Choice[Any]], now: object, change: Callable[[Any], None]) -> None:
        def chosen(value: object) -> None:
            change(value)
            on_change()

        Picker(title, choices, current=now).ask(chosen)

    time = partial(ask, "Time", _TIMES, options.time, options.set_time)
    difficulty = partial(ask, "Difficulty", _DIFFICULTIES, options.difficulty, options.set_difficulty)
    family = partial(ask, "Family filter", _FAMILY, options.family, options.set_family)
    yield Command("Time", "1", "Choose the time, or none", time, footer=4)
    yield Command("Difficulty", "2", "Choose the difficulty", difficulty, footer=4)
    yield Command("Family", "*", "Turn the family filter off or on", family)
