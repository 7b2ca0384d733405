"""What the app as a whole remembers between runs, and the names under which the store keeps it."""

from collections.abc import Iterable
from enum import Enum
from typing import Any, TypeVar

from engine.store import Store

THEME = "theme"  # the theme's name
TAB = "tab"  # the one shown last: "sokoban" or "ruzzle"
_OFFERED = "sokoban.offered"  # how much was new in each source when it was last offered
_VIEW = "view.v1"  # each choice of view, by its name

Choice = TypeVar("Choice")


def note_offer(store: Store, source: str, new: int) -> bool:
    """Whether to offer an import of so many solutions and snapshots. No offer is made twice."""
    if not new or store.setting(_OFFERED, {}).get(source) == new:
        return False
    store.set_entry(_OFFERED, source, new)
    return True


def stored_choice(store: Store, name: str, default: Choice, among: Iterable[Choice] = ()) -> Choice:
    """A choice of view: a flag, a member of an enum, or one of `among`. Failing that, the default."""
    kind = type(default)
    choices: Iterable[Any] = among or (kind if issubclass(kind, Enum) else (False, True))
    saved = store.setting(_VIEW, dict[str, object]()).get(name)
    return next((choice for choice in choices if _plain(choice) == saved), default)


def keep_choice(store: Store, name: str, choice: object) -> None:
    store.set_entry(_VIEW, name, _plain(choice))


def _plain(choice: object) -> object:
    return choice.name if isinstance(choice, Enum) else choice
