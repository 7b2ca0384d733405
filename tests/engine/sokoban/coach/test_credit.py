from engine.sokoban import Finder, Game, Level, Progress
from engine.store import Store

ROOM = Level(("########", "#      #", "#@$  . #", "########"))


def test_the_solvers_moves_stay_the_solvers_in_a_resumed_game(tmp_path):
    progress, game = Progress(Store(tmp_path / "store")), Game(ROOM)
    game.play("RR", by_solver=True)
    progress.save_game(game)
    game = progress.resume_game(ROOM)
    game.move("r")
    progress.save_game(game)
    assert {best.finder for best in progress.best(ROOM)} == {Finder.SOLVER}


def test_after_a_restart_redo_is_the_solvers_and_playing_is_mine():
    game = Game(ROOM)
    game.play("RRR", by_solver=True)
    game.seek(0)
    game.seek(3)
    assert game.helped
    game.seek(0)
    game.play("RudRR")
    assert game.won
    assert not game.helped
