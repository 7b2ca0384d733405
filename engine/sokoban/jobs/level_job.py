"""A job on one level, whose searches all draw on one budget of memory."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from engine.jobs import Job, Limits, Progress, Result
from engine.sokoban.kernels.core.memory import Budget
from engine.sokoban.level import Level

# What Python holds of a level, which no kernel counts.
_SQUARE_BYTES = 40  # its grids, and the list of cells that a flood gives
_BOX_BYTES = 400  # a box and a goal in its sets

_WRITING_BYTES = 128  # a square: the maze, routes and walks that turn pushes into moves


class LevelJob(Job[Progress, Result]):
    """Every block that a kernel takes on its threads is charged to it, and past the limit is a MemoryError.

    So a search need not add up its tables. Its share of `_memory_bytes` only leaves room for the others.
    """

    def __init__(self, level: Level, limits: Limits) -> None:
        super().__init__(limits)
        self._level = level

    @cached_property
    def _memory_bytes(self) -> int:
        level = self._level
        held = level.height * level.width * _SQUARE_BYTES + level.box_count * _BOX_BYTES
        return max(self.limits.spare_bytes - held, 0)

    @cached_property
    def _budget(self) -> Budget:
        reserve = self._level.height * self._level.width * _WRITING_BYTES
        return Budget(self._memory_bytes, min(reserve, self._memory_bytes // 4))

    def run(self) -> Result:
        result: Result = self._budget.run(super().run)
        return result

    def _in_parallel(self, tasks: Sequence[Callable[[], None]]) -> None:
        super()._in_parallel([partial(self._budget.run, task) for task in tasks])
