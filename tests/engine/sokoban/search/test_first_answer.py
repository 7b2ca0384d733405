import pytest

from engine.jobs import Limits
from engine.sokoban import Game, Level, Solver, analyze, load_collection, solve
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.search import solver as solver_module
from tests.engine.sokoban import oracle

HARD = load_collection("sasquatch7").level(40)


def test_the_first_solution_never_waits_for_the_shortener(monkeypatch):
    monkeypatch.delattr(solver_module, "AnnealingRun")
    for level in load_collection("microban").levels[100:110]:
        solver = Solver(level, shorten=False, limits=Limits(threads=1))
        assert oracle.solves(level.rows, solver.run().solution)
        assert solver.unproven_line() is None
    assert oracle.solves(level.rows, solve(level, shorten=False).solution)


@pytest.mark.parametrize("threads", [1, 2])
def test_an_unproven_line_is_legal_and_shows_no_deadlock(threads):
    solver = Solver(HARD, limits=Limits(threads=threads, work=10_000))
    result = solver.run()
    assert (result.status, result.solution) == ("timeout", None)
    game, line = Game(HARD), solver.unproven_line()
    game.play(line)
    assert game.moves == line and game.pushes_made
    assert not analyze(HARD, position=game.position).deadlocks


@pytest.mark.parametrize(("line", "kept"), [("RdrUluR", "R"), ("urD", None)])
def test_an_unproven_line_ends_before_a_deadlock(monkeypatch, line, kept):
    solver = Solver(HARD, limits=Limits(threads=1, work=10_000))
    solver.run()
    room = Level(("########", "#      #", "#@$  . #", "#      #", "########"))
    solver._level, solver._position = room, room.start
    monkeypatch.setattr(Puzzle, "lurd", lambda *_: line)
    assert solver.unproven_line() == kept
