from engine.sokoban import Finder, read_collection
from tests.tui.driving import burst, screen_text, until_shown
from tests.tui.sokoban.board.test_mouse import drag
from tui.app import PuzzleApp
from tui.sokoban.editor.editing import Editing
from tui.sokoban.modes.reversing import Reversing

HALL = "########\n#      #\n#@$   .#\n########\n\nSnapshot\n[rrrr]L\n"


async def test_a_reverse_game_is_resumed_kept_met_and_finished_and_the_editor_pulls_a_start():
    async with PuzzleApp([("test", read_collection(HALL))]).run_test() as pilot:
        mode = pilot.app.query_one(Reversing)
        state = mode.state
        await burst(pilot, "V", "enter", "H", "right", "space", "left", "right", "space")
        await burst(pilot, ")", "up", "escape")  # turned right, up is the level's left
        assert (mode.game.pulls_made, state.progress.best(state.level)) == (2, [])
        await burst(pilot, "O", "right", "right")
        assert {(best.finder, best.pushes) for best in state.progress.best(state.level)} == {
            (Finder.PLAYER, 4)
        }
        await burst(pilot, "r", "up", "P")
        await until_shown(pilot, "2 pulls, 6 moves", "1 box to go")
        scene = mode.board.scene
        assert scene.letters == {(2, 4): "A", (2, 6): "A"}
        assert [scene.describe(square) for square in ((2, 6), (2, 2))] == ["(2,6) goal A", "(2,2) target"]
        await burst(pilot, "r")
        await drag(pilot, (2, 6), (2, 2))
        await until_shown(pilot, "Solved backwards: 4 pushes, 4 moves")
        assert (state.progress.best(state.level)[0].solution, state.game.moves) == ("RRRR", "u")

        await burst(pilot, "e", "P", "b", "left", "left", "enter", "enter")
        editing = pilot.app.query_one(Editing)
        assert editing.draft.level.rows[2] == "#  @$ .#"
        assert "Your pulls solve it" in screen_text(pilot.app)
        await burst(pilot, "u")
        assert (editing.draft.level.rows, editing.draft.level.snapshots) == (state.level.rows, ())
