from unittest.mock import Mock

import pytest

from engine.sokoban import Finder, Push, Review, Reviewer, Solver, SolveResult, Status, read_collection
from tests.engine.sokoban.samples import ENDLESS, LOST, ROOM
from tests.tui.driving import until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.scene import Tile
from tui.sokoban.modes.playing import Playing
from tui.sokoban.tab import SokobanTab


def app_on(text):
    return PuzzleApp([("test", read_collection(text))])


def play(pilot, moves):
    tab = pilot.app.query_one(SokobanTab)
    tab.state.game.play(moves)
    tab.game_changed()
    tab.resume_play()
    return tab, tab.state


def kept(state):
    return {(best.finder, best.solution) for best in state.progress.best(state.level)}


async def test_hints_stay_while_walking_and_lead_to_a_win():
    async with app_on(ROOM).run_test() as pilot:
        tab, state = play(pilot, "R")
        await pilot.press("i")
        await until_shown(pilot, "Push the box at (2,3) right.", "in 2 pushes")
        assert pilot.app.query_one(SokobanTab).view.board.scene.tile((2, 4)) is Tile.RIGHT
        await pilot.press("up")
        assert state.game.moves == "Ru"
        await pilot.press("j", "k")
        await pilot.press("enter")
        assert not tab.mode.panel.busy
        await until_shown(pilot, "Push the box at (2,4) right.")
        await pilot.press("i")
        assert kept(state) == {(Finder.PLAYER, "RududRR")}


async def test_a_lost_game_leads_from_the_hint_back_to_the_losing_push():
    async with app_on(ROOM).run_test() as pilot:
        _, state = play(pilot, "RdrUluR")
        await pilot.press("i")
        await until_shown(pilot, "cannot be won", "Press w")
        await pilot.press("w")
        await until_shown(pilot, "Push 2 of 3 lost it.", "the box at (2,3) up")
        assert pilot.app.query_one(SokobanTab).view.board.scene.tile((2, 3)) is Tile.CHOSEN_BOX
        assert state.game.moves == "RdrUluR"
        await pilot.press("enter")
        assert (state.game.moves, state.game.history) == ("Rdr", "RdrUluR")
        await pilot.press("w")
        await until_shown(pilot, "you can still win")


async def test_a_hint_that_is_stopped_says_undecided(monkeypatch):
    def search_until_stopped(solver):
        solver.pause()
        solver._checkpoint()
        return SolveResult(status=Status.STOPPED)

    monkeypatch.setattr(Solver, "_work", search_until_stopped)
    async with app_on(ROOM).run_test() as pilot:
        await pilot.press("i", "escape")
        await until_shown(pilot, "Undecided.", "You stopped the search")


async def test_an_unproven_hint_is_marked_followed_and_never_learnt(monkeypatch):
    monkeypatch.setattr(Solver, "_work", lambda _: SolveResult(status=Status.STOPPED))
    monkeypatch.setattr(Solver, "unproven_line", Mock(side_effect=["RR", None]))
    async with app_on(ROOM).run_test() as pilot:
        _, state = play(pilot, "")
        await pilot.press("i")
        await until_shown(pilot, "Unproven", "may lose", "2 pushes")
        assert state.hints().at(state.position) is None
        await pilot.press("up", "enter")
        await until_shown(pilot, "Unproven", "1 push")
        await pilot.press("i")
        await until_shown(pilot, "Undecided.")
        assert (state.game.moves, state.game.hinted) == ("udRR", True)


async def test_a_finish_shortens_what_a_hint_found(monkeypatch):
    long_way = SolveResult(status=Status.SOLVED, solution="RurrdLulldRRR")
    monkeypatch.setattr(Solver, "_work", lambda _: long_way)
    async with app_on(ROOM).run_test() as pilot:
        _, state = play(pilot, "ud")
        await pilot.press("i")
        await until_shown(pilot, "You can still win")
        await pilot.press("s")
        await until_shown(pilot, "move 5/5")
        assert kept(state) == {(Finder.SOLVER, "udRRR")}


async def test_a_level_lost_from_the_start_offers_no_way_back():
    async with app_on(LOST).run_test() as pilot:
        _, state = play(pilot, "r")
        await pilot.press("w")
        await until_shown(pilot, "lost from the start")
        await pilot.press("enter")
        assert state.game.moves == "r"


async def test_an_undecided_review_says_what_is_proven(monkeypatch):
    review = Review(pushes=4, last_winnable=1, first_lost=4, solution="RR", push=Push((2, 5), "R"))
    monkeypatch.setattr(Reviewer, "_work", lambda _: review)
    async with app_on(ROOM).run_test() as pilot:
        _, state = play(pilot, "RudRRR")
        await pilot.press("w")
        await until_shown(pilot, "winnable after push 1", "Undecided after 2 to 3", "lost after push 4")
        await pilot.press("enter")
        assert state.game.moves == "RudRR"
        await pilot.press("y", "w")
        await until_shown(pilot, "W Last winnable")
        await pilot.press("W")
        assert state.game.moves == "Rud"


@pytest.mark.parametrize(("key", "moves"), [("escape", "udR"), ("enter", "udRRR")])
async def test_a_finish_keeps_my_moves_and_is_the_solvers(key, moves):
    async with app_on(ROOM).run_test() as pilot:
        _, state = play(pilot, "udR")
        await pilot.press("s")
        await until_shown(pilot, "move 5/5")
        await pilot.press(key)
        assert state.game.moves == moves
        assert kept(state) == {(Finder.SOLVER, "udRRR")}


async def test_a_restart_ends_a_finish():
    async with app_on(ENDLESS).run_test(size=(120, 24)) as pilot:
        tab, state = play(pilot, "r")
        await pilot.press("f", "down", "down", "down", "enter")
        await until_shown(pilot, "Finishing: fewest moves")
        runner = tab.mode.panel
        solver = runner.job
        await pilot.press("r")
        await until(pilot, lambda: not solver._running)
        assert isinstance(tab.mode, Playing)
        assert (state.game.moves, runner.busy, kept(state)) == ("", False, set())


async def test_the_files_solutions_replay_or_say_what_is_wrong():
    async with app_on(f"{ROOM}\nSolution\nRRRRR\n\nSolution\nudRRR\n").run_test() as pilot:
        await pilot.press("v")
        await pilot.press("down")
        await until_shown(pilot, "Not valid: move 5")
        await pilot.press("enter", "up", "enter")
        await until_shown(pilot, "move 5/5")
        await pilot.press("enter")
        state = pilot.app.query_one(SokobanTab).state
        assert state.won and kept(state) == set()  # it is neither the player's nor the solver's


async def test_shortening_leaves_my_solution_alone():
    async with app_on(ROOM).run_test() as pilot:
        _, state = play(pilot, "udRudRR")
        await pilot.press("z")
        await until_shown(pilot, "Before  3 pushes, 7 moves", "After   3 pushes, 3 moves")
        assert kept(state) == {(Finder.PLAYER, "udRudRR"), (Finder.SOLVER, "RRR")}
        await pilot.press("enter")
        await until_shown(pilot, "move 3/3")
