"""Rates a list's words by how often they are used, and keeps the file that a player names for a language.

The name is kept in a file of its own, so that loading a list never waits for the store.
"""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from engine.errors import FileError, PuzzleError
from engine.ruzzle.errors import WordListError
from engine.ruzzle.languages import LANGUAGES, check_language, fold
from engine.ruzzle.rules import MAX_WORD_LENGTH
from engine.ruzzle.words.cache import cache_path, read_cached, write_cached
from engine.ruzzle.words.detection import language_of_name, tell_language
from engine.ruzzle.words.formats.listfile import MAX_BYTES, read_frequencies
from engine.ruzzle.words.lexicon import COMMON, Lexicon
from engine.storage.files import MEGABYTE, data_folder, read_file, write_file
from engine.text import plural, printable

RATED = "Common words"  # how the notices on the ratings begin
# SCOWL's size classes, by the last rank in each. In English subtitles, half of the words near the last
# common rank are common by SCOWL. Short words reach that point sooner, being names and abbreviations too.
_CLASSES = ((2_000, 10), (10_000, 20), (30_000, COMMON))
_RANK_FACTORS = {1: 4, 2: 4, 3: 4, 4: 1.5}  # by length
_RARE, _UNSEEN = 50, 70
_OWN_SHARE = 0.6  # of a list that rates itself, the most that is common
_LEAST_SHARED = 0.15  # of the shorter of a list and a file; two languages share less


def frequency_file(language: str) -> Path | None:
    """The file that rates this language's lists, if one has been named."""
    note = _note(language)
    named = read_file(note, MEGABYTE) if os.path.isfile(note) else b""  # noqa: PTH113 (never raises)
    return Path(os.fsdecode(named)) if named else None


def set_frequency_file(
    file: str | os.PathLike[str] | None,
    *,
    language: str | None = None,
    lexicon: Lexicon | None = None,
    notices: list[str] | None = None,
) -> str:
    """From now on the file rates every list of its language, which is returned. None takes that back.

    A file that cannot be read, or does not fit the language or the `lexicon`, changes nothing.
    What was passed over in it is added to `notices`.
    """
    language = language or (lexicon.language if lexicon else None)
    named = b""
    if file is not None:
        path = Path(os.path.abspath(os.path.expanduser(file)))  # noqa: PTH100, PTH111 (never raise)
        name, named = printable(path.name), os.fsencode(path)
        counts = read_frequencies(read_file(path, MAX_BYTES), name, [] if notices is None else notices)
        language = language or tell_language(name, list(counts))[0]
        check_language(language)
        if lexicon:
            _rated_by_file(lexicon, counts, name)
        elif (told := language_of_name(name) or language) != language:
            raise WordListError(
                f"{name}: going by its name it is {LANGUAGES[told]}, not {LANGUAGES[language]}"
            )
    if language is None:
        raise WordListError("name the language whose frequency file is to be forgotten")
    note = _note(language)
    try:
        note.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot write {note}: {error.strerror}") from error
    write_file(note, named)
    return language


def with_frequencies(lexicon: Lexicon, key: str) -> Lexicon:
    """Rated by its language's file. `key` names all that the list was built from.

    A file that has gone or does not fit leaves the list as it is, with a notice.
    """
    try:
        if not (file := frequency_file(lexicon.language)):
            return lexicon
        name, data = printable(file.name), read_file(file, MAX_BYTES)
        path = cache_path(data, ascii((key, name, lexicon.notices)))
        if (rated := read_cached(path, lexicon.name)) is None:
            notices: list[str] = []
            rated = _rated_by_file(lexicon, read_frequencies(data, name, notices), name)
            rated = replace(rated, notices=(*rated.notices, *(f"{name}: {each}" for each in notices)))
            write_cached(path, rated)
    except PuzzleError as error:
        notice = f"{RATED} were not taken from the frequency file: {printable(str(error))}."
        return replace(lexicon, notices=(*lexicon.notices, notice))
    return rated


def with_own_counts(lexicon: Lexicon, counts: Mapping[str, float]) -> Lexicon:
    classes = _size_classes(counts, lexicon.language, _OWN_SHARE)
    return _rated(lexicon, _nodes(lexicon, classes), "its own counts")


def _note(language: str) -> Path:
    check_language(language)
    return data_folder() / "word-frequencies" / f"{language}.v1"


def _rated_by_file(lexicon: Lexicon, counts: Mapping[str, float], name: str) -> Lexicon:
    classes = _size_classes(counts, lexicon.language, 1)
    nodes = _nodes(lexicon, classes)
    if not nodes or len(nodes) < _LEAST_SHARED * min(len(classes), len(lexicon)):
        shared = plural(len(nodes), "word")
        raise WordListError(f"{name} shares only {shared} with {lexicon.name}, so it is of another language")
    return _rated(lexicon, nodes, name)


def _size_classes(counts: Mapping[str, float], language: str, share: float) -> dict[str, int]:
    """By tiles. Words with equal counts share their middle rank, so the file's order decides nothing."""
    by_tiles: dict[str, float] = {}
    for entry, count in counts.items():
        if len(entry) <= 2 * MAX_WORD_LENGTH and (word := fold(entry, language)).isalpha():
            by_tiles[word] = max(count, by_tiles.get(word, count))
    ranks, before = {}, 0
    for count, words in sorted(Counter(by_tiles.values()).items(), reverse=True):
        ranks[count], before = before + words / 2, before + words
    # A word that was met once or never is not common, however few words were counted.
    seldom = (0, 1) if all(count >= 0 and count % 1 == 0 for count in ranks) else ()

    def size_class(word: str, count: float) -> int:
        if count in seldom or ranks[count] > share * len(by_tiles):
            return _RARE
        rank = ranks[count] * _RANK_FACTORS.get(len(word), 1)
        return next((size for last, size in _CLASSES if rank <= last), _RARE)

    return {word: size_class(word, count) for word, count in by_tiles.items()}


def _nodes(lexicon: Lexicon, classes: Mapping[str, int]) -> dict[int, int]:
    """The classes of the words that the list has, by their nodes."""
    return {
        node: size
        for word, size in classes.items()
        if (node := lexicon.follow(0, word)) and lexicon.sizes[node]
    }


def _rated(lexicon: Lexicon, nodes: Mapping[int, int], source: str) -> Lexicon:
    sizes = bytearray(lexicon.sizes.translate(bytes([0] + [_UNSEEN] * 255)))
    for node, size in nodes.items():
        sizes[node] = size
    common = sum(size <= COMMON for size in nodes.values())
    notices = [notice for notice in lexicon.notices if not notice.startswith(RATED)]
    notices.append(f"{RATED}: {common:,}, going by {source}.")
    return replace(lexicon, sizes=bytes(sizes), rates_commonness=True, notices=tuple(notices))
