"""The keys of play, as other modes lend them."""

from collections.abc import Collection
from dataclasses import replace

from textual.binding import Binding

from tui.sokoban.modes.playing import Playing
from tui.sokoban.modes.pointing import Pointing


def keys_of_play(*, only: Collection[str] = (), but: Collection[str] = ()) -> list[Binding]:
    """Keys that go back to play, and do there what they always do."""
    keys = ((key.key.partition(",")[0], key) for key in (*Playing.KEYS, *Pointing.ENTRY_KEYS))
    return [
        replace(key, action=f"in_play({name!r})", show=False)
        for name, key in keys
        if (name in only or not only) and name not in but
    ]
