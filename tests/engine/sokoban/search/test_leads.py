from functools import partial
from itertools import pairwise

import pytest

from engine.sokoban import load_collection, verify
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import Scheduler
from engine.sokoban.search.auto import AUTO, auto_threads
from engine.sokoban.search.fess.space import FeatureSpace
from engine.sokoban.search.parts import by_parts
from engine.sokoban.search.team import Lead, Team, trips_of
from tests.engine.sokoban.search.alone import scheduler_for

HARD = load_collection("sasquatch4").level(49)
PUZZLE = Puzzle(HARD, HARD.start)


def assert_legal(lead):
    """By the plain rules: the pushes from the start, and the undone pulls from where they end."""
    grid = PUZZLE.grid
    pushes = sum(len(trip) - 1 for trip in lead.pushes)
    assert verify(HARD, grid.moves(PUZZLE.boxes, PUZZLE.player, lead.pushes)).pushes == pushes
    boxes = set(PUZZLE.goals)
    for source, target in (pull for trip in lead.pulls for pull in pairwise(trip)):
        boxes = boxes - {source} | {target}
    if lead.pulls:
        player = 2 * target - source
        moves = grid.moves(boxes, player, [trip[::-1] for trip in reversed(lead.pulls)])
        assert verify(HARD, moves, position=PUZZLE.position(boxes, player)).valid


@pytest.mark.parametrize("seed", range(3))
def test_lines_stay_legal_when_windows_rewrite_them(seed, monkeypatch):
    monkeypatch.setitem(by_parts.EFFORT, "repair_percent", (90,))
    parts, leads = scheduler_for(by_parts.PartsSearch, Team(PUZZLE, seed), 1 << 27), []
    while len(leads) < 25 and not parts.advance():
        leads.append(parts.team.take_lead("test"))
        assert_legal(leads[-1])
    assert len(set(map(repr, leads))) > 5


def test_the_feature_space_searches_give_legal_leads():
    scheduler = Scheduler([entry for entry in AUTO if entry.needed], Team(PUZZLE), 1 << 27)
    while not (lead := scheduler.team.take_lead("test")) or not (lead.pushes and lead.pulls):
        scheduler.advance()
    assert_legal(lead)


def test_a_box_that_comes_back_makes_two_trips():
    assert trips_of([(1, 2), (2, 3), (7, 8), (8, 7)]) == [[1, 2, 3], [7, 8], [8, 7]]


def test_a_second_thread_leaves_the_first_as_it_is_alone():
    def run(threads):
        schedulers = auto_threads(AUTO, PUZZLE, threads, 1950 << 20, 0)
        for _ in range(120):
            for scheduler in schedulers:
                scheduler.advance()
        caches = schedulers[0].team.shared(FeatureSpace).ends[0]._cache_bytes  # they tell only in a long run
        return caches, [{each.name: (each.work, each.nodes) for each in one.stats} for one in schedulers]

    (caches_alone, [alone]), (caches, [first, second]) = run(1), run(2)
    assert (caches, first) == (caches_alone, alone)
    assert set(first) - set(second) == {"forward-packing", "backward-packing"}


def test_only_later_threads_take_leads_from_other_threads():
    posted = [None, None]
    teams = [Team(PUZZLE, thread, thread=thread, posted=posted) for thread in range(2)]
    for team, names in zip(teams, ["ab", "cd"], strict=True):
        team.leads = {"taker": partial(Lead, [names[0]], []), "giver": partial(Lead, [names[1]], [])}
    taken = [[team.take_lead("taker").pushes[0] for team in teams] for _ in range(50)]
    assert [set(names) for names in zip(*taken, strict=True)] == [{"b"}, {"b", "d"}]
