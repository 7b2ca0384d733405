"""A word's meaning as a clue, which must not give the word away."""

import re
from textwrap import shorten

from engine.ruzzle.languages import fold
from engine.ruzzle.meanings.lookup import look_up

_LONGEST = 110
_SHORTEST_STEM = 3  # a shorter one begins too many other words


def clue_for(spelling: str, language: str, *, family: bool = False) -> str:
    """Its first sense, with blanks for the word and for its forms; or nothing."""
    for definition in look_up(spelling, language, family=family).definitions:
        for sense in definition.senses:
            stems = {fold(spelling, language), fold(definition.headword, language)}
            clue = _blanked(sense.partition('; "')[0], stems, language)  # without WordNet's examples
            if any(map(str.isalpha, clue)):
                return shorten(clue, _LONGEST, placeholder="…")
    return ""


def _blanked(sense: str, stems: set[str], language: str) -> str:
    def blank(match: re.Match[str]) -> str:
        word = fold(match[0], language)
        telling = word in stems or any(word.startswith(stem) for stem in stems if len(stem) >= _SHORTEST_STEM)
        return "___" if telling else match[0]

    return re.sub(r"\w+", blank, sense)
