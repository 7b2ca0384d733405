"""Loads a word list by name or path: reads it, decides which entries are words, and builds the trie."""

import hashlib
import os
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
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
from engine.ruzzle.words.formats.listfile import ListFile, Report, read_entries, reported, unreported
from engine.ruzzle.words.frequencies import with_frequencies, with_own_counts
from engine.ruzzle.words.installed import find_pair, locate, read_pair
from engine.ruzzle.words.lexicon import UNRATED, Lexicon, build_lexicon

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
    Its words are rated by the language's `frequency_file`, if it has one.
    While a list is built, `progress` hears the stage and its share done; what it raises ends the load.
    """
    if language is not None:
        check_language(language)
    source = default_list(language) if source is None else source
    if isinstance(source, str) and not _is_bundled(source):
        source = locate(source)
    name, data, affix_file = _read(source)
    language = language or (language_of_name(name) if _is_bundled(source) else None)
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
    return with_frequencies(lexicon, path.name)


def _as_named(guessed: Lexicon | None, language: str) -> Lexicon | None:
    if guessed is None or guessed.language != language:
        return None
    return replace(guessed, notices=tuple(each for each in guessed.notices if not each.startswith(GUESSES)))


def _build(
    name: str, data: bytes, affix_file: tuple[str, bytes] | None, language: str | None, report: Report
) -> Lexicon:
    from engine.ruzzle.words.hunspell.expansion import Expansion
    from engine.ruzzle.words.hunspell.stems import Dictionary

    report("reading", None)
    dictionary = Dictionary(name, data, *affix_file) if affix_file else None
    file = ListFile(dictionary.stems) if dictionary else read_entries(data, name)
    notices = []
    if language is None:
        language, notice = tell_language(name, file.entries)
        notices += [notice] if notice else []
    if language == "de":
        notices.append("German nouns have capitals, so names count as words too.")
    if dictionary:
        file, dictionary = Expansion(dictionary, language, report).run(), None
    words, spellings, skipped = _choose_words(file, language, report)
    notices += file.notices
    counts = file.counts
    del file  # the trie needs the room
    report("indexing", None)
    if language == "en":
        rate_english(words)
    lexicon = build_lexicon(
        name, words, language=language, spellings=spellings, skipped=skipped, notices=notices
    )
    return with_own_counts(lexicon, counts) if counts and not lexicon.rates_commonness else lexicon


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
    return read_pair(*find_pair(path))


def _choose_words(
    file: ListFile, language: str, report: Report
) -> tuple[dict[str, int], dict[str, str], Counter[str]]:
    """Each word's tiles with its size class, the spellings that differ, and the skipped entries by reason."""
    words: dict[str, int] = {}
    spellings: dict[str, str] = {}

    def add(word: str, spelling: str, entry: str) -> None:
        """Of words with the same tiles, the one without accents is shown, or else the first."""
        if word not in words:
            words[word] = file.sizes.get(entry, UNRATED)
            if spelling != word:
                spellings[word] = unicodedata.normalize("NFC", spelling)
        elif spelling == word:
            spellings.pop(word, None)

    tiles = frozenset(PROFILES[language].tiles)
    capitals: dict[str, str] = {}
    capitalized: dict[str, str] = {}
    unplayable: dict[str, str] = {}
    for entry in reported(file.entries, "choosing words", report):
        word = fold(entry, language) if len(entry) <= _LONGEST_ENTRY else entry
        if not word.isalpha() or len(word) > MAX_WORD_LENGTH or (tiles and not tiles.issuperset(word)):
            unplayable[entry] = _fault(word, language)
        elif entry == entry.lower():  # one string serves for both where it can, to save memory
            add(entry if word == entry else word, entry, entry)
        else:
            (capitals if entry.replace("ß", "").isupper() else capitalized)[entry] = word
    skipped = Counter(unplayable.values())
    # Capitals mark names and abbreviations, unless the list writes many of its words that way.
    small = len(words)
    styles = (capitals, 3 * len(capitals) > small), (capitalized, len(capitalized) > small + len(capitals))
    for entries, usual in styles:
        for entry, word in entries.items():
            noun = language == "de" and entries is capitalized and entry.istitle()
            if noun or (usual and not file.capitals_mark_names):
                add(word, entry if noun else lower(entry, language), entry)
            elif word not in words:
                skipped[_NAMES] += 1
    return words, spellings, skipped


def _fault(word: str, language: str) -> str:
    if any(sign in word for sign in "'’ʼ`´-‐‑–"):
        return "with an apostrophe or a hyphen"
    if not word.isalpha():
        return "with a digit, a space or another sign"
    if len(word) > MAX_WORD_LENGTH:
        return f"longer than {MAX_WORD_LENGTH} letters"
    return f"with letters that {PROFILES[language].name} has no tile for"
