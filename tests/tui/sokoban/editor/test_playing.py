from engine.sokoban import Progress
from tests.tui.driving import burst, screen_text, until_shown
from tests.tui.sokoban.editor.test_editing import app_on
from tui.sokoban.board.scene import Tile
from tui.sokoban.editor.editing import Editing


async def test_the_drawing_is_played_and_comes_back_as_it_was():
    async with app_on("######\n#@$ .#\n#    #\n######").run_test() as pilot:
        mode = pilot.app.query_one(Editing)
        await burst(pilot, "e", "down", "w")
        drawn, cursor = mode.draft.level.rows, mode.canvas.cursor
        await burst(pilot, "e", "right", "u", "y", "b", "right")
        await until_shown(pilot, "Solved: 2 pushes, 2 moves")
        assert mode.canvas.tile((1, 4)) is Tile.BOX_HOME
        await burst(pilot, "e")
        await until_shown(pilot, "You solved it")
        assert (mode.draft.level.rows, mode.canvas.cursor) == (drawn, cursor)
        assert mode.canvas.tile((1, 2)) is Tile.BOX and not Progress(mode.state.store).best(mode.draft.level)
        await burst(pilot, "u", "up", "right", "b", "down", "left", "b", "t")  # a box in a corner
        assert mode.draft.level.rows[1:3] == ("#@  .#", "#$   #")
        await until_shown(pilot, "Proven unsolvable")
        assert screen_text(pilot.app).count("(2,1)") == 2  # the reason, and the cursor's place
