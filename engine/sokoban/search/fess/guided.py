"""Searches that a learned policy guides, from each end towards what the other has reached.

The policy is a small network that tells which move of a solution comes next (as in Orseau and Lelis, 2021).
It sees what lies around a move, what the move changes, and how it bears on the last few. It is never told
where on the board a move is, so it cannot know a level. `benchmarks/sokoban_policy.py` fits it.

Each search is short, and draws its settings afresh. Mostly it aims at the other end's most open position,
and favours the moves of its own end's last line, so the two lines are mended in turn until they meet.
"""

import gzip
from collections.abc import Generator
from functools import cache
from importlib.resources import files
from random import Random

from engine.sokoban.kernels.policy.network import Network
from engine.sokoban.kernels.policy.policy import Policy
from engine.sokoban.kernels.policy.policy_search import PolicySearch
from engine.sokoban.search.fess.searches import SpaceSearch, Steps
from engine.sokoban.search.fess.settings import Planning, Sinks, draw
from engine.sokoban.search.living_sets import LivingSets
from engine.sokoban.search.team import Team

WEIGHT_FILES = "pushes.weights.gz", "pulls.weights.gz"  # by whether it pulls

# Each field's choices, as policy_search.pxd describes them.
SETTINGS = {
    "memory_percent": (70, 85, 92),
    "discrepancy": (8, 20),
    "noise": (0, 0, 16),
    "loyalty": (0, 16, 16),
    "haste": (0, 2, 4),
    "out_of_plan": (1, 64),
    "region_steps": (0, 1),
    "region": (16, 32),
    "held": (8, 16),
    "misplaced": (4, 10),
    "distance": (2,),
}
_FIRST_LIFE, _LIFE_GROWTH = 5, 1.02  # in slices
_REWARD = 2  # more life, for each slice that packs more than any before
_PLANNING = 0.2  # of a life
_AIMED = 0.85  # of the searches; the rest go for the true targets
_AIMED_SHORT = 0.33  # of those: at an earlier position, since the other line may have gone wrong
_AFRESH = 0.65  # of the searches: from the roots alone
_LEARNING_FACTOR = 50  # a position here costs so many of theirs, so learning waits for a like expense
_MOST_STARTS = 30  # along a line


@cache
def network(pulling: bool) -> Network:
    return Network(gzip.decompress(files(__package__).joinpath(WEIGHT_FILES[pulling]).read_bytes()))


def draw_planning(random: Random, pulling: bool) -> Planning:
    sinks = random.choice([Sinks.NONE, Sinks.EVERY, *[Sinks.EVERY if pulling else Sinks.BASIN] * 2])
    return Planning(sinks, partial=random.random() < 0.5)


class Guided(SpaceSearch):
    def __init__(self, team: Team, memory_bytes: int, pulling: bool) -> None:
        super().__init__(team, memory_bytes)
        self._pulling = pulling

    def _steps(self) -> Steps:
        life: float = _FIRST_LIFE * self.team.life_factor
        while True:
            yield from self._learn_living_sets()
            search = yield from self._begin(max(int(life * _PLANNING), 1))
            left = int(life)
            while (left := left - 1) and not search.ended:
                left += _REWARD * self.team.clock.run(search)
                yield None
            life *= 1 if search.ended else _LIFE_GROWTH
            self._space.retire(search)

    def _learn_living_sets(self) -> Steps:
        table, sets = self._space.table, self.team.shared(LivingSets)
        if 0 < sets.cost < _LEARNING_FACTOR * table.positions.count:
            yield from sets.learn(table.memory)
            if sets.by_direction:
                table.keep_to(*sets.by_direction)

    def _begin(self, planning: int) -> Generator[None, None, PolicySearch]:
        random, table, end = self._random, self._space.table, self._space.ends[self._pulling]
        last = random.choice(end.open_nodes() or end.roots)
        guide, order = yield from end.plan(draw_planning(random, self._pulling), planning, self._draw_aim())
        policy = Policy(network(self._pulling), table.positions, end.detector, guide, order)
        if self.team.pushes:
            policy.keep_to(self.team.pushes)
        search = PolicySearch(self._number, table, policy, draw(SETTINGS, random), random.getrandbits(60))
        line = [] if random.random() < _AFRESH else table.positions.line(last)[::-1]
        search.start_from([*end.roots, *line[:: 1 + len(line) // _MOST_STARTS][::-1]])
        search.favour_line(last)
        end.searches[self._number] = search
        return search

    def _draw_aim(self) -> int:
        random, others = self._random, self._space.ends[not self._pulling].open_nodes()
        if not others or random.random() > _AIMED:
            return 0
        line: list[int] = self._space.table.positions.line(random.choice(others))
        return random.choice(line) if random.random() < _AIMED_SHORT else line[-1]
