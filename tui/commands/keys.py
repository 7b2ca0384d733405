"""Keys by their three names: as typed, as Textual calls them, and as shown."""

from functools import cache
from string import punctuation

from textual.binding import Binding
from textual.keys import format_key

_SPELLED_OUT = ("enter", "backspace", "delete")  # clearer than their signs


@cache
def key_names(keys: str) -> tuple[str, ...]:
    """Textual's names for keys that are parted by spaces."""
    bindings = Binding.make_bindings(("comma" if key == "," else key, "") for key in keys.split())
    return tuple(binding.key for binding in bindings)


_SIGNS = {"space": " ", **{key_names(sign)[0]: sign for sign in punctuation}}


def character(key: str) -> str | None:
    """What the key types, if anything."""
    return key if len(key) == 1 else _SIGNS.get(key)


def key_label(key: str, *, short: bool = False) -> str:
    *modifiers, name = key.split("+")
    if name[1:].isdigit():
        name = name.upper()
    elif name not in (*_SPELLED_OUT, "space"):
        name = character(name) or format_key(name)
    label = "+".join([*modifiers, name])
    return label.replace("ctrl+", "^") if short else label
