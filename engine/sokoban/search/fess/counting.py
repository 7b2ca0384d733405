"""Count-based searches that pull from the goals, each longer than the last and with weights drawn afresh."""

from collections.abc import Generator
from contextlib import closing, suppress

from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.fess.count_search import CountSearch
from engine.sokoban.search.fess.searches import SpaceSearch, Steps
from engine.sokoban.search.fess.settings import FessSettings, draw
from engine.sokoban.search.team import Team

# Each field's choices, as count_search.pxd describes them.
WEIGHTS = {
    "misplaced": (120, 200, 300),
    "distance": (10, 20, 20, 60),
    "near": (50, 70),
    "wide": (30, 60),
    "progress": (0, 50),
    "assigning": (0, 1, 1),
}
_FIRST_LIFE, _LIFE_GROWTH = 30, 1.8  # in slices
_PULLS_PER_SLICE = 20_000  # about the most that it queues
_POSITIONS_PER_NODE = 8  # they cost about so many times less
_SHARED = 0.2  # of its memory, which goes to the table that they all share


class Counting(SpaceSearch):
    def __init__(self, team: Team, memory_bytes: int) -> None:
        super().__init__(team, int(_SHARED * memory_bytes))
        self._own_bytes = int((1 - _SHARED) * memory_bytes)

    def _steps(self) -> Steps:
        life: float = _FIRST_LIFE * self.team.life_factor
        while True:
            with closing(Memory(self._own_bytes)) as memory, suppress(MemoryError):
                if not (yield from self._search(int(life), memory)):
                    life *= _LIFE_GROWTH
            yield None

    def _search(self, slices: int, memory: Memory) -> Generator[None, None, bool]:
        """Whether it ended before its time."""
        table, end, random = self._space.table, self._space.ends[True], self._random
        weights, room = draw(WEIGHTS, random), slices * _PULLS_PER_SLICE
        search = CountSearch(table, end.targets, weights, memory, room, random.getrandbits(60))
        for root in end.roots:
            search.start_from(*table.positions.position(root))
        nodes = 0
        while (slices := slices - 1) and not search.ended:
            self.team.clock.run(search)
            before, nodes, used = nodes, search.positions.count // _POSITIONS_PER_NODE, memory.used
            self.nodes += nodes - before
            self.memory_bytes += used
            yield None
            self.memory_bytes -= used
        if search.met:
            pulls = [pull[:2] for pull in search.positions.trail(search.met)]
            table.follow(end.detector, pulls, FessSettings.effort)
        return search.ended
