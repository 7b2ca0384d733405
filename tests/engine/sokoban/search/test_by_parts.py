from random import Random

import pytest

from engine.jobs import Limits
from engine.sokoban import Level, Solver, load_collection, solve, verify
from engine.sokoban.search.parts.by_parts import PartsSearch
from tests.engine.sokoban import oracle
from tests.engine.sokoban.search.alone import answer_of, needs_a_search, team_for


def by_parts(rows, seed=0, slices=400):
    return answer_of(PartsSearch, team_for(Level(rows), seed), slices, 1 << 28)


def rooms(down, across, seed):
    """A grid of small rooms with doors between them. Each has a box to push round a corner."""
    random = Random(seed)
    rows = [
        ["#" if r % 6 == 0 or c % 6 == 0 else " " for c in range(6 * across + 1)] for r in range(6 * down + 1)
    ]
    for top in range(0, 6 * down, 6):
        for left in range(0, 6 * across, 6):
            box, goal = random.sample([(r, c) for r in (2, 3, 4) for c in (2, 3, 4)], 2)
            rows[top + box[0]][left + box[1]], rows[top + goal[0]][left + goal[1]] = "$", "."
            rows[top][left + 3], rows[top + 3][left] = " " if top else "#", " " if left else "#"
    rows[1][1] = "@"
    return tuple(map("".join, rows))


def test_it_answers_only_with_solutions():
    random, solved = Random(4), 0
    for seed in range(200):
        if needs_a_search(Level(rows := oracle.random_rows(random))) and (
            answer := by_parts(rows, seed, slices=3)
        ):
            assert oracle.solves(rows, answer.solution)
            solved += 1
    assert solved >= 15


def test_it_solves_most_small_levels_alone():
    levels = load_collection("microban").levels[:40]
    answers = [by_parts(level.rows, slices=10) for level in levels]
    assert (
        sum(
            bool(a and oracle.solves(level.rows, a.solution))
            for level, a in zip(levels, answers, strict=True)
        )
        > 30
    )


@pytest.mark.parametrize(("down", "across"), [(2, 10), (2, 11), (3, 24), (20, 3)])
def test_boards_wider_than_a_word_and_taller_than_a_band(down, across):
    rows = rooms(down, across, seed=down)
    assert oracle.solves(rows, by_parts(rows).solution)


def test_failing_on_a_large_level_proves_nothing():
    rows = [list(row) for row in rooms(17, 17, seed=1)]
    rows[2][1], rows[4][1], rows[5][1], rows[1][3] = "$", "$", ".", "."  # two boxes on a wall with one goal
    solver = Solver(Level(tuple(map("".join, rows))), limits=Limits(threads=1, work=3000))
    assert solver.run().status == "timeout"


def test_a_large_level_that_is_not_finished_has_an_unproven_line():
    level = Level(rooms(17, 17, seed=3))
    solver = Solver(level, limits=Limits(threads=1, work=100))
    assert solver.run().status == "timeout"
    assert verify(level, solver.unproven_line()).pushes > 0


def test_more_threads_solve_a_large_level_too():
    rows = rooms(17, 17, seed=2)
    assert oracle.solves(rows, solve(Level(rows), shorten=False, limits=Limits(threads=2)).solution)
