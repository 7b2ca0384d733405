from dataclasses import replace

import pytest

from engine.sokoban import Collection, Finder, Game, Level, Metric, MovesError, OwnLevels, Progress
from engine.store import Store

LEVEL = Level(("#######", "#     #", "#@$.  #", "#     #", "#######"), title="One")


@pytest.fixture
def reopened(tmp_path):
    return lambda: Progress(Store(tmp_path / "store"))


def test_bests_are_kept_by_metric_and_finder_and_follow_the_board(reopened):
    for moves in ("ududududududR", "RRurrdL", "udududududududR"):
        reopened().record(LEVEL, moves, Finder.PLAYER)
    reopened().record(LEVEL, "r", Finder.SOLVER, optimal=Metric.MOVES)
    renamed = replace(LEVEL, title="'; DROP TABLE solutions")
    assert [(best.finder, best.metric, best.solution, best.proven) for best in reopened().best(renamed)] == [
        ("player", "pushes", "ududududududR", False),
        ("player", "moves", "RRurrdL", False),
        ("solver", "pushes", "R", False),
        ("solver", "moves", "R", True),
    ]
    assert reopened().ticks(Collection((renamed, Level(("#@$.#",))))) == ["player", None]


def test_only_a_solution_is_recorded(reopened):
    with pytest.raises(MovesError):
        reopened().record(LEVEL, "u", Finder.PLAYER)


def test_an_unfinished_game_comes_back_with_its_redo_and_a_won_one_starts_afresh(reopened):
    game = Game(LEVEL)
    game.play("urld")
    game.seek(2)
    reopened().save_game(game)
    game = reopened().resume_game(LEVEL)
    assert (game.moves, game.history) == ("ur", "urld")
    game.play("ldr", by_solver=True)
    reopened().save_game(game)
    assert reopened().resume_game(LEVEL).history == ""
    assert reopened().ticks(Collection((LEVEL,))) == ["solver"]


def test_own_levels_keep_their_places(tmp_path):
    own, other = OwnLevels(Store(tmp_path / "store")), Level(("#####", "#@$.#", "#####"))
    assert [own.add(level) for level in (LEVEL, other, replace(LEVEL, title=""))] == [0, 1, 0]
    assert OwnLevels(Store(tmp_path / "store")).levels() == (LEVEL, other)
