"""Helpers for tests that drive the app with Pilot."""

import time

from textual import events
from textual.keys import _character_to_key


def screen_text(app):
    """What the user sees, one line of the terminal to a line."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def until(pilot, condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"never happened; the screen shows:\n{screen_text(pilot.app)}"
        await pilot.pause(0.02)


async def until_shown(pilot, *texts):
    await until(pilot, lambda: all(text in screen_text(pilot.app) for text in texts))


def key_event(key):
    """`key` is a character or a key's name."""
    return events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)


async def burst(pilot, *keys):
    """All at once, as over a slow link. Pilot's own `press` waits after each key."""
    app = pilot.app
    for key in keys:
        app.post_message(key_event(key))
    await until(pilot, lambda: not app.is_running or not (app.message_queue_size or app.typed_ahead))
    await pilot.pause()
