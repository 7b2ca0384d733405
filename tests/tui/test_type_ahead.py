import asyncio
import time

import pytest
from textual import events
from textual.widget import Widget

from tests.tui.driving import burst, key_event, until, until_shown
from tui.app import PuzzleApp
from tui.ruzzle.words import list_controller
from tui.sokoban.tab import SokobanTab
from tui.terminal import keyboard
from tui.widgets.prompt import Prompt


async def test_a_burst_goes_to_the_dialog_that_it_opens_and_then_back_to_the_grid():
    async with PuzzleApp().run_test() as pilot:
        await burst(pilot, *"g145", "enter", *"g13", "backspace", "enter", "down", "up", *"?next l", "enter")
        await until_shown(pilot, "2/155")
        await burst(pilot, "p")
        await until_shown(pilot, "1/155")
        assert pilot.app.query_one(SokobanTab).state.game.moves == "du"


async def test_a_burst_reaches_a_tab_that_is_not_yet_built():
    async with PuzzleApp().run_test() as pilot:
        await burst(pilot, "f3", *"perx", "backspace", *"slatgsineters")
        assert pilot.app.focused.value == "perslatgsineters"


async def test_a_click_on_a_widget_that_has_just_gone():
    async with PuzzleApp().run_test() as pilot:
        app = pilot.app
        await until_shown(pilot, "puzzletui", "1/155")
        name, layout = app.query_one("#name"), app.screen._compositor
        x, y = name.content_region.offset
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(app.screen, "_refresh_layout", lambda *_, **__: None)
            await name.remove()
            assert layout.get_widget_at(x, y)[0] is name
            await app.on_event(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
        await burst(pilot, "n")
        await until_shown(pilot, "2/155")


async def test_quitting_does_not_wait_for_a_long_queue():
    async with PuzzleApp().run_test() as pilot:
        for key in [*"n" * 5000, "ctrl+q"]:
            pilot.app.post_message(key_event(key))
        await until(pilot, lambda: pilot.app.return_code == 0)
        assert pilot.app.typed_ahead


async def test_a_key_that_arrives_after_the_screens_have_closed_is_dropped():
    app = PuzzleApp()
    async with app.run_test():
        pass
    key = events.Key("x", "x")
    key._set_forwarded()
    await app.on_event(key)
    assert not app.screen_stack


SET_THE_SIZE = ["ctrl+g", *"size", "enter", *"2x2", "enter", "escape"]


async def test_a_burst_is_whole_on_a_machine_so_busy_that_every_step_takes_seconds(monkeypatch):
    async with PuzzleApp().run_test(size=(130, 40)) as pilot:
        await burst(pilot, "f3")
        await until_shown(pilot, "list: english")
        monkeypatch.setattr(keyboard, "_PATIENCE_SECONDS", 0)
        await burst(pilot, *SET_THE_SIZE)
        await until_shown(pilot, "Type or paste 4 letters")


async def test_a_burst_waits_for_a_dialog_that_waits_for_the_word_list(monkeypatch):
    load = list_controller.load_lexicon
    monkeypatch.setattr(list_controller, "load_lexicon", lambda *a, **k: time.sleep(1) or load(*a, **k))
    monkeypatch.setattr(keyboard, "_PATIENCE_SECONDS", 30)
    async with PuzzleApp().run_test(size=(130, 40)) as pilot:
        await burst(pilot, "f3", *SET_THE_SIZE)
        await until_shown(pilot, "Type or paste 4 letters")


async def test_a_key_waits_for_a_handler_that_is_half_done():
    answers = []

    class Slow(Widget, can_focus=True):
        async def key_o(self):
            await asyncio.sleep(0.05)
            self.app.push_screen(Prompt("Name"), answers.append)

    class Host(keyboard.TypeAheadApp):
        def compose(self):
            yield Slow()

    async with Host().run_test() as pilot:
        await burst(pilot, *"oabc", "enter")
        assert answers == ["abc"]
