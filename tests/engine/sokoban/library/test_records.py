import pytest

from engine.sokoban import Collection, Finder, Game, Level, LevelError, Metric, Progress
from engine.sokoban.library.records.own_levels import OwnLevels
from engine.sokoban.library.records.solutions import list_moves
from engine.sokoban.library.records.table import Records
from engine.sokoban.play.symmetry import CLOCKWISE
from engine.store import Store
from tests.engine.sokoban import oracle

LEVEL = Level(("#######", "#     #", "#@$.  #", "#     #", "#######"), title="One")


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")


def moves_kept(store):
    return [record.snapshot.moves for record in Records(store).of(LEVEL)]


def test_the_player_keeps_every_win_and_the_solver_its_bests(store):
    progress = Progress(store)
    for moves in ("udR", "ududR", "udr"):
        progress.record(LEVEL, moves, Finder.PLAYER)
    progress.record(LEVEL, "duduR", Finder.SOLVER, optimal=Metric.PUSHES)
    for moves in ("duR", "dududuR"):
        progress.record(LEVEL, moves, Finder.SOLVER)
    assert moves_kept(store) == ["udR", "ududR", "duR"]
    assert [best.proven for best in progress.best(LEVEL)] == [True, False, True, False]


def test_deletions_come_back_last_first_and_the_best_and_the_tick_follow(store):
    progress, records = Progress(store), Records(store)
    for moves in ("udR", "R"):
        progress.record(LEVEL, moves, Finder.PLAYER)
    longer, shorter = records.of(LEVEL)
    progress.delete(shorter)
    assert {best.solution for best in progress.best(LEVEL)} == {"udR"}
    progress.delete(longer)
    assert progress.ticks(Collection((LEVEL,))) == [None]
    for expected in (["udR"], ["udR", "R"]):
        progress.restore(records.last_deleted(LEVEL))
        assert moves_kept(store) == expected
    assert records.last_deleted(LEVEL) is None


def test_hints_mark_a_win_until_the_player_begins_again(store):
    progress, game = Progress(store), Game(LEVEL)
    game.note_hint()
    game.play("ud")
    game.seek(0)
    game.seek(2)
    progress.save_game(game)
    game = progress.resume_game(LEVEL)
    game.play("R")
    progress.save_game(game)
    assert [record.hinted for record in Records(store).of(LEVEL)] == [True]
    game.seek(0)
    game.play("udR")
    progress.save_game(game)
    assert [record.hinted for record in Records(store).of(LEVEL)] == [False]


def test_a_snapshot_resumes_with_its_redo_and_stays_whose_it_was(store):
    game = Game(LEVEL)
    game.play("udu", by_solver=True)
    game.seek(2)
    Progress(store).save_snapshot(game, "Solution, nearly")
    (listed,) = list_moves(store, LEVEL)
    resumed = listed.game(LEVEL)
    assert (listed.checked.problem, resumed.moves, resumed.history, resumed.helped) == (
        None,
        "ud",
        "udu",
        True,
    )


def test_a_twins_solution_is_listed_and_counts(store):
    twin = Level(CLOCKWISE.rows(("#######", "#@    #", "# $.  #", "#     #", "#######")))
    Progress(store).record(LEVEL, "RRurrdL", Finder.PLAYER)
    (listed,) = list_moves(store, twin)
    assert listed.mine and listed.twin == LEVEL and oracle.solves(twin.rows, listed.checked.moves)
    assert Progress(store).ticks(Collection((twin,))) == ["player"]


def test_my_levels_are_kept_in_order(store):
    own = OwnLevels(store)
    a, b, c, d = (Level(("#" * (5 + n), f"#@${' ' * n}.#", "#" * (5 + n)), title=str(n)) for n in range(4))
    own.add(a, b, c)
    assert own.move(c, -5) == (1, 0)
    own.save_over(a, d)
    own.delete([d])
    assert own.levels() == (c, b)
    own.undo()
    with pytest.raises(LevelError, match="already, as level 3"):
        own.save_over(c, b)
    assert (own.add(a), own.collection().levels) == (3, (c, d, b, a))
