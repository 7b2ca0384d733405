from tests.tui.driving import burst, key_event, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.tab import SokobanTab


async def test_a_burst_goes_to_the_dialog_that_it_opens_and_then_back_to_the_grid():
    async with PuzzleApp().run_test() as pilot:
        await burst(pilot, *"g145", "enter", *"g13", "backspace", "enter", "down", "up", *"?next l", "enter")
        await until_shown(pilot, "2/155")
        await burst(pilot, "p")
        await until_shown(pilot, "1/155")
        assert pilot.app.query_one(SokobanTab).desk.game.moves == "du"


async def test_a_burst_reaches_a_tab_that_is_not_yet_built():
    async with PuzzleApp().run_test() as pilot:
        await burst(pilot, "f3", *"perx", "backspace", *"slatgsineters")
        assert pilot.app.focused.value == "perslatgsineters"


async def test_quitting_does_not_wait_for_a_long_queue():
    async with PuzzleApp().run_test() as pilot:
        for key in [*"n" * 5000, "ctrl+q"]:
            pilot.app.post_message(key_event(key))
        await until(pilot, lambda: pilot.app.return_code == 0)
        assert pilot.app.typed_ahead
