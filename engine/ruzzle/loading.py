"""Finds a word list by name or path, and loads it."""

import os
from importlib import resources
from pathlib import Path

from engine.files import read_file
from engine.ruzzle.cache import cache_path, read_cached, write_cached
from engine.ruzzle.errors import WordListError
from engine.ruzzle.lexicon import Lexicon, build_lexicon
from engine.ruzzle.wordlist import MAX_BYTES, read_words
from engine.text import printable

DEFAULT_LIST = "english"
BUNDLED_LISTS = (DEFAULT_LIST,)


def load_lexicon(source: str | os.PathLike[str] | None = None) -> Lexicon:
    """Loads a bundled list by name, or a file. Other threads keep running meanwhile."""
    name, data = _read(DEFAULT_LIST if source is None else source)
    path = cache_path(data)
    lexicon = read_cached(path, name)
    if lexicon is None:
        lexicon = build_lexicon(name, *read_words(data, name))
        write_cached(path, lexicon)
    return lexicon


def _read(source: str | os.PathLike[str]) -> tuple[str, bytes]:
    if isinstance(source, str) and source.lower() in BUNDLED_LISTS:
        name = source.lower()
        return name, resources.files("dicts").joinpath(f"{name}.txt.gz").read_bytes()
    path = Path(os.path.expanduser(source))  # noqa: PTH111 - Path.expanduser raises for an unknown user
    if not os.path.lexists(path) or source == "":
        bundled = ", ".join(BUNDLED_LISTS)
        raise WordListError(f"no word list {os.fspath(source)!r}: no such file, and not bundled ({bundled})")
    return printable(path.name), read_file(path, MAX_BYTES)
