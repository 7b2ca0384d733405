"""A screen that opens sooner."""

from typing import TypeVar

from textual import events
from textual.screen import Screen

Result = TypeVar("Result")


class FirstScreen(Screen[Result]):
    """One that the app may start on.

    Textual styles each widget as it mounts, and all of them again when their screen is first shown.
    """

    _was_shown = False

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles &= self._was_shown
        self._was_shown = True
