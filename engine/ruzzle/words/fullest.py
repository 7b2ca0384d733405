"""Tells which of a language's installed lists has the most words. A plain list may have no inflections."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.errors import PuzzleError
from engine.ruzzle.words.cache import VERSION
from engine.ruzzle.words.hunspell.pair import MAX_AFFIX_BYTES, find_pair
from engine.ruzzle.words.listfile import MAX_BYTES, unpacked
from engine.storage.files import cache_folder, read_file, write_file


def fullest(paths: Sequence[Path], language: str) -> Path:
    """The first of equals. One that cannot be read has no words."""
    return paths[0] if len(paths) == 1 else max(paths, key=lambda path: _size(path, language))


def _size(path: Path, language: str) -> int:
    """Remembered for as long as the files stay as they are."""
    try:
        path, affixes = find_pair(path)
        stamps = [(each, each.stat().st_size, each.stat().st_mtime_ns) for each in (path, affixes) if each]
        name = hashlib.sha256(ascii((stamps, language)).encode()).hexdigest()[:32]
        note = cache_folder() / "list-sizes" / f"{name}.v{VERSION}"
        with suppress(OSError, ValueError):
            return int(note.read_bytes())
        size = _measure(path, affixes, language)
    except (OSError, PuzzleError):
        return -1
    with suppress(OSError, PuzzleError):
        note.parent.mkdir(parents=True, exist_ok=True)
        write_file(note, b"%d" % size)
    return size


def _measure(path: Path, affixes: Path | None, language: str) -> int:
    from engine.ruzzle.words.hunspell.dictionary import Dictionary

    data = read_file(path, MAX_BYTES)
    if affixes is None:
        return len(unpacked(data, path.name).splitlines())
    dictionary = Dictionary(path.name, data, affixes.name, read_file(affixes, MAX_AFFIX_BYTES))
    # Most of the compounds that rules make are words that nobody uses, so any list of real ones is better.
    return 0 if dictionary.makes_compounds else dictionary.estimated_words(language)
