"""Helpers for tests that drive the Ruzzle tab."""

from tests.tui.driving import key_event, until
from tui.ruzzle.tab import RuzzleTab


def press(app, *keys):
    """Pilot's own `press` waits for the process to idle, which a search never lets it."""
    for key in keys:
        app.post_message(key_event(key))


async def ready(pilot):
    """The tab, once it has read its list and the focus has left the entry."""
    await until(pilot, lambda: any(tab.state.setup for tab in pilot.app.query(RuzzleTab)))
    await until(pilot, lambda: pilot.app.focused)
    press(pilot.app, "escape")
    await until(pilot, lambda: pilot.app.focused.id == "words")
    return pilot.app.query_one(RuzzleTab)
