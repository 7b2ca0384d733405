"""Helpers for tests that drive the app with Pilot."""

import time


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
