from engine.sokoban import Finder, Level, Shortener, Solver, SolveResult, Status
from tests.engine.sokoban.samples import ROOM
from tests.tui.driving import screen_text, until_shown
from tests.tui.sokoban.modes.test_coaching import app_on, kept, play

WIDE = (160, 50)


async def test_shortening_for_moves_starts_from_all_of_mine_and_a_twin_s(monkeypatch):
    seen = []

    def watched(level, moves, *, metric, others):
        seen.append((moves, others, metric))
        return Shortener(level, moves, metric=metric, others=others)

    monkeypatch.setattr("engine.sokoban.Shortener", watched)
    async with app_on(ROOM).run_test(size=WIDE) as pilot:
        _, state = play(pilot, "udRudRR")
        state.progress.record(
            Level(tuple(row[::-1] for row in ROOM.split("\n")[:-1])), "udLLL", Finder.PLAYER
        )
        await pilot.press("Z")
        await until_shown(pilot, "Shorten for moves", "All 2 of mine", "This game", "My best")
        await pilot.press("enter")
        await until_shown(pilot, "Before  3 pushes, 5 moves", "After   3 pushes, 3 moves")
        assert seen == [("udRRR", ["udRudRR"], "moves")]
        await pilot.press("escape", "z", *"solver", "enter")
        await until_shown(pilot, "Nothing shorter was found.")


async def test_a_proof_says_when_my_solution_is_optimal():
    async with app_on(ROOM).run_test(size=WIDE) as pilot:
        _, state = play(pilot, "udRRR")
        await pilot.press("f", "down", "enter")
        await until_shown(pilot, "(fewest moves")
        assert "Your solution" not in screen_text(pilot.app)
        await pilot.press("escape", "f", "enter")
        await until_shown(pilot, "Your solution is proven optimal")
        mine = [best for best in state.progress.best(state.level) if best.finder is Finder.PLAYER]
        assert [(best.metric, best.proven) for best in mine] == [("pushes", True), ("moves", False)]


async def test_an_unproven_search_starts_from_mine_and_keeps_its_best(monkeypatch):
    known = []

    def unproven(self):
        known.append(self._known)
        return SolveResult(status=Status.MEMORY, best_solution="udRRR", lower_bound=3)

    monkeypatch.setattr(Solver, "_work", unproven)
    async with app_on(ROOM).run_test(size=WIDE) as pilot:
        tab, state = play(pilot, "udRudRR")
        await until_shown(pilot, "f: prove the fewest")
        known.clear()  # of the brief proofs that follow a win
        await pilot.press("f", "down", "enter")
        await until_shown(pilot, "Out of memory")
        assert "between 3 and 5 moves" in str(tab.view.assignment.query_one("#notice").content)
        assert (known, kept(state)) == (["udRudRR"], {(Finder.PLAYER, "udRudRR"), (Finder.SOLVER, "udRRR")})
        await pilot.press("s")
        await until_shown(pilot, "move 5/5")
