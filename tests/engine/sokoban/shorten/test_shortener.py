import csv
from random import Random

import pytest

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban import Level, Metric, MovesError, load_collection, solve, verify
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import Clock
from engine.sokoban.results import Status
from engine.sokoban.search.shortener import Shortener
from engine.sokoban.shorten.annealing import AnnealingRun, AnnealingSchedule
from engine.sokoban.shorten.rounds import VicinitySearch
from tests.engine.sokoban import oracle

ROOM = ("#######", "#     #", "#     #", "#@$ . #", "#     #", "#######")
DETOUR = "drUluRRurD"


def shorten(level, moves, **options):
    return Shortener(level, moves, **options).run()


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


@pytest.mark.parametrize("metric", Metric)
def test_wandering_solutions_come_down_to_the_fewest(metric):
    random, saved = Random(5), 0
    for _ in range(200):
        rows = oracle.random_rows(random)
        if Level(rows).problems or not (moves := wandering_solution(rows, random)):
            continue
        result = shorten(Level(rows), moves, metric=metric, limits=Limits(threads=1))
        assert oracle.solves(rows, result.solution)
        assert metric.score(result.solution)[0] == oracle.fewest(rows, metric), rows
        assert metric.score(result.solution) <= metric.score(moves)
        saved += metric.score(moves)[0] - metric.score(result.solution)[0]
    assert saved > 20  # or the solutions did not wander


def test_each_metric_gives_up_the_other_for_its_own(reference):
    level = load_collection(str(reference / "levels/microban.xsb")).level(5)
    given, limits = solve(level).solution, Limits(threads=1, work=150_000)
    for_pushes, for_moves = (shorten(level, given, metric=metric, limits=limits) for metric in Metric)
    with (reference / "expected/microban-optimal.tsv").open() as table:
        fewest = list(csv.DictReader(table, delimiter="\t"))[4]
    assert (for_pushes.pushes, for_moves.moves) == (int(fewest["pushes"]), int(fewest["moves"]))
    assert for_moves.pushes > for_pushes.pushes
    assert shorten(level, for_moves.solution, metric="moves", limits=limits).moves == for_moves.moves


def test_it_starts_from_the_best_of_several_and_checks_them_all():
    job = Shortener(Level(ROOM), DETOUR, others=["udRR"])
    assert job.best == "udRR"
    assert job.run().solution == job.best == "RR"
    with pytest.raises(MovesError, match="off the goals"):
        Shortener(Level(ROOM), DETOUR, others=["R"])
    with pytest.raises(LimitError, match="boxes"):
        Shortener(Level(ROOM), DETOUR, metric="boxes")


def test_two_threads_repeat_exactly():
    level = load_collection("microban").level(8)
    given = solve(level, shorten=False, limits=Limits(threads=1)).solution
    first, second = (
        shorten(level, given, metric="moves", limits=Limits(threads=2, seed=4)) for _ in range(2)
    )
    assert (first.solution, first.nodes) == (second.solution, second.nodes)


@pytest.mark.parametrize("metric", Metric)
def test_a_hot_search_that_is_cut_short_gives_its_best_not_its_last(metric):
    level = load_collection("sasquatch").level(3)
    given = solve(level, limits=Limits(threads=1)).solution
    scores = []
    for slices in (2, 4, 8, 16):
        work = AnnealingRun(
            level, level.start, given, 1 << 26, AnnealingSchedule(metric=metric, work=10**9, heat=20)
        )
        for _ in range(slices):
            work.advance()
        scores.append(metric.score(work.solution()))
    assert [metric.score(given), *scores] == sorted([metric.score(given), *scores], reverse=True)


def test_the_vicinity_of_two_solutions_holds_the_better_half_of_each():
    rows = (*ROOM[:-1], "#     #", "#     #", "# $ . #", *ROOM[-2:])
    level = Level(rows)
    one, other = DETOUR + "llldddddRR", "RRlldddd" + DETOUR
    assert all(oracle.solves(rows, each) for each in (one, other))
    slices = VicinitySearch(Puzzle(level, level.start), [one, other], Metric.PUSHES, 0, 1 << 24).run(Clock())
    combined = []

    def collect():
        combined.append((yield from slices))

    list(collect())
    assert oracle.solves(rows, combined[0])
    assert Metric.PUSHES.score(combined[0])[0] == oracle.fewest(rows) == 4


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
