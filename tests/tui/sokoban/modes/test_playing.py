from engine.sokoban import Analyzer, Model, read_collection, verify
from tests.tui.driving import screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.board import Board
from tui.sokoban.board.scene import Tile
from tui.sokoban.panels.live_analysis import LiveAnalysis
from tui.sokoban.tab import SokobanTab

ROOM = "#######\n#     #\n#@$ . #\n#     #\n#######\n"
STARTS_SOLVED = "#######\n#     #\n#@*   #\n#     #\n#######\n"
LARGE = "\n".join(["#" * 90, "#@$ ." + " " * 84 + "#", *["#  $." + " " * 84 + "#"] * 40, "#" * 90])


def app_on(*boards):
    return PuzzleApp([("test", read_collection("\n".join(boards)))])


def state_of(pilot):
    return pilot.app.query_one(SokobanTab).state


async def click(pilot, square):
    board = pilot.app.query_one(Board)
    cells = ((x, y) for y in range(board.size.height) for x in range(board.size.width))
    await pilot.click(
        Board, next(at for at in cells if board.square_at(board.size.region.offset + at) == square)
    )


async def test_a_game_is_played_undone_and_won():
    async with app_on(ROOM, STARTS_SOLVED).run_test() as pilot:
        game = state_of(pilot).game
        await pilot.press("k", "down", "l")
        assert "At least 1 push to go." in screen_text(pilot.app)
        for key, moves in zip("UuYry", ["ud", "u", "udR", "", "u"], strict=True):
            await pilot.press(key)
            assert game.moves == moves
        await pilot.press("Y", "right", "right")
        await until_shown(pilot, "★ Solved: 2 pushes, 4 moves", "4 moves: the fewest is 2")
        await pilot.press("r", "l", "l")
        await until_shown(pilot, "★ A new best: 2 pushes, 2 moves")
        await pilot.press("enter")
        await until_shown(pilot, "2/2", "Push a box")
        assert "★" not in screen_text(pilot.app)


async def test_losing_pushes_are_flagged_or_refused_and_settings_are_kept():
    async with app_on(ROOM).run_test() as pilot:
        state = state_of(pilot)
        await pilot.press(*"jlk")
        await until_shown(pilot, "Deadlock. The box at (1,2)", "Lost. U undoes")
        assert pilot.app.query_one(Board).scene.tile((1, 2)) is Tile.FROZEN
        await pilot.press(*"uxk")
        await until_shown(pilot, "Refused. The box at (1,2)")
        assert (state.game.moves, state.game.history) == ("dr", "drU")
        await pilot.press(*"cbk", "enter")
        await until_shown(pilot, "Send the box", "Refused.")
        await pilot.press(*"ccm3")
        assert state.game.moves == "dr"
    async with app_on(ROOM).run_test() as pilot:
        state = state_of(pilot)
        assert (state.settings.refusing, state.settings.model, state.settings.techniques.ac3) == (
            True,
            Model.STATIC,
            False,
        )


async def test_the_cursor_and_the_mouse_walk_and_send():
    async with app_on(ROOM).run_test() as pilot:
        state = state_of(pilot)
        await pilot.press("c", "k", "enter", "tab", "down", "left")
        assert state.game.moves == "u"
        assert pilot.app.query_one(Board).has_focus
        await click(pilot, (3, 5))
        await until(pilot, lambda: state.position.player == (3, 5))
        await click(pilot, (2, 2))
        await until_shown(pilot, "Send the box at (2,2)")
        tiles = [pilot.app.query_one(Board).scene.tile(square) for square in [(2, 3), (2, 4), (1, 1)]]
        assert tiles == [Tile.REACH, Tile.REACH_GOAL, Tile.REACH_DEAD]
        await click(pilot, (2, 4))
        await until_shown(pilot, "★ Solved: 2 pushes")


async def test_the_ordered_models_moves_follow_a_walk():
    async with app_on(ROOM).run_test() as pilot:
        state = state_of(pilot)
        await pilot.press(*"mm")
        await until_shown(pilot, "Solved in this order")
        await pilot.press(*"kl")
        assert verify(state.level, state.analysis.moves, position=state.position).valid


async def test_a_long_analysis_outlasts_moves_and_can_be_stopped(monkeypatch):
    work = Analyzer._work
    monkeypatch.setattr(Analyzer, "_work", lambda job: job.pause() or work(job))
    async with app_on(LARGE).run_test() as pilot:
        live, board = pilot.app.query_one(LiveAnalysis), pilot.app.query_one(Board)
        await until(pilot, lambda: live.job)
        job = live.job
        await pilot.press(*"ljJL")
        assert live.job is job
        assert min(board.scroll_offset) > 0
        await pilot.press("escape", "u")
        await until_shown(pilot, "stopped; esc", "☻▸[]◇A")
        assert not live.busy
        monkeypatch.undo()
        await pilot.press("escape")
        await until_shown(pilot, "At least 41", "A (")
