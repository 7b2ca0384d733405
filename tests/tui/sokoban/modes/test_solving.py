from engine.sokoban import read_collection
from tests.engine.sokoban.samples import ENDLESS, LOST, ONE_PUSH
from tests.tui.driving import screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.board import Board
from tui.sokoban.board.scene import Tile
from tui.sokoban.modes.solving import Solving


def app_on(*boards):
    return PuzzleApp([("test", read_collection("\n".join(boards)))])


async def test_solving_replays_and_shows_where_boxes_went():
    async with app_on("#######\n#@ $ .#\n#######\n", ONE_PUSH).run_test() as pilot:
        board = pilot.app.query_one(Board)
        await pilot.press("s")
        await until_shown(pilot, "■ Solved", "move 3/3", "Where each box went", "(1,3) → goal A")
        assert board.scene.position.boxes == {(1, 5)}
        await pilot.press("comma", "plus", "b")
        await until_shown(pilot, "Paused", "move 2/3", "push 1/2", "15 moves/s")
        assert board.scene.tile((1, 4)) is Tile.CHOSEN_BOX
        await pilot.press("left_square_bracket", "greater_than_sign", "less_than_sign")
        await until_shown(pilot, "move 1/3")
        await pilot.press("space")
        await until_shown(pilot, "move 3/3")
        await pilot.press("escape")
        await until_shown(pilot, "s Solve", "Where each box went")
        assert board.scene.position == board.scene.level.start
        await pilot.press("n")
        await until_shown(pilot, "Which box goes where")
        await pilot.press("p")
        await until_shown(pilot, "Solved: 2 pushes, 3 moves")
        await pilot.press("m")
        await until_shown(pilot, "Which box goes where", "At least")


async def test_a_search_can_be_stopped_and_ends_with_its_level():
    async with app_on(ENDLESS, LOST).run_test(size=(120, 24)) as pilot:
        await pilot.press("f", "down", "enter")
        await until_shown(pilot, "Solving: fewest moves", "solving ", "position", "MB", "s Stop")
        await pilot.press("s")
        await until_shown(pilot, "Stopped after", "s Solve")
        await pilot.press("f", "down", "enter")
        runner = pilot.app.query_one(Solving).panel
        await until(pilot, lambda: runner.job)
        await pilot.press("n")
        await until_shown(pilot, "2/2", "s Solve")
        await until(pilot, lambda: "solving " not in screen_text(pilot.app))
        assert not runner.busy
        assert "Stopped" not in screen_text(pilot.app)
        await pilot.press("s")
        await until_shown(pilot, "Proven unsolvable")
