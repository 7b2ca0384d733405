from textual import events

from tests.tui.driving import burst, screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.scene import Tile
from tui.sokoban.editor.editing import Editing
from tui.sokoban.editor.palette import TOOLS, Palette


async def test_a_drawing_and_its_blocks_are_turned_moved_and_copied_and_its_twin_is_named():
    async with PuzzleApp([]).run_test() as pilot:
        mode = pilot.app.query_one(Editing)
        canvas = mode.canvas

        async def drag(start, end, *, button=1, ctrl=False):
            for kind, (row, column) in [
                (events.MouseDown, start),
                (events.MouseMove, end),
                (events.MouseUp, end),
            ]:
                (top, left), scale = canvas.corner, canvas.scale
                x, y = canvas.content_region.offset + (2 * scale * (column - left), scale * (row - top))  # noqa: RUF005
                pilot.app.post_message(kind(None, x, y, 0, 0, button, False, False, ctrl))
            await pilot.pause()

        await burst(pilot, "e", "=", ")")
        await until_shown(pilot, "Duplicates Microban 1.")
        assert mode.draft.level.rows == ("#######", "#  *  #", "#  @ .#", "##$ ###", " #  #", " ####")
        assert canvas.tile(canvas.cursor) is Tile.PLAYER
        assert canvas.locked == {canvas.cursor} != {(3, 2)}
        await burst(pilot, "u")
        assert canvas.locked == {canvas.cursor} == {(3, 2)}
        named = {command.keys: command.name.lower() for command in mode.commands()}
        assert [(key, named[key]) for key, _ in TOOLS] == list(TOOLS)
        first = mode.draft.level.rows
        assert first == mode.state.level.rows

        canvas.move_to((3, 1))
        await pilot.click(Palette, (25, 1))
        await burst(pilot, "right", "m", "up", "|")
        assert (canvas.tile((2, 2)), mode.draft.level.rows) == (Tile.BOX_HOME, first)
        await burst(pilot, "enter")
        assert mode.draft.level.rows[2:4] == ("#@*###", "#    #")
        await until(pilot, lambda: "Duplicates" not in screen_text(pilot.app))

        await drag((2, 1), (2, 2), ctrl=True)
        await until_shown(pilot, "Block 1x2")
        await drag((2, 1), (3, 2), button=3)
        await until(pilot, lambda: mode.draft.level.rows[2:4] == ("#@*###", "#  * #"))
        await drag((3, 2), (3, 3))
        await until(pilot, lambda: mode.draft.level.rows[3] == "#   *#")
        await burst(pilot, "c", "up", "escape", "v", "a", "x")
        assert mode.draft.level.rows == ()
        await burst(pilot, *"uuuu")
        assert mode.draft.level.rows == first
