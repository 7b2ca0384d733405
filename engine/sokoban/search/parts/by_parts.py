"""Solving by parts: runs of ruin and recreate, each with weights drawn afresh. It never proves anything."""

from collections.abc import Generator
from random import Random

from engine.sokoban.jobs.puzzle import Move, Puzzle
from engine.sokoban.jobs.scheduler import SLICE, Answer, Search, Slices
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.local.bitboards import Bitboards
from engine.sokoban.kernels.local.ruin_and_recreate import RuinAndRecreate
from engine.sokoban.results import Status
from engine.sokoban.search.fess.settings import draw
from engine.sokoban.search.team import Lead, Team, Trip, trips_of

_PARTS = "parts"  # the name on its leads
_PATIENCE_PER_BOX = 600_000  # work with no fewer boxes misplaced, after which a run is given up
_LONG_RUN, _LONG_RUN_EVERY = 8, 2  # times the patience; runs
_LED_RUNS = 0.4  # the share that begin from another search's lead
_MOST_PUSHES_SHOWN = 200
_POSITIONS_PER_NODE = 16  # its positions are not stored, and cost about so many times less than a node

# Each field's choices. They were chosen on downloaded levels; no one setting wins everywhere.
# The kernels' .pxd files say what the fields mean.
WEIGHTS = {
    "misplaced": (40, 100),
    "distance": (16, 40, 80, 80, 130),
    "region": (240, 400, 700, 700),
    "unreached": (16, 40, 70),
    "dead_corral": (500, 1500),
    "players_apart": (300, 900),
    "area": (2, 5, 8),
    "move": (1, 4),
}
ORDERING = {
    "misplaced_percent": (50, 100),
    "region_percent": (30,),
    "depth": (6,),
    "repeat": (15,),
    "far": (12, 30, 60),
    "noise": (60,),
}
EFFORT = {
    "positions": (30, 40, 60),
    "radius": (1, 1, 2),
    "repair_percent": (45, 65),
    "window": (14, 18, 27),
    "deep_percent": (20,),
    "slack": (1, 20),
    "temperature": (70, 200),
    "blame": (4, 10),
    "pushes": (1, 1, 1, 1, 1, 1, 1, 0),
}


class PartsSearch(Search[Team]):
    def __init__(self, team: Team, memory_bytes: int) -> None:
        super().__init__(team, memory_bytes)
        self._puzzle, self._random = team.puzzle, Random(team.seed)
        self._search: RuinAndRecreate | None = None
        self._show_at = 10 * SLICE
        self._runs, self._fewest = 0, len(team.puzzle.boxes)  # the fewest misplaced in any earlier run

    def run(self) -> Slices:
        puzzle = self._puzzle
        search = _new_search(puzzle, self._random, self.memory.limit)
        while True:
            search.restart(*(draw(table, self._random) for table in (WEIGHTS, ORDERING, EFFORT)))
            if self._random.random() < _LED_RUNS and (lead := self.team.take_lead(_PARTS)):
                search.follow(*lead)
            self._search, self._runs = search, self._runs + 1
            self.team.leads[_PARTS] = lambda: Lead(*map(trips_of, search.lines()))
            if (yield from self._improve(search)):
                pushes, pulls = search.lines()
                pushes += [(target, source) for source, target in reversed(pulls)]
                return Answer(Status.SOLVED, puzzle.grid.moves(puzzle.boxes, puzzle.player, pushes))

    def moves_to_best(self) -> list[Move]:
        pushes = self._search.lines()[0] if self._search else []
        return [(source, target, source) for source, target in pushes[:_MOST_PUSHES_SHOWN]]

    def close(self) -> None:
        self._search = None
        self.team.leads.pop(_PARTS, None)

    def _improve(self, search: RuinAndRecreate) -> Generator[None, None, bool]:
        """One run, and whether its lines met."""
        fewest, since = search.misplaced, search.work
        while search.work - since < self._patience(fewest):
            met = self.team.clock.run(search)
            self.nodes, self.memory_bytes = search.nodes // _POSITIONS_PER_NODE, search.memory_bytes
            if met:
                return True
            if self._puzzle.is_large and search.work > self._show_at:
                self._show(search)
            if search.misplaced < fewest:
                fewest, since = search.misplaced, search.work
            yield
        self._fewest = min(self._fewest, fewest)
        return False

    def _patience(self, misplaced: int) -> int:
        """A run that has got as far as any is, now and then, given much longer."""
        longer = misplaced <= self._fewest and self._runs % _LONG_RUN_EVERY == 0
        return _PATIENCE_PER_BOX * len(self._puzzle.boxes) * (_LONG_RUN if longer else 1)

    def _show(self, search: RuinAndRecreate) -> None:
        """On a large level, no other search has a position to show."""
        boxes, player = set(self._puzzle.boxes), self._puzzle.player
        for player, target in search.lines()[0]:
            boxes ^= {player, target}
        self.best, self._show_at = self._puzzle.position(boxes, player), search.work + 100 * SLICE


def opening_pushes(
    team: Team, random: Random, slices: int, memory_bytes: int
) -> Generator[None, None, list[Trip]]:
    """Pushes that join the floor's regions, with no regard for the goals. It yields after each slice."""
    if not slices:
        return []
    search = _new_search(team.puzzle, random, memory_bytes)
    weights, ordering, effort = (draw(table, random) for table in (WEIGHTS, ORDERING, EFFORT))
    search.restart(
        {**weights, "misplaced": 0, "distance": 0, "unreached": 0, "dead_corral": 100_000},
        ordering,
        {**effort, "pushes": 1},
    )
    for _ in range(slices):
        team.clock.run(search)
        yield
    return trips_of(search.lines()[0])


def _new_search(puzzle: Puzzle, random: Random, memory_bytes: int) -> RuinAndRecreate:
    """Half is for its tables of distances. On a large level, where it must run, they yield to the rest."""
    memory = Memory(memory_bytes if puzzle.is_large else memory_bytes // 2)
    board = Bitboards(puzzle.grid.width, puzzle.grid.walls, memory)
    return RuinAndRecreate(
        board, puzzle.boxes, puzzle.goals, puzzle.player, memory_bytes // 2, random.getrandbits(60)
    )
