from functools import partial

from textual import events

from engine.sokoban import OwnLevels, Solver, read_collection
from tests.engine.sokoban.samples import BROKEN, ENDLESS, TWO_PUSHES
from tests.tui.driving import until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.scene import Tile
from tui.sokoban.editor.editing import Editing


def app_on(board):
    return PuzzleApp([("test", read_collection(board))])


async def test_a_broken_level_is_mended_tested_and_saved():
    async with app_on(BROKEN).run_test() as pilot:
        mode = pilot.app.query_one(Editing)
        await pilot.press("e", "s")
        await until_shown(pilot, "2 boxes but 1 goal", "Mend this first")
        await pilot.press("right", "b", "t")
        await until_shown(pilot, "Playable", "Solved: 1 push, 2 moves")
        await pilot.press("p")
        assert (mode.canvas.tile((1, 1)), mode.canvas.tile((1, 2))) == (Tile.CORNER, Tile.PLAYER)
        await pilot.press("u")
        await pilot.press("s", "A", "enter")
        await until_shown(pilot, "1/1 A")
        assert [level.rows[1] for level in OwnLevels(mode.state.store).levels()] == ["#@ $.#"]
        await pilot.press("e")
        await until_shown(pilot, "Editing A")


async def test_the_mouse_draws_and_drawings_outlive_the_app(monkeypatch):
    async with app_on(TWO_PUSHES).run_test() as pilot:
        mode = pilot.app.query_one(Editing)
        canvas = mode.canvas

        def at(row, column):
            top, left = canvas.corner
            return 1 + 2 * canvas.scale * (column - left), 1 + canvas.scale * (row - top)

        await pilot.press("e")
        await until_shown(pilot, "Playable")
        await pilot.mouse_down(canvas, at(-1, -1))
        await pilot.hover(canvas, at(-1, 2))
        await pilot.mouse_up(canvas, at(-1, 2))
        await until(pilot, lambda: mode.draft.level.rows[:2] == ("####", " ######"))
        await pilot.press("u")
        assert mode.draft.level.height == 3
        await pilot.press("y")
        pilot.app.post_message(events.Paste(ENDLESS))
        await until_shown(pilot, "36 boxes")
        monkeypatch.setattr("engine.sokoban.Solver", partial(Solver, optimal="moves"))  # cannot finish
        await pilot.press("t", "t")
        await until_shown(pilot, "Stopped after")
        await pilot.press("g")
    async with app_on(TWO_PUSHES).run_test() as pilot:
        await pilot.press("e")
        await until_shown(pilot, "4x7, 1 box, not saved", "36 boxes, not saved")
        await pilot.press("enter")
        await until_shown(pilot, "36 boxes but 37 goals")
        await pilot.press("X", "down", "enter", "e", "enter")
        await until_shown(pilot, "of 4x7")
