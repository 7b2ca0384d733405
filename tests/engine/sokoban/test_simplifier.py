from random import Random

import pytest

from engine.jobs import Ending, Limits
from engine.sokoban import Level, LevelError, MovesError, Simplifier, read_collection, solve
from engine.sokoban.design import simplifier
from engine.sokoban.search import proof
from tests.engine.sokoban import oracle
from tests.engine.sokoban.samples import BROKEN, ENDLESS, ROOM


def level_of(text):
    return read_collection(text).levels[0]


def simplified(level, work=None, **options):
    return Simplifier(level, limits=Limits(threads=1, work=work), **options).run()


def random_levels(seed, count):
    """Solvable, and not solved."""
    random = Random(seed)
    while count:
        rows = oracle.random_rows(random, side=4)
        if pushes := oracle.fewest(rows):
            count -= 1
            yield Level(rows), pushes


def single_changes(rows):
    """Every board that one allowed change makes."""
    walls, _, boxes, player = oracle.parse(rows)
    floor, pending = {player}, [player]
    while pending:
        fresh = {square for _, _, square in oracle.successors(walls, frozenset(), pending.pop())} - floor
        floor |= fresh
        pending += fresh
    for r, row in enumerate(rows):
        for c, sign in enumerate(row):
            beside = {(r + down, c + across) for down, across in oracle.STEPS.values()}
            fills = sign == " " and (r, c) in floor and len(beside & walls) >= 2
            opens = sign == "#" and len(beside & floor) >= 3 and beside <= floor | walls
            for new in "# " if sign == "*" and len(boxes) > 1 else "#" * fills + " " * opens:
                yield (*rows[:r], row[:c] + new + row[c + 1 :], *rows[r + 1 :])


def check(level, pushes):
    result = simplified(level)
    rows = result.trimmed.rows
    assert (result.ending, result.proven, result.pushes) == (Ending.DONE, True, pushes)
    assert oracle.fewest(rows) == pushes
    assert oracle.solves(rows, result.solution)
    assert all(oracle.fewest(other) != pushes for other in single_changes(rows))
    again = simplified(result.trimmed)
    assert (again.changed, again.level.rows) == (False, rows)
    before, after = (
        {(r, c, sign) for r, row in enumerate(each.rows) for c, sign in enumerate(row) if sign != " "}
        for each in (level, result.level)
    )
    assert {(r, c) for r, c, _ in before ^ after} <= result.walls | result.boxes | result.floor
    return result


def test_the_fewest_pushes_stay_and_no_single_change_is_left():
    results = [check(*each) for each in random_levels(1, 30)]
    assert all(any(getattr(result, kind) for result in results) for kind in ("walls", "boxes", "floor"))


def test_so_too_by_a_star_alone_and_with_searches_that_must_start_again(monkeypatch):
    monkeypatch.setattr(proof, "is_small", lambda team: False)
    monkeypatch.setattr(simplifier, "_FIRST_SLICES", 1)
    for each in random_levels(2, 12):
        check(*each)


def test_kept_squares_stay_what_they_were():
    random = Random(3)
    for level, pushes in random_levels(3, 15):
        keep = {(random.randrange(level.height), random.randrange(level.width)) for _ in range(8)}
        new = simplified(level, keep=keep).level
        assert oracle.fewest(new.rows) == pushes
        for part in ("walls", "floor", "goals"):
            assert getattr(new, part) & keep == getattr(level, part) & keep
        assert not simplified(new, keep=keep).changed


def test_a_longer_solution_is_not_taken_for_the_fewest():
    result = simplified(level_of(ROOM), solution="RRurrdLulldRR")
    assert (result.pushes, result.trimmed.rows) == (3, ("#######", "#@$  .#", "#######"))
    assert result.level.start.player == (2, 1)


def test_boxes_that_stand_in_for_the_wall_become_wall_unless_kept():
    level = Level(("  ##", "##**##", "#@$ .#", "######", "", " *"))
    assert simplified(level).trimmed.rows == ("######", "#@$ .#", "######")
    kept = simplified(level, keep=[(1, 2)]).level
    assert (kept.rows[1], kept.problems) == ("##*###", ())


def test_without_a_proof_only_what_is_out_of_reach_goes():
    level = level_of(ENDLESS)
    thick = Level((*level.rows, "#" * level.width))
    job = Simplifier(thick)
    job.stop()
    result = job.run()
    assert (result.ending, result.proven, result.trimmed.rows) == (Ending.STOPPED, False, level.rows)
    for rows, problem in [
        (("######", "#$@ .#", "######"), "no solution"),
        (("#####", "#*@ #", "#####"), "solved"),
    ]:
        result = simplified(Level((*rows, "##")))
        assert (result.trimmed.rows, problem in result.problem) == (rows, True)


def test_a_work_limit_repeats_and_leaves_only_proven_changes():
    level, pushes = max(random_levels(4, 10), key=lambda each: each[1])
    solution, whole = solve(level).solution, simplified(level)
    cut = [simplified(level, work, solution=solution) for work in [whole.nodes // 2] * 2]
    assert cut[0].ending is Ending.WORK
    assert len({(each.level, each.solution, each.nodes) for each in cut}) == 1
    assert oracle.fewest(cut[0].level.rows) == pushes


def test_bad_input_is_refused():
    with pytest.raises(LevelError, match="2 boxes but 1 goal"):
        Simplifier(level_of(BROKEN))
    with pytest.raises(MovesError, match="not a solution"):
        Simplifier(level_of(ROOM), solution="R")
