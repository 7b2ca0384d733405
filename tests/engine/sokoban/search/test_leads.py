from itertools import pairwise

import pytest

from engine.sokoban import load_collection, verify
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.search.exchange import Exchange
from engine.sokoban.search.fess.searches import PortfolioWorker
from engine.sokoban.search.leads import Lead, trips_of
from engine.sokoban.search.mixes import GENERAL
from engine.sokoban.search.parts import by_parts
from engine.sokoban.search.worker import Worker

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
    worker, leads = by_parts.PartsWorker(PUZZLE, seed, 1 << 27), []
    while len(leads) < 25 and not worker.advance():
        leads.append(worker.lead())
        assert_legal(leads[-1])
    assert len(set(map(repr, leads))) > 5


def test_the_feature_space_searches_give_legal_leads():
    worker = PortfolioWorker(PUZZLE, GENERAL, 0, 1 << 27)
    while not (lead := worker.lead()) or not (lead.pushes and lead.pulls):
        worker.advance()
    assert_legal(lead)


def test_a_lead_that_meets_ends_the_feature_space_searches():
    level = load_collection("sasquatch3").level(21)
    puzzle = Puzzle(level, level.start)
    parts, portfolio = by_parts.PartsWorker(puzzle, 0, 1 << 27), PortfolioWorker(puzzle, GENERAL, 0, 1 << 27)
    while not parts.advance():
        pass
    portfolio.take_lead = parts.lead
    answer = next(filter(None, (portfolio.advance() for _ in range(60))))
    assert verify(level, answer.solution).valid


def test_a_box_that_comes_back_makes_two_trips():
    assert trips_of([(1, 2), (2, 3), (7, 8), (8, 7)]) == [[1, 2, 3], [7, 8], [8, 7]]


class Giver(Worker):
    def __init__(self, name):
        self.name = name

    def lead(self):
        return Lead([self.name], [])

    advance = close = lambda self: None


def test_only_later_threads_take_leads_from_other_threads():
    exchange, threads = Exchange(2), [[Giver("a"), Giver("b")], [Giver("c"), Giver("d")]]
    for number, workers in enumerate(threads):
        exchange.connect(number, workers, seed=number)
    taken = [[workers[0].take_lead().pushes[0] for workers in threads] for _ in range(50)]
    assert [set(names) for names in zip(*taken, strict=True)] == [{"b"}, {"b", "d"}]
