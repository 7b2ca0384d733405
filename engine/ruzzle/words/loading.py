"""Loads a word list by name or path: reads it, decides which entries are words, and builds the trie."""

import hashlib
import os
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib import resources
from pathlib import Path

from engine.ruzzle.errors import WordListError
from engine.ruzzle.languages import PROFILES, check_language, fold, lower
from engine.ruzzle.rules import MAX_WORD_LENGTH
from engine.ruzzle.words.cache import cache_path, read_cached, write_cached
from engine.ruzzle.words.catalog import BUNDLED_LISTS, default_list
from engine.ruzzle.words.detection import (
    GUESSES,
    hints_in_name,
    language_of_name,
    rate_english,
    tell_language,
)
from engine.ruzzle.words.formats.listfile import (
    MAX_AFFIX_BYTES,
    MAX_BYTES,
    ListFile,
    Report,
    read_entries,
    reported,
    unreported,
)
from engine.ruzzle.words.installed import find_pair, locate
from engine.ruzzle.words.lexicon import UNRATED, Lexicon, build_lexicon
from engine.storage.files import read_file
from engine.text import printable

_LONGEST_ENTRY = 4 * MAX_WORD_LENGTH  # with accents as signs of their own
_NAMES = "names or abbreviations"


def load_lexicon(
    source: str | os.PathLike[str] | None = None,
    *,
    language: str | None = None,
    progress: Callable[[str, float | None], object] | None = None,
) -> Lexicon:
    """Loads a bundled or installed list by name, or a file. Other threads keep running meanwhile.

    Without a `source`, it is the language's list, or `DEFAULT_LIST`.
    Without a `language`, the list's name or letters decide, and a notice says so.
    While a list is built, `progress` hears the stage and its share done; what it raises ends the load.
    """
    if language is not None:
        check_language(language)
    source = default_list(language) if source is None else source
    if isinstance(source, str) and not _is_bundled(source):
        source = locate(source)
    name, data, affix_file = _read(source)
    if _is_bundled(source):
        language = language or language_of_name(name)
    reading = f"{hints_in_name(name)} {'.dic' in name.lower()}"
    if affix_file or ".dic" in name.lower():  # their notices name the files
        reading += f" {name} {affix_file and hashlib.sha256(affix_file[1]).hexdigest()}"
    path = cache_path(data, f"{language} {reading}")
    lexicon = read_cached(path, name)
    if lexicon is None and language and (affix_file or language == language_of_name(name)):
        # The app names the language that its first load guessed, which would mean a second long build.
        lexicon = _as_named(read_cached(cache_path(data, f"None {reading}"), name), language)
    if lexicon is None:
        lexicon = _build(name, data, affix_file, language, progress or unreported)
        write_cached(path, lexicon)
    return lexicon


def _as_named(guessed: Lexicon | None, language: str) -> Lexicon | None:
    if guessed is None or guessed.language != language:
        return None
    return replace(guessed, notices=tuple(each for each in guessed.notices if not each.startswith(GUESSES)))


def _build(
    name: str, data: bytes, affix_file: tuple[str, bytes] | None, language: str | None, report: Report
) -> Lexicon:
    report("reading", None)
    dictionary = None
    if affix_file:
        from engine.ruzzle.words.hunspell.expansion import Dictionary

        dictionary = Dictionary(name, data, *affix_file)
        file = ListFile(dictionary.stems.words)
    else:
        file = read_entries(data, name)
    notices = []
    if language is None:
        language, notice = tell_language(name, file.entries)
        notices += [notice] if notice else []
    if language == "de":
        notices.append("German nouns have capitals, so names count as words too.")
    if dictionary:
        file, dictionary = dictionary.expand(language, report), None
    chosen = choose_words(file, language, report)
    notices += file.notices
    del file  # the trie needs the room
    report("indexing", None)
    if language == "en":
        rate_english(chosen.words)
    return build_lexicon(
        name,
        chosen.words,
        language=language,
        spellings=chosen.spellings,
        skipped=chosen.skipped,
        notices=notices,
    )


