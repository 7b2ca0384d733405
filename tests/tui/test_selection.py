from tests.tui.driving import until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.legend import Legend


async def test_dragging_over_text_leaves_no_selection_to_copy():
    async with PuzzleApp().run_test() as pilot:
        await until_shown(pilot, "At least")
        await pilot.mouse_down(Legend, offset=(2, 0))
        await pilot.hover(Legend, offset=(12, 1))
        await pilot.mouse_up(Legend, offset=(12, 1))
        assert not pilot.app.screen.selections
