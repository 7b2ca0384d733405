"""Turns written letters into tiles."""

import unicodedata
from functools import cache

from engine.ruzzle.words.languages import OTHER, PROFILES

_PLAIN = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_PIECE = 1024  # longer than any word or board; normalizing a pile of accents takes quadratic time
_INVISIBLE = "\u00ad\u200b\u2060\u0307"  # the last is the dot that İ leaves in lower case


class _Tiles(dict[int, str]):
    """A table for `str.translate` that works out each letter when it first meets it."""

    def __init__(self, language: str) -> None:
        self.language = language

    def __missing__(self, code: int) -> str:
        self[code] = tiles = self._tiles(chr(code))
        return tiles

    def _tiles(self, letter: str) -> str:
        if letter in _INVISIBLE:
            return ""
        if letter in PROFILES[self.language].tiles:
            return letter
        if self.language == OTHER:
            return letter.casefold()
        if not letter.isalpha():
            return "" if unicodedata.combining(letter) else letter
        parts = unicodedata.normalize("NFKD", letter).casefold()
        return "".join(_PLAIN.get(part, part) for part in parts if not unicodedata.combining(part))


_table = cache(_Tiles)


def fold(text: str, language: str = "en") -> str:
    """Lower case, as the language plays it: É is the tile e, but in Spanish Ñ is not n."""
    if text.isascii():
        return text.lower()
    if len(text) > _PIECE:
        return "".join(fold(text[at : at + _PIECE], language) for at in range(0, len(text), _PIECE))
    return unicodedata.normalize("NFC", text.lower()).translate(_table(language))