def _is_bundled(source: str | os.PathLike[str]) -> bool:
    return isinstance(source, str) and source.lower() in BUNDLED_LISTS


def _read(source: str | os.PathLike[str]) -> tuple[str, bytes, tuple[str, bytes] | None]:
    """The name and the content, and the same of a Hunspell dictionary's affix file."""
    if _is_bundled(source):
        name = str(source).lower()
        return name, resources.files("dicts").joinpath(f"{name}.txt.gz").read_bytes(), None
    path = Path(os.path.expanduser(source))  # noqa: PTH111 - Path.expanduser raises for an unknown user
    if not os.path.lexists(path) or source == "":
        bundled = ", ".join(BUNDLED_LISTS)
        raise WordListError(
            f"no word list {os.fspath(source)!r}: no such file, and not bundled ({bundled}) or installed; "
            "see `puzzletui ruzzle lists`"
        )
    path, affixes = find_pair(path)
    affix_file = (printable(affixes.name), read_file(affixes, MAX_AFFIX_BYTES)) if affixes else None
    return printable(path.name), read_file(path, MAX_BYTES), affix_file


@dataclass
class ChosenWords:
    words: dict[str, int] = field(default_factory=dict)  # tiles, and their size class
    spellings: dict[str, str] = field(default_factory=dict)  # only where that is not the tiles
    skipped: Counter[str] = field(default_factory=Counter)  # by reason

    def add(self, word: str, spelling: str, size: int) -> None:
        """Of words with the same tiles, the one without accents is shown, or else the first."""
        if word not in self.words:
            self.words[word] = size
            if spelling != word:
                self.spellings[word] = unicodedata.normalize("NFC", spelling)
        elif spelling == word:
            self.spellings.pop(word, None)


def choose_words(file: ListFile, language: str, report: Report = unreported) -> ChosenWords:
    tiles = frozenset(PROFILES[language].tiles)
    chosen = ChosenWords()
    capitals: dict[str, str] = {}
    capitalized: dict[str, str] = {}
    unplayable: dict[str, str] = {}
    for entry in reported(file.entries, "choosing words", report):
        word = fold(entry, language) if len(entry) <= _LONGEST_ENTRY else entry
        if not word.isalpha() or len(word) > MAX_WORD_LENGTH or (tiles and not tiles.issuperset(word)):
            unplayable[entry] = _fault(word, language)
        elif entry == entry.lower():  # one string serves for both where it can, to save memory
            chosen.add(entry if word == entry else word, entry, file.sizes.get(entry, UNRATED))
        else:
            (capitals if entry.replace("ß", "").isupper() else capitalized)[entry] = word
    chosen.skipped.update(reason for reason in unplayable.values())
    # Capitals mark names and abbreviations, unless the list writes many of its words that way.
    small = len(chosen.words)
    styles = (
        (capitals, 3 * len(capitals) > small),
        (capitalized, len(capitalized) > small + len(capitals)),
    )
    for entries, usual in styles:
        for entry, word in entries.items():
            noun = language == "de" and entries is capitalized and entry.istitle()
            if noun or (usual and not file.capitals_mark_names):
                chosen.add(word, entry if noun else lower(entry, language), file.sizes.get(entry, UNRATED))
            elif word not in chosen.words:
                chosen.skipped[_NAMES] += 1
    return chosen


def _fault(word: str, language: str) -> str:
    if any(sign in word for sign in "'’ʼ`´-‐‑–"):
        return "with an apostrophe or a hyphen"
    if not word.isalpha():
        return "with a digit, a space or another sign"
    if len(word) > MAX_WORD_LENGTH:
        return f"longer than {MAX_WORD_LENGTH} letters"
    return f"with letters that {PROFILES[language].name} has no tile for"
