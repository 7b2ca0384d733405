"""Makes keys that arrive in one burst act as they would if typed slowly."""

import asyncio
import time
from collections import deque

from textual import events
from textual.app import App
from textual.widget import Widget

from tui.commands.table import press

_QUIET_TURNS = 2
_PATIENCE_SECONDS = 2.0
_QUIT_SECONDS = 0.3


class TypeAheadApp(App[None]):
    """Textual gives a key to what has focus on arrival, though the key before may yet open a dialog.

    Here input waits until every widget has dealt with what came before it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.typed_ahead: deque[events.Event] = deque()
        self._feeder: asyncio.Task[None] | None = None

    async def on_event(self, event: events.Event) -> None:
        if not self._must_wait(event):
            await self._handle(event)
            return
        if not self.typed_ahead:
            self._feeder = asyncio.create_task(self._feed())
        self.typed_ahead.append(event)
        if isinstance(event, events.Key) and event.key == "ctrl+q":
            self.set_timer(_QUIT_SECONDS, self.exit)  # however long the queue is

    async def _handle(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not self.screen_stack:
            return  # it was still on its way when the app closed its screens
        if isinstance(event, events.Key) and not event.is_forwarded and await press(self.screen, event.key):
            self.app_focus = True
            return
        await super().on_event(event)

    def _must_wait(self, event: events.Event) -> bool:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            return False
        return bool(self.typed_ahead) or (isinstance(event, events.Key | events.Paste) and self._busy())

    def _busy(self) -> bool:
        return bool(self.message_queue_size) or any(
            node.message_queue_size or not node.is_mounted
            for screen in self.screen_stack
            for node in screen.walk_children(Widget, with_self=True)
        )

    async def _feed(self) -> None:
        """Not one of the app's messages, since the app's own queue must move meanwhile."""
        if not isinstance(self.typed_ahead[0], events.MouseMove):
            quiet, deadline = 0, time.monotonic() + _PATIENCE_SECONDS
            while quiet < _QUIET_TURNS and self.is_running and time.monotonic() < deadline:
                await asyncio.sleep(0)
                quiet = 0 if self._busy() else quiet + 1
        self.call_later(self._deliver)

    async def _deliver(self) -> None:
        await self._handle(self.typed_ahead.popleft())
        if self.typed_ahead:
            self._feeder = asyncio.create_task(self._feed())
