"""Finds the dictionaries of a language on this machine, and asks them in turn."""

import os
import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from engine.errors import PuzzleError
from engine.ruzzle.languages import LANGUAGES, OTHER, lower
from engine.ruzzle.meanings.definition import Definition
from engine.ruzzle.meanings.dictd import DictFile
from engine.ruzzle.meanings.grammar import FUNCTION_WORDS
from engine.ruzzle.meanings.wordnet import WordNet
from engine.storage.files import data_folder

SYSTEM_FOLDERS = (
    "/usr/share/wordnet*",
    "/usr/share/wordnet*/dict",
    "/usr/local/WordNet*/dict",
    "/usr/local/opt/wordnet/dict",
    "/opt/homebrew/opt/wordnet/dict",
    "/usr/share/dictd",
    "/usr/local/share/dictd",
)
_FREEDICT_CODES = {
    "ca": "cat", "da": "dan", "de": "deu", "el": "ell", "en": "eng", "es": "spa", "fi": "fin", "fr": "fra",
    "it": "ita", "nl": "nld", "no": "nno", "pl": "pol", "pt": "por", "ru": "rus", "sv": "swe", "tr": "tur",
}  # fmt: skip
_NOT_PACKAGED = ("ca", "no", "ru")  # Debian has no FreeDict from these into English
_ENGLISH_NAMES = ("wn", "gcide", "web1913")  # the general ones, best first
_DAMAGE = (OSError, EOFError, ValueError, ArithmeticError, LookupError, struct.error, zlib.error, PuzzleError)


@dataclass(frozen=True)
class Meaning:
    definitions: tuple[Definition, ...]  # a function word's gloss, then the first dictionary that has it
    link: str  # to Wiktionary
    notes: tuple[str, ...]  # why there is no definition, and which files could not be read


def look_up(spelling: str, language: str, *, family: bool = False) -> Meaning:
    """`family` leaves out the senses that WordNet marks as offensive; other dictionaries mark none."""
    section = "" if language == OTHER else f"#{LANGUAGES[language]}"
    link = f"https://en.wiktionary.org/wiki/{quote(spelling, safe='')}{section}"
    word = lower(spelling, language)
    glosses = FUNCTION_WORDS.get(word, []) if language == "en" else []
    own = tuple(Definition(word, "puzzletui", (gloss,), part) for part, gloss in glosses)
    notes: list[str] = []
    asked = []
    for dictionary in _dictionaries(language, family):
        try:
            if found := dictionary.define(word):
                return Meaning((*own, *found), link, tuple(notes))
            asked.append(dictionary.name)
        except _DAMAGE as error:
            notes.append(f"Cannot read {dictionary.path}: {error}")
    if not own:
        notes.append(f"Not in {', '.join(asked)}." if asked else _advice(language))
    return Meaning(own, link, tuple(notes))


def own_folder() -> Path:
    return data_folder() / "dictionaries"


def _advice(language: str) -> str:
    code = _FREEDICT_CODES.get(language)
    package = "wordnet-base" if language == "en" else f"dict-freedict-{code}-eng"
    install = f"install {package} (Debian, Ubuntu), or " if code and language not in _NOT_PACKAGED else ""
    return f"For meanings here, {install}put a dictionary for dict (.index and .dict.dz) in {own_folder()}"


def _dictionaries(language: str, family: bool) -> Iterator[WordNet | DictFile]:
    named = [os.environ.get("WNSEARCHDIR"), (home := os.environ.get("WNHOME")) and f"{home}/dict"]
    system = [path for pattern in SYSTEM_FOLDERS for path in sorted(Path("/").glob(pattern[1:]))]
    folders = [own_folder(), *map(Path, filter(None, named)), *system]
    if language == "en" and (nets := [folder for folder in folders if any(folder.glob("index.noun"))]):
        yield WordNet(nets[0], family=family)
    for folder in folders:
        for index in sorted(folder.glob("*.index"), key=_preference):
            if _language_of(index.stem, language if folder == own_folder() else None) == language:
                yield DictFile(index, language)


def _preference(index: Path) -> tuple[int, bool, str]:
    rank = _ENGLISH_NAMES.index(index.stem) if index.stem in _ENGLISH_NAMES else len(_ENGLISH_NAMES)
    return rank, not index.stem.endswith("-eng"), index.stem


def _language_of(name: str, otherwise: str | None) -> str | None:
    """The language of the headwords: "freedict-swe-eng" and "swedish-english" have Swedish ones."""
    if name in _ENGLISH_NAMES:
        return "en"
    if pair := re.fullmatch(r"(?:freedict-|fd-)?([a-z]+)-[a-z]+", name):
        for code, language in LANGUAGES.items():
            if pair[1] in (code, _FREEDICT_CODES.get(code), language.lower()):
                return code
    return otherwise
