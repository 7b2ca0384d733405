from contextlib import closing
from random import Random

import pytest

from engine.jobs import Limits
from engine.sokoban import Level, Metric, load_collection, solve
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import Clock, Scheduler
from engine.sokoban.rules import count_pushes
from engine.sokoban.search.auto import auto_scheduler
from engine.sokoban.search.exact.replanning import replanning
from engine.sokoban.shorten.rounds import Pool, RoundWorker
from tests.engine.sokoban import oracle


def found_by(name, level, solution, rounds):
    pool = Pool(Metric.PUSHES, [solution])
    puzzle = Puzzle(level, level.start)
    worker = RoundWorker(level, level.start, puzzle, pool, auto_scheduler, 1 << 28, 0, Clock())
    worker.scheduler = Scheduler([entry for entry in replanning() if entry.name == name], worker, 1 << 28)
    with closing(worker):
        for _ in range(rounds):
            list(worker.round())
            pool.end_round(found := worker.finish())
            yield from found


@pytest.mark.parametrize(
    ("name", "number", "most_pushes"),
    [("thrifty", 59, 230), ("tabu", 37, 320)],  # the fewest; annealing alone stays above 340
)
def test_it_finds_a_better_plan(reference, name, number, most_pushes):
    level = load_collection(str(reference / "levels/xsokoban.xsb")).level(number)
    first = solve(level, limits=Limits(threads=1)).solution
    assert count_pushes(first) > most_pushes
    better = next(each for each in found_by(name, level, first, 10) if count_pushes(each) <= most_pushes)
    assert oracle.solves(level.rows, better)


@pytest.mark.parametrize("name", ["thrifty", "tabu"])
def test_what_it_finds_on_random_levels_solves_them(name):
    random, count = Random(5), 0
    for _ in range(300):
        rows = oracle.crowded_room(random, counts=(2, 3, 4))
        level = Level(rows)
        if not level.problems and (first := solve(level, limits=Limits(threads=1)).solution):
            found = list(found_by(name, level, first, 3))
            assert all(oracle.solves(rows, each) for each in found), rows
            count += len(found)
    assert count >= 5


@pytest.mark.parametrize("name", ["thrifty", "tabu"])
def test_a_level_that_is_solved_at_the_start(name):
    rows = ("#######", "#     #", "# @*  #", "#     #", "#######")
    assert all(oracle.solves(rows, each) for each in found_by(name, Level(rows), "RurrdL", 3))
