"""Each language's tiles, what they are worth, and how written letters become them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase
from types import MappingProxyType

from engine.ruzzle.errors import RulesError

OTHER = "other"  # any alphabet: every letter of the list is a tile, accents and all

_PLAIN = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "·": ""}
_PIECE = 1024  # longer than any word or board; normalizing a pile of accents takes quadratic time
_INVISIBLE = "\u00ad\u200b\u2060\u0307"  # the last is the dot that İ leaves in lower case
_DOUBLE_L = re.compile("(?<=l)[·‧•∙](?=l)|(?<=ŀ)·")  # Catalan's l·l, as it is typed


@dataclass(frozen=True)
class Language:
    name: str
    aliases: str = ""  # what else a list's file may be called
    tiles: str = ascii_lowercase
    codes: str = ""  # ISO 639-2, but for those that are also everyday words, such as `cat` and `fin`


PROFILES = {
    "en": Language("English", "american british twl otcwl nwl csw sowpods collins enable", codes="eng"),
    "ca": Language("Catalan", "catala valencia", ascii_lowercase + "ç"),
    "da": Language("Danish", "dansk", ascii_lowercase + "åæø"),
    "nl": Language("Dutch", "nederlands opentaal", codes="nld dut"),
    "fi": Language("Finnish", "suomi", ascii_lowercase + "äåö"),
    "fr": Language("French", "francais ods", codes="fra fre"),
    "de": Language("German", "deutsch ngerman ogerman swiss", ascii_lowercase + "äöü", codes="deu ger"),
    "el": Language("Greek", "", "αβγδεζηθικλμνξοπρστυφχψω", codes="ell gre"),
    "it": Language("Italian", "italiano zingarelli", codes="ita"),
    "no": Language(
        "Norwegian", "norsk bokmaal bokmal nynorsk", ascii_lowercase + "åæø", codes="nb nn nob nno"
    ),
    "pl": Language("Polish", "polski", "aąbcćdeęfghijklłmnńoóprsśtuwyzźż", codes="pol"),
    "pt": Language("Portuguese", "portugues brazilian", ascii_lowercase + "ç", codes="por"),
    "ru": Language("Russian", "", "абвгдежзийклмнопрстуфхцчшщъыьэюя", codes="rus"),
    "es": Language("Spanish", "espanol castellano", ascii_lowercase + "ñ", codes="spa esp"),
    "sv": Language("Swedish", "svenska saol", ascii_lowercase + "äåö", codes="swe"),
    "tr": Language("Turkish", "turkce", "abcçdefgğhıijklmnoöprsştuüvyz", codes="tur"),
    OTHER: Language("Other", "", ""),
}
LANGUAGES: Mapping[str, str] = MappingProxyType({code: known.name for code, known in PROFILES.items()})

# Ruzzle's maker publishes no values. These are from public solvers; see docs/ruzzle.md#rules.
_LETTERS_BY_VALUE = {
    "en": {1: "aeilnorst", 2: "du", 3: "gm", 4: "bcfhpvwy", 5: "k", 8: "x", 10: "jqz"},
    "es": {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"},
    "fr": {1: "aeinorstu", 2: "dglm", 3: "bcp", 4: "fh", 5: "v", 8: "jq", 10: "kwxyz"},
    "it": {1: "aeio", 2: "crst", 3: "lmnu", 4: "y", 5: "bdfkpv", 8: "ghz", 10: "jqwx"},
    "nl": {1: "aeno", 2: "dirstu", 3: "gklm", 4: "bfhjpv", 5: "cwz", 8: "xy", 10: "q"},
}
TILE_VALUES = {
    code: {letter: value for value, letters in _LETTERS_BY_VALUE.get(code, {}).items() for letter in letters}
    for code in PROFILES
}


def check_language(code: str) -> None:
    if code not in PROFILES:
        raise RulesError(f"unknown language {code!r}: choose from {', '.join(sorted(PROFILES))}")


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
        return (text.replace("I", "ı") if language == "tr" else text).lower()
    if len(text) > _PIECE:
        return "".join(fold(text[at : at + _PIECE], language) for at in range(0, len(text), _PIECE))
    text = unicodedata.normalize("NFC", lower(text, language))
    return (_DOUBLE_L.sub("", text) if language == "ca" else text).translate(_table(language))


def lower(text: str, language: str) -> str:
    """With its accents. In Turkish, I has no dot in either case, and İ has one in both."""
    if language == "tr":
        text = unicodedata.normalize("NFC", text).replace("I", "ı").replace("İ", "i")
    return text.lower()


def capitals(text: str, language: str = "en") -> str:
    """Capitals that `fold` reads back as the same tiles: ß stays, as does a stray dotless i."""
    if language == "tr":
        text = text.replace("i", "İ").replace("ı", "I")
    if text.isascii():
        return text.upper()
    return "".join(sign if sign == "ı" or len(sign.upper()) > 1 else sign.upper() for sign in text)


def folded_letters(text: str, language: str) -> dict[str, str]:
    """The text's letters that the language has no tile for, each with the tiles that it plays as."""
    if text.isascii():
        return {}
    signs = dict.fromkeys(unicodedata.normalize("NFC", text))
    letters = [lower(sign, language) for sign in signs if sign.isalpha()]
    return {letter: tiles for letter in letters if (tiles := fold(letter, language)) != letter != "ς"}


def describe_folding(folded: dict[str, str], language: str) -> str:
    """As in "Ö is read as O, É as E"."""
    pairs = [(capitals(letter, language), capitals(tiles, language)) for letter, tiles in folded.items()]
    return ", ".join(f"{a} {'' if at else 'is read '}as {b}" for at, (a, b) in enumerate(pairs[:8]))


def folding_notice(text: str, language: str) -> str:
    """A sentence on the letters of a typed board that the language plays as others, or nothing."""
    if not (folded := folded_letters(text, language)):
        return ""
    notice = f"With {LANGUAGES[language]} tiles, {describe_folding(folded, language)}."
    others = [name for code, name in LANGUAGES.items() if code != OTHER and not folded_letters(text, code)]
    return f"{notice} Did you mean {' or '.join(others)}?" if others else notice
