"""Drives the app as a user does, by keys and visible text, so that these tests outlast any reorganisation."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from tests.tui.driving import key_event, screen_text
from tui.app import PuzzleApp

PATIENCE_SECONDS = 30


class User:
    def __init__(self, app):
        self.app = app

    def sees(self, pattern):
        """A regular expression, in which any run of spaces on the screen is one space."""
        return bool(re.search(pattern, re.sub(" +", " ", screen_text(self.app))))

    async def wait(self, condition, what):
        """Pilot's own pauses wait for an idle process, which takes a second whenever a search runs."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        await asyncio.sleep(0.005)
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{screen_text(self.app)}"
            await asyncio.sleep(0.02)

    async def press(self, keys, *patterns):
        """Then wait to see each pattern. Spaces part the keys, and `'abc'` types those letters."""
        app = self.app
        for word in keys.split():
            for key in word[1:-1] if word[0] == "'" else [word]:
                app.post_message(key_event(" " if key == "space" else key))
        await self.wait(lambda: not app.is_running or not (app.message_queue_size or app.typed_ahead), keys)
        await self.wait(lambda: all(map(self.sees, patterns)), patterns)


@asynccontextmanager
async def open_app():
    async with PuzzleApp().run_test(size=(130, 40), notifications=True) as pilot:
        yield User(pilot.app)
