"""Puts keys right before the app sees them: those that stand for others, and those that arrive in a burst."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field

from textual import events
from textual.app import App
from textual.widget import Widget

from tui.commands.keys import key_names
from tui.commands.table import press

_QUIET_TURNS = 2
_PATIENCE_SECONDS = 2.0
_PATIENCE_TURNS = 200
_QUIT_SECONDS = 0.3

# The kitty keyboard protocol gives these names of their own.
_KEYPAD = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "decimal": ".",
    "separator": ",",
    "equal": "=",
}
_CONTROL_KEYS = ("left_control", "right_control")  # that protocol reports each press of ctrl itself too
REPEAT_SECONDS = 3.0


class KeyAliases:
    """The keypad's signs, and ctrl+c twice."""

    def __init__(self) -> None:
        self._interrupted_at: float | None = None

    def resolve(self, event: events.Key) -> events.Key:
        if event.key == "ctrl+c":
            before, self._interrupted_at = self._interrupted_at, event.time
            if before is not None and event.time - before < REPEAT_SECONDS:
                return events.Key("ctrl+q", None)
        elif event.key not in _CONTROL_KEYS:
            self._interrupted_at = None
        if event.key in _KEYPAD:
            sign = event.character or _KEYPAD[event.key]  # the decimal key types a comma in some layouts
            return events.Key(key_names(sign)[0], sign)
        return event


@dataclass
class _Patience:
    """Bounds the wait for a widget that is never idle.

    It counts turns of the event loop too, since on a busy machine the seconds pass with no work done.
    """

    since: float = field(default_factory=time.monotonic)
    turns: int = 0

    @property
    def spent(self) -> bool:
        return self.turns > _PATIENCE_TURNS and time.monotonic() - self.since > _PATIENCE_SECONDS


def _idle(widget: Widget) -> bool:
    """An empty queue is not enough, for a handler may be half done.

    Textual has no public test for that, so pyproject.toml admits only the versions that have been tried.
    """
    if getattr(widget, "holds_input", False):
        return False
    waits_for_message = bool(widget._message_queue.ready_event._waiters)
    return widget.is_mounted and waits_for_message and not widget.message_queue_size


class TypeAheadApp(App[None]):
    """Textual gives a key to what has focus on arrival, though the key before may yet open a dialog.

    Here input waits until every widget has dealt with what came before it. A widget that has put off a
    command, which may yet open a dialog, says so with a true `holds_input`.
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
            self._feed_next(_Patience())
        self.typed_ahead.append(event)
        if isinstance(event, events.Key) and event.key == "ctrl+q":
            self.set_timer(_QUIT_SECONDS, self.exit)  # however long the queue is

    async def _handle(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not self.screen_stack:
            return  # it was still on its way when the app closed its screens
        if isinstance(event, events.Key) and not event.is_forwarded:
            self.app_focus = True
            if await press(self.screen, event.key):
                return
        await super().on_event(event)

    def _must_wait(self, event: events.Event) -> bool:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            return False
        return bool(self.typed_ahead) or (isinstance(event, events.Key | events.Paste) and self._busy())

    def _busy(self) -> bool:
        return bool(self.message_queue_size or self._pending_message) or not all(
            _idle(widget)
            for screen in self.screen_stack
            for widget in screen.walk_children(Widget, with_self=True)
        )

    def _held_up(self, patience: _Patience) -> bool:
        return not isinstance(self.typed_ahead[0], events.MouseMove) and not patience.spent and self._busy()

    def _feed_next(self, patience: _Patience) -> None:
        self._feeder = asyncio.create_task(self._feed(patience))

    async def _feed(self, patience: _Patience) -> None:
        """Not one of the app's messages, since the app's own queue must move meanwhile."""
        quiet = 0
        while quiet < _QUIET_TURNS and self.is_running:
            await asyncio.sleep(0)
            patience.turns += 1
            quiet = 0 if self._held_up(patience) else quiet + 1
        self.call_later(self._deliver, patience)

    async def _deliver(self, patience: _Patience) -> None:
        # The app itself may have been in a handler meanwhile, such as one that opens a second dialog.
        if not self._held_up(patience):
            await self._handle(self.typed_ahead.popleft())
            patience = _Patience()
        if self.typed_ahead:
            self._feed_next(patience)
