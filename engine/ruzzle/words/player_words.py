"""The words that a player has allowed or blocked, kept in the store for each list."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum

from engine.ruzzle.errors import WordListError
from engine.ruzzle.words.catalog import BUNDLED_LISTS
from engine.ruzzle.words.editing import playable_tiles
from engine.ruzzle.words.installed import locate
from engine.ruzzle.words.lexicon import Lexicon
from engine.store import Store

_FORMAT = 1


class Ruling(StrEnum):
    ALLOWED = "allowed"
    BLOCKED = "blocked"


def stored_source(source: str) -> str:
    """A bundled list's name, or else the full path, so that the list is found again from any folder."""
    if source.lower() in BUNDLED_LISTS:
        return source.lower()
    return os.path.abspath(os.path.expanduser(locate(source)))  # noqa: PTH100, PTH111


def read_rulings(store: Store, source: str) -> dict[str, Ruling]:
    """By word, oldest first. A damaged entry is passed over."""
    saved: dict[str, object] = store.setting(_setting(source), {})
    return {word: Ruling(str(ruling)) for word, ruling in saved.items() if ruling in list(Ruling)}


def write_ruling(store: Store, source: str, word: str, ruling: Ruling | None) -> None:
    """None leaves the word to the list again."""
    store.set_entry(_setting(source), word, ruling)


def with_rulings(lexicon: Lexicon, rulings: Mapping[str, Ruling]) -> Lexicon:
    """The file or its language may have changed since, so what no longer fits it is passed over."""
    allowed = []
    for word, ruling in rulings.items():
        if ruling is Ruling.ALLOWED:
            with suppress(WordListError):
                allowed.append(playable_tiles(word, lexicon))
    with suppress(WordListError):
        return lexicon.edited(allowed, [word for word, ruling in rulings.items() if ruling is Ruling.BLOCKED])
    return lexicon


def _setting(source: str) -> str:
    # Quoted, since a path may hold bytes that SQLite would not take as text.
    return f"ruzzle.rulings.{_FORMAT}.{json.dumps(source)}"
