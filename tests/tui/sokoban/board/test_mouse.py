import pytest
from textual import events
from textual.geometry import Offset

from engine.sokoban import read_collection
from tests.tui.driving import until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.board import Board
from tui.sokoban.tab import SokobanTab

ROOM = "#######\n#     #\n#@$ . #\n#     #\n#######\n"
LARGE = "\n".join(["#" * 90, "#@$ ." + " " * 84 + "#", *["#" + " " * 88 + "#"] * 60, "#" * 90])
UP, DOWN = events.MouseScrollUp, events.MouseScrollDown


def app_on(board):
    return PuzzleApp([("test", read_collection(board))])


def game_of(pilot):
    return pilot.app.query_one(SokobanTab).state.game


async def mouse(pilot, kind, square, *, shift=False, ctrl=False):
    await pilot.pause()
    board = pilot.app.query_one(Board)
    cells = (Offset(x, y) for y in range(board.size.height) for x in range(board.size.width))
    x, y = board.content_region.offset + next(cell for cell in cells if board.square_at(cell) == square)
    await send(pilot, kind, x, y, shift=shift, ctrl=ctrl)


async def send(pilot, kind, x, y, *, shift=False, ctrl=False):
    """Through the app, as a terminal's events come."""
    pilot.app.post_message(kind(None, x, y, 0, 0, 1, shift, False, ctrl))
    await pilot.pause()


async def drag(pilot, start, *squares):
    await mouse(pilot, events.MouseDown, start)
    for square in squares:
        await mouse(pilot, events.MouseMove, square)
    await mouse(pilot, events.MouseUp, squares[-1])


async def test_a_dragged_box_is_sent_and_a_dragged_player_walks():
    async with app_on(ROOM).run_test() as pilot:
        game = game_of(pilot)
        await drag(pilot, (2, 1), (1, 1))
        await until(pilot, lambda: game.moves == "u")
        await mouse(pilot, events.MouseDown, (2, 2))
        await mouse(pilot, events.MouseMove, (2, 3))
        await until_shown(pilot, "Send the box at (2,2)")
        await mouse(pilot, events.MouseUp, (2, 4))
        await until(pilot, lambda: game.moves == "udRR")


@pytest.mark.parametrize("path", [[(2, 2), (2, 3), (2, 2)], [(2, 2), (0, 2)], [(1, 1), (1, 4)]])
async def test_a_drag_that_ends_nowhere_changes_nothing(path):
    async with app_on(ROOM).run_test() as pilot:
        await drag(pilot, *path)
        await until_shown(pilot, "1 box to go")
        assert not game_of(pilot).moves
        assert not pilot.app.mouse_captured


async def test_the_wheel_undoes_redoes_and_steps():
    async with app_on(ROOM).run_test() as pilot:
        game = game_of(pilot)
        await pilot.press(*"jlk")
        for turn, moves in [(UP, "dr"), (UP, "d"), (DOWN, "dr"), (DOWN, "drU"), (DOWN, "drU")]:
            await mouse(pilot, turn, (0, 0))
            await until(pilot, lambda moves=moves: game.moves == moves)
        await pilot.press("w")
        await until_shown(pilot, "Push 1 of 1 lost it")
        await mouse(pilot, UP, (0, 0))
        await until_shown(pilot, "move 1/3")
        assert game.moves == "drU"
        await pilot.press("enter")
        assert game.moves == "d"
        await pilot.press("r", "s")
        await until_shown(pilot, "move 2/2")
        await mouse(pilot, UP, (0, 0))
        await until_shown(pilot, "move 1/2", "Paused")


async def test_a_large_level_scrolls_by_a_drag_or_a_modified_wheel():
    async with app_on(LARGE).run_test() as pilot:
        board = pilot.app.query_one(Board)
        await pilot.press("right")
        for kind, x, y in [(events.MouseDown, 30, 12), (events.MouseMove, 24, 8), (events.MouseUp, 24, 8)]:
            await send(pilot, kind, x, y)
        assert board.scroll_offset == (6, 4)
        await mouse(pilot, DOWN, (10, 10), ctrl=True)
        await mouse(pilot, DOWN, (10, 10), shift=True)
        assert board.scroll_offset == (10, 6)
        assert game_of(pilot).moves == "R"
