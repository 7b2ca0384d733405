import csv
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings

from engine.jobs import Limits
from engine.sokoban import Level, MovesError, Solver, load_collection
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.results import Metric, Status
from engine.sokoban.search.proof import AStarSearch
from engine.sokoban.search.solver import solve
from engine.sokoban.search.team import ProofBounds, Team
from tests.engine.sokoban import oracle
from tests.engine.sokoban.search.alone import answer_of

ONE_CORE = Limits(threads=1, seconds=60)


def cost(solution, metric):
    return len(solution) if metric == "moves" else sum(map(str.isupper, solution))


def run_astar(level, metric, *, pulling):
    puzzle = Puzzle(level, level.start)
    team = Team(puzzle, bounds=ProofBounds(puzzle, metric))
    return answer_of(partial(AStarSearch, pulling=pulling), team, memory_bytes=1 << 28)


@pytest.fixture
def microban(reference):
    levels = load_collection(str(reference / "levels/microban.xsb")).levels
    with (reference / "expected/microban-optimal.tsv").open() as table:
        return list(zip(levels, csv.DictReader(table, delimiter="\t"), strict=True))


@pytest.fixture
def pairs_at_once(monkeypatch):
    monkeypatch.setattr("engine.sokoban.search.proof._PAIR_WORK_PER_BYTE", 0)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(oracle.small_levels())
def test_every_method_agrees_with_exhaustive_search(rows):
    for metric in Metric:
        fewest = oracle.fewest(rows, metric)
        for method in ("auto", "astar", "bfs"):
            result = solve(Level(rows), method=method, optimal=metric, limits=ONE_CORE)
            if fewest is None:
                assert result.status is Status.UNSOLVABLE
            else:
                assert oracle.solves(rows, result.solution)
                assert (cost(result.solution, metric), result.optimal) == (fewest, metric)


@pytest.mark.usefixtures("pairs_at_once")
@pytest.mark.parametrize("metric", Metric)
def test_each_direction_agrees_with_exhaustive_search(metric):
    random = Random(3)
    for _ in range(150):
        rows = oracle.random_rows(random)
        level = Level(rows)
        if level.problems or level.start.boxes == level.goals or Puzzle(level, level.start).shut_off:
            continue
        for pulling in (False, True):
            solution = run_astar(level, metric, pulling=pulling).solution
            assert (solution and cost(solution, metric)) == oracle.fewest(rows, metric), rows
            assert solution is None or oracle.solves(rows, solution)


@pytest.mark.usefixtures("pairs_at_once")
@pytest.mark.parametrize("metric", Metric)
@pytest.mark.parametrize("pulling", [False, True])
def test_microban_optima(microban, metric, pulling):
    for level, expected in microban[:90]:
        assert cost(run_astar(level, metric, pulling=pulling).solution, metric) == int(expected[metric])


@pytest.mark.parametrize("threads", [1, 2])
def test_running_out_is_not_called_unsolvable(microban, threads):
    level = microban[152][0]
    for limits, status in [({"memory_mb": 4}, Status.MEMORY), ({"work": 2000}, Status.TIMEOUT)]:
        result = solve(level, optimal="moves", limits=Limits(threads=threads, **limits))
        assert (result.status, result.optimal) == (status, None)


@pytest.mark.parametrize("metric", Metric)
def test_a_search_that_ends_early_keeps_its_best_solution_and_its_bound(microban, metric):
    level, expected = microban[143]
    solver = Solver(level, optimal=metric, known=solve(level).solution, limits=Limits(threads=1, work=300))
    result = solver.run()
    assert (result.status, result.solution, result.optimal) == (Status.TIMEOUT, None, None)
    assert oracle.solves(level.rows, result.best_solution)
    upper = cost(result.best_solution, metric)
    assert 0 < result.lower_bound <= int(expected[metric] or upper) <= upper
    assert solver.progress.phase == f"between {result.lower_bound} and {upper} {metric}"


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("metric", Metric)
def test_a_known_solution_is_proven_or_beaten(microban, metric, threads):
    for level, expected in microban[:40:3]:
        known = solve(level, shorten=False, limits=ONE_CORE).solution
        result = solve(level, optimal=metric, known=known, limits=Limits(threads=threads, seconds=60))
        assert (cost(result.solution, metric), result.lower_bound) == (int(expected[metric]),) * 2


def test_a_known_solution_must_be_one(microban):
    with pytest.raises(MovesError, match="not a solution"):
        Solver(microban[0][0], optimal="pushes", known="d")
