"""Each Sokoban search of every portfolio, by itself, with fixed work and several seeds."""

from contextlib import closing
from functools import cache, partial
from itertools import islice, product
from unittest.mock import patch

from engine.sokoban import Level, Metric, verify
from engine.sokoban.jobs.scheduler import Clock, Scheduler
from engine.sokoban.search.auto import AUTO, auto_scheduler
from engine.sokoban.search.fess.searches import Steady
from engine.sokoban.search.fess.settings import FessSettings
from engine.sokoban.search.proof import PROOFS
from engine.sokoban.shorten import rounds
from tests.engine.sokoban.search.alone import GOAL_ROOM, answer_of, team_for
from tests.strength import runs

SEEDS = range(3)
MOST_WORK = 20_000_000
ENTRIES = {entry.name: entry for portfolio in (*PROOFS.values(), AUTO) for entry in portfolio}
SHORTENING = {entry.name: entry for entry in rounds.SHORTENING}

# Sasquatch levels that suit each.
SOLVING = {
    "forward-packing": (10, 25, 27),
    "backward-packing": (10, 22, 27),
    "forward-policy": (3, 12, 20, 25),
    "backward-policy": (10, 13, 22, 27),
    "counting": (8, 10, 14),
    "hasty": (12, 22, 27),
    "beams": (3, 10, 13),
    "parts": (10, 12, 13),
    "small": (8, 14),
    "astar": (8, 14),
    "astar-backward": (8, 14),
    "bfs": (14,),
}
BOUNDING = {"lower-bound": (3, 10, 13), "upper-bound": (3, 10)}
UNSEEDED = ("small", "astar", "astar-backward", "bfs", "lower-bound")


def levels_for(name):
    if name == "packer":
        return [Level(GOAL_ROOM)]
    return [runs.level(f"sasquatch {number}") for number in (SOLVING | BOUNDING)[name]]


@cache
def attempts(name):
    """For each level and seed: its own solution or None, the work of the run, and the bounds."""
    portfolio = [ENTRIES[name]]
    found = []
    for level, seed in product(levels_for(name), [0] if name in UNSEEDED else SEEDS):
        with closing(Scheduler(portfolio, team := team_for(level, seed), 1 << 28)) as scheduler:
            while not (answer := scheduler.advance()) and team.clock.work < MOST_WORK:
                pass
        solution = answer.solution if answer else None
        assert solution is None or verify(level, solution).valid
        found.append((solution, team.clock.work, team.bounds))
    return found


@cache
def shortened(name):
    """For each seed, what two of its rounds make of the forward search's solution."""
    level, found = runs.level("sasquatch 10"), []
    given = answer_of(partial(Steady, settings=FessSettings(nearer_first=True)), team_for(level)).solution
    for seed in SEEDS:
        pool, puzzle = rounds.Pool(Metric.PUSHES, [given]), team_for(level).puzzle
        with patch.object(rounds, "SHORTENING", [SHORTENING[name]]):
            worker = rounds.RoundWorker(
                level, level.start, puzzle, pool, auto_scheduler, 1 << 28, seed, Clock()
            )
        worker.round_part = 0.2
        with closing(worker), closing(rounds.rounds(pool, [worker], lambda: 2)) as all_rounds:
            for (slices,) in islice(all_rounds, 2):
                list(slices)
        found.append(pool.best)
    return found
