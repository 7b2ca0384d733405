import pytest

from engine.sokoban import load_collection, read_collection
from tests.tui.driving import screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.board import Board
from tui.sokoban.board.scene import Tile


def app_on(name):
    return PuzzleApp([(name, load_collection(name))])


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_browsing_by_keyboard(size):
    async with PuzzleApp().run_test(size=size) as pilot:
        await until_shown(pilot, "1/155 Microban 1", "David W. Skinner", "Box A ")
        await pilot.press("n", "n", "p")
        await until_shown(pilot, "2/155")
        await pilot.press("g", "1", "5", "enter")
        await until_shown(pilot, "15/155")
        await pilot.press("slash", *"duh", "enter")
        await until_shown(pilot, "44/155")
        await pilot.press("o", *"artic", "enter")
        await until_shown(pilot, "5 boxes", "3 goals", "no player", "dead")


async def test_a_selected_row_lights_its_route_and_marks_can_be_hidden():
    async with app_on("deadlocks").run_test() as pilot:
        await until_shown(pilot, "Deadlock.")
        await pilot.press("n", "tab", "down")
        board = pilot.app.query_one(Board)
        await until(pilot, lambda: board.scene.lights)
        tiles = [board.scene.tile(square) for square in [(2, 2), (3, 4), (1, 1)]]
        assert tiles == [Tile.CHOSEN_BOX, Tile.CHOSEN_GOAL, Tile.CORNER]
        await pilot.press("d")
        assert board.scene.tile((1, 1)) is Tile.FLOOR


async def test_the_legend_follows_the_size_of_the_tiles():
    async with PuzzleApp().run_test(size=(120, 36)) as pilot:
        await until_shown(pilot, "██  you")
        await pilot.press("g", *"154", "enter")
        await until_shown(pilot, "☻▾ you")


async def test_models_and_techniques():
    async with PuzzleApp().run_test() as pilot:
        await pilot.press("n", "m")
        await until_shown(pilot, "static model", "proves")
        assert "Deadlock" not in screen_text(pilot.app)
        await pilot.press("m", "m", "1", "3", "5")
        await until_shown(pilot, "Which box goes where", "All-diff is off")


async def test_help_follows_focus_and_a_bad_path_is_explained():
    async with PuzzleApp().run_test(notifications=True) as pilot:
        await pilot.press("tab", "f1")
        await until_shown(pilot, "Each box needs a goal")
        await pilot.press("escape", "o", *"/no/x", "enter")
        await until_shown(pilot, "/no/x: no such file", "1/155")


async def test_a_large_level_scrolls_and_its_title_stays_text():
    rows = ["#" * 90, *["#" + " " * 88 + "#"] * 60, "#" + " " * 85 + ".$@#", "#" * 90]
    collection = read_collection("\n".join(["; [/] [b]ig\x1b[0m", *rows]))
    async with PuzzleApp([("big", collection)]).run_test() as pilot:
        await until_shown(pilot, "[/] [b]ig␛[0m", "◇A[A☻▾", "At least 1")
