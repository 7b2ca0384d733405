from engine.sokoban import read_collection
from tests.tui.driving import until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.scene import Tile
from tui.sokoban.editor.editing import Editing

ROWS = ("########", "#@$ . *#", "#   ####", "########")


async def test_what_can_go_is_marked_then_removed_in_one_step():
    async with PuzzleApp([("test", read_collection("\n".join(ROWS)))]).run_test() as pilot:
        mode = pilot.app.query_one(Editing)
        await pilot.press("e", "z")
        await until_shown(pilot, "removes")
        marks = [mode.canvas.tile(square) for square in [(3, 0), (1, 6), (2, 1), (1, 3)]]
        assert marks == [Tile.SPARE_WALL, Tile.SPARE_BOX, Tile.SPARE_FLOOR, Tile.FLOOR]
        assert mode.draft.level.rows == ROWS
        await pilot.press("z")
        assert mode.draft.level.rows == ("######", "#@$ .#", "######")
        await pilot.press("u", "z")
        await until_shown(pilot, "removes")
        assert mode.draft.level.rows == ROWS
        await pilot.press("g")
        assert mode.canvas.tile((3, 0)) is Tile.WALL  # the proof was of another board
