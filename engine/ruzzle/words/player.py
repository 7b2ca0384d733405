"""What a player has set, kept in the store: words allowed or blocked for a list, and a language's values."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum

from engine.ruzzle.errors import RulesError, WordListError
from engine.ruzzle.rules import Rules
from engine.ruzzle.words.catalog import BUNDLED_LISTS
from engine.ruzzle.words.installed import locate
from engine.ruzzle.words.lexicon import Lexicon, playable_tiles
from engine.store import Store

_FORMAT = 1

_VALUES_SETTING = "ruzzle.values.v1.{}"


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


def saved_values(store: Store, language: str) -> dict[str, int]:
    """Damaged ones are passed over."""
    values: dict[str, int] = store.setting(_VALUES_SETTING.format(language), {})
    if any(type(value) is not int for value in values.values()):
        return {}
    try:
        return dict(Rules(language=language, values=values).values)
    except RulesError:
        return {}


def save_values(store: Store, language: str, values: Mapping[str, int]) -> None:
    """They replace those saved before."""
    store.set_setting(_VALUES_SETTING.format(language), dict(values))
