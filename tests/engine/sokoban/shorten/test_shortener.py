from random import Random

import pytest

from engine.jobs import Limits
from engine.sokoban import Level, MovesError, verify
from engine.sokoban.search.results import Status
from engine.sokoban.shorten.shortener import Shortener, shorten
from tests.engine.sokoban import oracle

ROOM = ("#######", "#     #", "#     #", "#@$ . #", "#     #", "#######")
DETOUR = "drUluRRurD"


def wandering_solution(rows, random):
    """The first that a depth-first search meets, or None."""
    walls, goals, boxes, player = oracle.parse(rows)
    pending, met = [("", boxes, player)], {(boxes, player)}
    while pending:
        moves, boxes, player = pending.pop()
        if boxes == goals:
            return moves
        options = list(oracle.successors(walls, boxes, player))
        random.shuffle(options)
        pending += [(moves + move, *after) for move, *after in options if tuple(after) not in met]
        met.update(tuple(after) for _, *after in options)
    return None


def test_wandering_solutions_come_down_to_the_fewest_pushes():
    random, saved = Random(5), 0
    for _ in range(200):
        rows = oracle.random_rows(random)
        if Level(rows).problems or not (moves := wandering_solution(rows, random)):
            continue
        result = shorten(Level(rows), moves)
        assert oracle.solves(rows, result.solution)
        assert result.pushes == oracle.fewest(rows)
        assert (result.pushes, result.moves) <= (sum(map(str.isupper, moves)), len(moves))
        saved += sum(map(str.isupper, moves)) - result.pushes
    assert saved > 20  # or the solutions did not wander


def test_pushes_are_reordered_to_save_walks():
    rows = ("########", "#@$  . #", "#      #", "# $  . #", "########")
    result = shorten(Level(rows), "RlddRuuRlddRuuRlddR")
    assert (result.pushes, result.moves) == (6, oracle.fewest(rows, "moves"))


def test_it_starts_from_a_position_and_claims_no_optimum():
    level = Level(ROOM)
    result = shorten(level, DETOUR[3:], position=verify(level, DETOUR[:3]).position)
    assert (result.status, result.pushes, result.optimal) == (Status.SOLVED, 3, None)


@pytest.mark.parametrize(("moves", "cause"), [("R", "off the goals"), ("l", "wall")])
def test_moves_that_do_not_solve_are_refused(moves, cause):
    with pytest.raises(MovesError, match=cause):
        Shortener(Level(ROOM), moves)


def test_a_stopped_job_gives_the_best_so_far():
    job = Shortener(Level(ROOM), "ud" + DETOUR)
    job.stop()
    result = job.run()
    assert (result.status, result.pushes, result.moves) == (Status.SOLVED, 4, len(DETOUR))


def test_walks_are_cut_even_with_too_little_memory_to_search():
    assert shorten(Level(ROOM), "udRudR", limits=Limits(memory_mb=1)).solution == "RR"


def test_a_level_too_large_for_the_solver():
    rows = [row[:-1].ljust(119) + "#" for row in ROOM[1:-1] + ("# ",) * 100]
    assert shorten(Level(("#" * 120, *rows, "#" * 120)), DETOUR).solution == "RR"
