"""The shortening of one solution, a slice at a time."""

from contextlib import suppress
from random import Random

from engine.sokoban.grid import LETTERS
from engine.sokoban.kernels.memory import Memory
from engine.sokoban.kernels.reviser import Reviser
from engine.sokoban.kernels.script import Script
from engine.sokoban.level import Level, Position
from engine.sokoban.rules import count_pushes, verify

# Work is counted in cells visited, some 200 million a second.
_SLICE = 500_000
_BRIEF_WORK = 200_000_000
_BRIEF_ROOMS = (1024, 4096)  # positions in one attempt
_THOROUGH_ROOMS = (1024, 4096, 16384, 65536)


class Revision:
    """The searches get more room each time that they stop paying. A brief revision also has a budget."""

    def __init__(
        self, level: Level, position: Position, solution: str, memory_bytes: int, *, brief: bool = False
    ) -> None:
        """The solution must be valid, with its pushes in upper case."""
        assert position.player is not None
        self._level, self._position, self._given = level, position, solution
        grid, player = level.grid, level.grid.cell(position.player)
        pushes = _pushes_without_loops(solution, player, dict(zip(LETTERS, grid.steps, strict=True)))
        self._script = Script(grid.yard(boxes=grid.cells(position.boxes & level.floor)), player, pushes)
        self._reviser: Reviser | None = None
        with suppress(MemoryError):  # the loops and the walks are still cut
            self._reviser = Reviser(self._script, grid.yard(), Memory(memory_bytes))
        self._rooms = list(_BRIEF_ROOMS if brief else _THOROUGH_ROOMS)
        self._patience = len(pushes) * (2 if brief else 20)
        self._budget = min(60 * len(pushes) ** 2 * len(position.boxes), _BRIEF_WORK) if brief else None
        self._slice = min((self._budget or _SLICE * 16) // 16, _SLICE) + 1
        self._slices = 0

    @property
    def nodes(self) -> int:
        return self._reviser.nodes if self._reviser else 0

    @property
    def memory_bytes(self) -> int:
        return self._reviser.memory_bytes if self._reviser else 0

    def advance(self) -> bool:
        """Work for some milliseconds. False when there is nothing more to try."""
        reviser = self._reviser
        if not reviser or not self._rooms or not self._script.count:
            return False
        spent = reviser.work / self._budget if self._budget else 0
        if spent >= 1:
            return False
        self._slices += 1
        for_walks = self._slices % 4 == 0 or spent > 0.9
        reviser.revise(self._slice, self._rooms[0] // 4 if for_walks else self._rooms[0], for_walks)
        if reviser.failures > self._patience and self._slices % 4 == 0:
            reviser.failures = 0
            del self._rooms[0]
        return True

    def solution(self) -> str:
        """The best so far, replayed by the rules."""
        replay = verify(self._level, self._script.lurd(), position=self._position)
        if not replay.valid:
            raise AssertionError(f"the shortened solution fails: {replay.problem}")
        return min(self._given, replay.solution, key=lambda moves: (count_pushes(moves), len(moves)))


def _pushes_without_loops(solution: str, player: int, steps: dict[str, int]) -> list[tuple[int, int, int]]:
    """Each push as source, target and the steps before it, less those that come back to a position."""
    random = Random(0)
    cell_keys: dict[int, int] = {}
    pushes: dict[tuple[int, int], tuple[int, int, int]] = {}  # by the position that each leads to
    boxes = walk = 0
    for letter in solution:
        step = steps[letter.lower()]
        player += step
        if letter.islower():
            walk += 1
            continue
        for cell in (player, player + step):
            boxes ^= cell_keys.setdefault(cell, random.getrandbits(128))
        pushes.setdefault((boxes, player), (player, player + step, walk))
        while next(reversed(pushes)) != (boxes, player):
            pushes.popitem()
        walk = 0
    return list(pushes.values())
