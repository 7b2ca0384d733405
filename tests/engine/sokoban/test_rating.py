from collections import deque
from random import Random

import pytest

from engine.jobs import Limits
from engine.sokoban import Level, Rater, Status, load_collection, rate, read_collection
from engine.sokoban.design.rating import rater
from engine.sokoban.play.symmetry import SYMMETRIES
from tests.engine.sokoban import oracle
from tests.engine.sokoban.samples import BROKEN, ENDLESS, LOST, ROOM


def pushed(boxes, moved, player, last):
    """Whether the move changes boxes, and where the box last pushed then is."""
    return (False, last) if moved == boxes else (player != last, min(moved - boxes))


def fewest_changes(rows):
    """Step by step, remembering the box last pushed."""
    walls, goals, boxes, player = oracle.parse(rows)
    queue, settled = deque([(0, boxes, player, None)]), set()
    while queue:
        cost, boxes, player, last = queue.popleft()
        if boxes == goals:
            return cost
        if (boxes, player, last) not in settled:
            settled.add((boxes, player, last))
            for _, moved, stood in oracle.successors(walls, boxes, player):
                changed, box = pushed(boxes, moved, stood, last)
                (queue.append if changed else queue.appendleft)((cost + changed, moved, stood, box))
    return None


def changes_in(rows, moves):
    assert oracle.solves(rows, moves)
    (walls, _, boxes, player), changes, last = oracle.parse(rows), 0, None
    for move in moves:
        moved, player = next(
            rest for letter, *rest in oracle.successors(walls, boxes, player) if letter == move
        )
        changed, last = pushed(boxes, moved, player, last)
        boxes, changes = moved, changes + changed
    return changes


@pytest.fixture(scope="module")
def known():
    drawn = [oracle.random_rows(Random(seed), side=3) for seed in range(40)]
    drawn += [level.rows for level in load_collection("microban").levels[:30] if len(level.floor) <= 16]
    return {rows: fewest_changes(rows) for rows in drawn}


def test_the_difficulty_is_the_fewest_box_changes(known):
    assert {None, 0, 1, 2, 4, 6} <= set(known.values())
    for rows, fewest in known.items():
        rating = rate(Level(rows))
        assert (rating.difficulty, rating.proven) == (fewest, fewest is not None), rows
        assert rating.status is (Status.UNSOLVABLE if fewest is None else Status.SOLVED)
        assert fewest is None or changes_in(rows, rating.solution) == fewest


def test_without_a_proof_small_levels_still_come_down_to_the_fewest(known, monkeypatch):
    monkeypatch.setattr(rater, "PROOF_WORK", 1)
    for rows, fewest in known.items():
        if fewest and fewest > 2:
            rating = rate(Level(rows))
            assert (changes_in(rows, rating.solution), rating.difficulty) == (fewest, fewest), rows
            assert not rating.proven


def test_an_estimate_is_the_same_however_the_level_is_turned(monkeypatch):
    monkeypatch.setattr(rater, "PROOF_WORK", 1)
    monkeypatch.setattr(rater, "_STRETCH_WORK", 1)  # leaves it to the solver, whose way follows the drawing
    rows, ratings = load_collection("microban").level(7).rows, set()
    for seed, symmetry in enumerate(SYMMETRIES):
        turned = symmetry.rows(rows)
        rating = rate(Level(turned), limits=Limits(seed=seed, threads=seed + 1))
        assert changes_in(turned, rating.solution) == rating.difficulty
        ratings.add((rating.difficulty, sum(map(str.isupper, rating.solution))))
    assert len(ratings) == 1


@pytest.mark.parametrize(
    ("board", "limits", "status"),
    [
        (LOST, None, Status.UNSOLVABLE),
        ("#######\n#@ .#$#\n#######", None, Status.UNSOLVABLE),
        (BROKEN, None, Status.INVALID),
        (ENDLESS, Limits(seconds=1e-9), Status.TIMEOUT),
    ],
)
def test_an_unsolved_level_has_no_difficulty(board, limits, status):
    rating = rate(read_collection(board).level(1), limits=limits)
    assert (rating.status, rating.difficulty, rating.solution) == (status, None, None)


def test_a_level_that_outlasts_the_solver_has_no_difficulty(monkeypatch):
    monkeypatch.setattr(rater, "PROOF_WORK", 1)
    rating = rate(load_collection("microban").level(153), limits=Limits(work=1))
    assert rating == rater.Rating(status=Status.TIMEOUT)


def test_a_stopped_rating_has_no_difficulty():
    (job := Rater(read_collection(ROOM).level(1))).stop()
    assert job.run() == rater.Rating(status=Status.STOPPED)
