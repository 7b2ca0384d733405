"""The family filter: takes slurs and obscenities out of a word list."""

import re
from collections.abc import Iterator
from functools import lru_cache
from importlib import resources

from engine.ruzzle.languages import LANGUAGES
from engine.ruzzle.words.cache import cache_path, read_cached, write_cached
from engine.ruzzle.words.lexicon import Lexicon

_FILES = {"en": "offensive-english.txt"}  # each opens with its notation


def family_friendly(lexicon: Lexicon) -> Lexicon:
    """The list without its slurs and obscenities. See `family_notice` for the languages that it knows."""
    return _filtered(lexicon) if lexicon.language in _FILES else lexicon


@lru_cache(1)
def _filtered(lexicon: Lexicon) -> Lexicon:
    patterns = resources.files("dicts").joinpath(_FILES[lexicon.language]).read_text("utf-8")
    path = cache_path(lexicon.sizes + lexicon.spellings, f"{lexicon.fingerprint} {lexicon!r} {patterns}")
    friendly = read_cached(path, lexicon.name)
    if friendly is None:
        friendly = lexicon.edited(blocked=_matching(patterns, lexicon))
        write_cached(path, friendly)
    return friendly


def family_notice(language: str) -> str:
    """A sentence if the filter can do nothing for this language, or else nothing."""
    if language in _FILES:
        return ""
    known = ", ".join(LANGUAGES[code] for code in _FILES)
    return f"The family filter knows only {known} words, so it leaves this list as it is."


def _matching(patterns: str, lexicon: Lexicon) -> set[str]:
    entries = re.sub("#.*", "", patterns).split()
    innocent = re.compile("|".join(entry[1:].replace("*", ".*") for entry in entries if entry[0] == "!"))
    lines = lexicon.word_lines()
    found: set[str] = set()
    for entry in entries:
        if entry[0] == "!":
            continue
        if "*" in entry:
            found.update(_holding(f"\n{entry}\n".replace("\n*", "").replace("*\n", ""), lines))
        else:
            found.update(word for word in (entry, _plural(entry)) if word in lexicon)
    return {word for word in found if not innocent.fullmatch(word)}


def _plural(word: str) -> str:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return re.sub("(?<=[^aeiou])y$", "ie", word) + "s"


def _holding(part: str, lines: str) -> Iterator[str]:
    """A line break in the part ties it to a word's start or end."""
    end = 0
    while (at := lines.find(part, end)) >= 0:
        end = lines.index("\n", at + 1)
        yield lines[lines.rindex("\n", 0, at + 1) + 1 : end]
