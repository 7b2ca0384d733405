"""Spares Pilot tests the frames that nobody sees, which took half of their time.

Textual draws several frames for a key and, without a terminal, throws them away. Here a changed screen is
drawn when a test reads it, before input that finds the app at rest, and before the app closes. So a fault in
drawing any state that a user would stop at still fails the test.
"""

from contextlib import asynccontextmanager

from textual import events
from textual._compositor import Compositor

from tui.app import PuzzleApp


def draw_on_demand(monkeypatch):
    undrawn = set()
    render_strips, on_event, run_test = Compositor.render_strips, PuzzleApp.on_event, PuzzleApp.run_test

    def skip_frame(compositor, *_, **__):
        compositor._dirty_regions.clear()
        undrawn.add(compositor)

    def draw(compositor, *arguments):
        undrawn.discard(compositor)
        return render_strips(compositor, *arguments)

    def catch_up(app):
        if app.is_running and app.screen_stack and app.screen._compositor in undrawn:
            app.screen._compositor.render_strips()

    async def draw_before_input(app, event):
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if is_input and not app.typed_ahead and not app._busy():
            catch_up(app)
        await on_event(app, event)

    @asynccontextmanager
    async def draw_before_closing(app, **options):
        async with run_test(app, **options) as pilot:
            yield pilot
            catch_up(app)

    monkeypatch.setattr(Compositor, "render_update", skip_frame)
    monkeypatch.setattr(Compositor, "render_strips", draw)
    monkeypatch.setattr(PuzzleApp, "on_event", draw_before_input)
    monkeypatch.setattr(PuzzleApp, "run_test", draw_before_closing)
