"""How strong each search must stay. No command rewrites these figures, and they only ever get stricter.

Each leaves room for the luck of a changed search, but not for the loss of the technique that it names.
"""

from statistics import geometric_mean, median

import pytest

from engine.sokoban import Metric
from tests.strength import runs, searches


def named(**numbers):
    return [f"{collection} {number}" for collection, each in numbers.items() for number in each]


# Levels on which a technique pays, and the most nodes that `auto` may take on them, as a geometric mean.
AUTO = {
    "packing orders": (named(sasquatch=[25, 27, 34, 44], sasquatch2=[8, 19, 35]), 5000),
    "hotspots": (named(sasquatch=[31], sasquatch2=[11, 19, 41], sasquatch3=[8, 9]), 11_000),
    "corral proofs": (named(sasquatch=[18, 32, 38, 44], sasquatch3=[8]), 5000),
    "novelty": (named(sasquatch=[18, 45], sasquatch2=[21], sasquatch3=[9, 14]), 11_000),
    "fresh starts": (named(sasquatch=[17, 30, 38], sasquatch2=[15, 21, 23]), 18_000),
}


@pytest.mark.parametrize("technique", AUTO)
def test_auto(technique):
    levels, most = AUTO[technique]
    assert geometric_mean(runs.searched(name, runs.FESS, 50_000).nodes for name in levels) <= most


# Of each search's runs alone: how many it must finish, and the most work in millions, as a geometric mean.
ALONE = {
    "forward-packing": (8, 1.6),
    "backward-packing": (8, 0.5),
    "forward-policy": (7, 3.2),
    "backward-policy": (7, 3.2),
    "counting": (7, 3.2),
    "hasty": (6, 3.2),
    "beams": (7, 3.2),
    "parts": (7, 3.2),
    "small": (2, 2.7),
    "packer": (3, 1.6),
    "astar": (2, 0.25),
    "astar-backward": (2, 0.25),
    "bfs": (1, 0.25),
}
# The most pushes, with the best seed, that two rounds may leave of 117.
ROUNDS = {"anneal-given": 107, "anneal": 107, "solve-afresh": 115, "vicinity": 107}


@pytest.mark.parametrize("name", [name for name in searches.ENTRIES if name not in searches.BOUNDING])
def test_each_search_by_itself(name):
    solutions, work, _ = zip(*searches.attempts(name), strict=True)
    least, most = ALONE[name]
    assert sum(map(bool, solutions)) >= least
    assert geometric_mean(work) <= most * 1e6


def test_the_lower_bound():
    """The assignments alone add up to 294."""
    assert sum(bounds.lower for _, _, bounds in searches.attempts("lower-bound")) >= 320


def test_the_upper_bound():
    assert sum(bounds.upper for _, _, bounds in searches.attempts("upper-bound")) <= 930


@pytest.mark.parametrize("name", searches.SHORTENING)
def test_each_kind_of_round_by_itself(name):
    pushes, _ = zip(*map(Metric.PUSHES.score, searches.shortened(name)), strict=True)
    assert min(pushes) <= ROUNDS[name]


def test_beams():
    levels = named(sasquatch3=[18], sasquatch4=[15, 32], sasquatch6=[30])
    assert sum(bool(runs.searched(name, ("beams",), 20_000).solution) for name in levels) >= 3


def test_the_policy_from_both_ends():
    """Release 0.1.0 takes over a second on each."""
    levels = named(sasquatch2=[43, 46], sasquatch3=[34, 35], sasquatch4=[42], sasquatch7=[35])
    both = ("forward-policy", "backward-policy")
    assert sum(bool(runs.searched(name, both, 50_000).solution) for name in levels) >= 2


def test_hasty_searches():
    levels = named(sasquatch=[35, 44], sasquatch2=[38], sasquatch8=[31])
    assert geometric_mean(runs.searched(name, ("hasty",), 50_000).nodes for name in levels) <= 2000


def test_solving_by_parts():
    levels = named(
        sasquatch=[37, 50], sasquatch2=[36, 40], sasquatch4=[17], sasquatch6=[31, 41], sasquatch9=[42]
    )
    assert sum(bool(runs.searched(name, ("parts",), 10_000).solution) for name in levels) >= 6


def test_solving_windows_afresh():
    levels = named(sasquatch3=[19, 21, 32, 47], sasquatch5=[41], sasquatch6=[35], sasquatch8=[34, 40])
    assert sum(bool(runs.searched(name, ("parts",), 10_000).solution) for name in levels) >= 5


def test_the_search_for_small_levels():
    assert runs.searched("sasquatch7 1", ("small",), 70_000).optimal == "pushes"


def test_the_exact_search():
    results = [
        runs.solved(name, work=50_000, optimal="pushes") for name in named(microban=[36, 98, 117, 143])
    ]
    assert [result.pushes for result in results] == [59, 110, 47, 65]
    assert geometric_mean(result.nodes for result in results) <= 11_000


def test_the_shortener():
    levels = named(sasquatch=[3, 10], sasquatch2=[3, 8])
    assert sum(runs.shortened(name, work=300_000).pushes for name in levels) <= 570


def test_the_shortener_for_moves():
    levels = named(sasquatch=[3, 10], sasquatch2=[3, 8])
    assert sum(runs.shortened(name, work=300_000, metric="moves").moves for name in levels) <= 2075


def test_the_optimizer():
    assert median(runs.optimized(seed, work=30_000).value for seed in range(5)) >= 1390


def test_the_prover():
    share, work, _ = runs.closed_classes((3, 3), 330, 6)
    assert work / share <= 1.55e9
