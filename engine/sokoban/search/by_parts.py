"""Solving by parts: runs of ruin and recreate, each with weights drawn afresh. It never proves anything."""

from collections.abc import Generator
from itertools import count
from random import Random

from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.local.bitboards import Bitboards
from engine.sokoban.kernels.local.ruin_and_recreate import RuinAndRecreate
from engine.sokoban.search.puzzle import Move, Puzzle
from engine.sokoban.search.results import Status
from engine.sokoban.search.worker import Answer, Worker

_SLICE = 300_000
_PATIENCE_PER_BOX = 1_200_000  # work with no fewer boxes misplaced, after which a run is given up
_MOST_PUSHES_SHOWN = 200
_POSITIONS_PER_NODE = 16  # its positions are not stored, and cost about so many times less than a node

# Each field's choices. They were chosen on downloaded levels; no one setting wins everywhere.
# The kernels' .pxd files say what the fields mean.
WEIGHTS = {
    "misplaced": (40, 100),
    "distance": (12, 32, 32, 80),
    "region": (120, 240, 320, 480),
    "unreached": (0, 16, 40),
    "dead_corral": (320, 1000),
    "players_apart": (120, 600),
    "area": (0, 2, 3),
}
ORDERING = {
    "misplaced_percent": (50, 150),
    "region_percent": (40,),
    "depth": (0, 6),
    "repeat": (12,),
    "far": (12, 30, 60),
    "noise": (20, 60),
}
EFFORT = {
    "positions": (20, 40, 80),
    "radius": (1, 1, 2),
    "deep_percent": (20, 30),
    "slack": (0, 20),
    "temperature": (70, 200),
    "blame": (6, 16),
    "pushes": (1,),
    "pulls": (1,),
}


class PartsWorker(Worker):
    def __init__(self, puzzle: Puzzle, seed: int, memory_bytes: int) -> None:
        self._puzzle, self._random, self._memory_bytes = puzzle, Random(seed), memory_bytes
        self._search: RuinAndRecreate | None = None
        self._slices = self._run()

    def advance(self) -> Answer | None:
        return next(self._slices)

    def moves_to_best(self) -> list[Move]:
        pushes = self._search.pushes() if self._search else []
        return [(source, target, source) for source, target in pushes[:_MOST_PUSHES_SHOWN]]

    def close(self) -> None:
        self._slices.close()
        self._search = None

    def _run(self) -> Generator[Answer | None, None, None]:
        puzzle, memory = self._puzzle, Memory(self._memory_bytes // 2)
        board = Bitboards(puzzle.grid.width, puzzle.grid.walls, memory)
        search = RuinAndRecreate(
            board, puzzle.boxes, puzzle.goals, puzzle.player, memory.limit, self._random.getrandbits(60)
        )
        self.phase = "searching"
        for run in count():
            search.restart(*self._draw(run))
            self._search = search
            yield from self._improve(search)

    def _draw(self, run: int) -> list[dict[str, int]]:
        """Every fourth run only pulls, which suits a level whose goals are packed and whose boxes are not."""
        weights, ordering, effort = (
            {name: self._random.choice(choices) for name, choices in table.items()}
            for table in (WEIGHTS, ORDERING, EFFORT)
        )
        return [weights, ordering, {**effort, "pushes": 0} if run % 4 == 1 else effort]

    def _improve(self, search: RuinAndRecreate) -> Generator[Answer | None, None, None]:
        puzzle, fewest, since = self._puzzle, search.misplaced, search.work
        while search.work - since < _PATIENCE_PER_BOX * len(puzzle.boxes):
            met = search.advance(_SLICE)
            self.nodes, self.memory_bytes = search.nodes // _POSITIONS_PER_NODE, search.memory_bytes
            if met:
                yield Answer(Status.SOLVED, puzzle.grid.moves(puzzle.boxes, puzzle.player, search.pushes()))
            if search.misplaced < fewest:
                fewest, since = search.misplaced, search.work
            yield None
