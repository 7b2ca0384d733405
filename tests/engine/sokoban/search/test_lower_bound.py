import csv
from random import Random

from engine.jobs import Limits
from engine.sokoban import Level, load_collection, solve
from engine.sokoban.kernels.exact.potentials import Potentials
from engine.sokoban.search.exact.lower_bound import LowerBound
from tests.engine.sokoban import oracle
from tests.engine.sokoban.search.alone import answer_of, team_for


def bounds_of(level, slices=150):
    """The assignment's alone, and with the penalties."""
    answer_of(LowerBound, team := team_for(level), slices, 1 << 23)
    return Potentials(team.puzzle.forward).bound, team.bounds.lower


def test_it_never_passes_the_fewest_pushes_of_a_random_level():
    random, raised = Random(11), 0
    for _ in range(400):
        rows = oracle.crowded_room(random, counts=(2, 3, 4, 5))
        level = Level(rows)
        if level.problems or not (fewest := oracle.fewest(rows)):
            continue
        assignment, bound = bounds_of(level)
        assert assignment <= bound <= fewest, rows
        raised += bound > assignment
    assert raised >= 5


def test_knowing_a_solution_never_takes_it_past_the_fewest_pushes(reference):
    with (reference / "expected/microban-optimal.tsv").open() as table:
        fewest = [row["pushes"] for row in csv.DictReader(table, delimiter="\t")]
    for level, pushes in list(zip(load_collection("microban").levels, fewest, strict=True))[:90:2]:
        team = team_for(level)
        team.bounds.offer(solve(level, shorten=False, limits=Limits(threads=1)).solution)
        answer_of(LowerBound, team, 60, 1 << 23)
        assert team.bounds.lower <= int(pushes), level.title


def test_it_never_passes_a_microban_optimum_and_closes_much_of_the_gap(reference):
    levels = load_collection(str(reference / "levels/microban.xsb")).levels
    gap = closed = 0
    with (reference / "expected/microban-optimal.tsv").open() as table:
        for level, expected in zip(levels, csv.DictReader(table, delimiter="\t"), strict=True):
            if expected["pushes"]:
                assignment, bound = bounds_of(level, 60)
                assert bound <= int(expected["pushes"]), level.title
                gap, closed = gap + int(expected["pushes"]) - assignment, closed + bound - assignment
    assert closed > gap / 4


def test_it_reaches_the_published_optima_of_some_xsokoban_levels(reference):
    xsokoban = load_collection(str(reference / "levels/xsokoban.xsb"))
    for number, fewest in {2: 131, 6: 110, 7: 88, 17: 213, 49: 124}.items():
        assignment, bound = bounds_of(xsokoban.level(number), 400)
        assert assignment < bound == fewest, number
