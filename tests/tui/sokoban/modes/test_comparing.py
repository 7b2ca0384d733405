from engine.sokoban import Finder, Solver, SolveResult, Status
from tests.engine.sokoban.samples import ROOM
from tests.tui.driving import until_shown
from tests.tui.sokoban.modes.test_coaching import app_on, kept, play
from tui.sokoban.board.scene import Tile

WIDE = (160, 50)


async def test_after_shortening_the_place_comes_first_and_then_both_routes():
    async with app_on(ROOM).run_test(size=WIDE) as pilot:
        tab, state = play(pilot, "udRulddruRR")
        await pilot.press("Z")
        await until_shown(pilot, "w shows where")
        await pilot.press("w")
        await until_shown(pilot, "Here you take 2 moves, and none", "1 of 2", "saves 8 moves")
        await pilot.press("right")
        await until_shown(pilot, "Here you take 6 moves", "from move 4", "►         4      -6")
        board = tab.view.board
        assert (board.scene.position.player, board.scene.lights) == ((2, 2), {})
        await pilot.press("space")
        assert board.scene.tile((1, 2)) is Tile.WASTE_LEFT
        await pilot.press(".")
        assert board.scene.position.player == (1, 2)
        await pilot.press("enter")
        assert (state.game.moves, state.game.hinted, state.game.helped) == ("udR", True, False)


async def test_a_file_s_solution_is_compared_with_and_started_from_and_stays_the_file_s(monkeypatch):
    known = []

    def unproven(self):
        known.append(self._known)
        return SolveResult(status=Status.MEMORY, best_solution=self._known, lower_bound=2)

    monkeypatch.setattr(Solver, "_work", unproven)
    async with app_on(ROOM + "Solution: RRR\n").run_test(size=WIDE) as pilot:
        _, state = play(pilot, "udRRR")
        await pilot.press("w")
        await until_shown(pilot, "Here you take 2 moves")
        await pilot.press("escape", "f", "down", "enter")
        await until_shown(pilot, "Out of memory")
        assert "RRR" in known and kept(state) == {(Finder.PLAYER, "udRRR")}
        await pilot.press("Z")
        await until_shown(pilot, "Mine and the file's")
