"""The moves that a neighbourhood's fixed pushes take with no free box in the way: a lower bound."""

import cython
from cython.cimports.engine.sokoban.kernels.core.routes import FAR
from cython.cimports.engine.sokoban.kernels.core.walks import Walks
from cython.cimports.engine.sokoban.kernels.shorten.fixed_walks import MOST_FIELD_CELLS, MOST_GAPS
from cython.cimports.engine.sokoban.kernels.shorten.neighbourhood import Neighbourhood
from cython.cimports.engine.sokoban.kernels.shorten.push_list import behind
from cython.cimports.libc.string import memset


class FixedWalks:
    def __init__(self, neighbourhood: Neighbourhood, walks: Walks) -> None:
        self.neighbourhood, self.maze, self.walks = neighbourhood, neighbourhood.maze, walks
        self.fields = neighbourhood.memory.shorts(MOST_FIELD_CELLS)

    def measure(self) -> cython.bint:
        """False if the neighbourhood is too large for its tables."""
        last = self.neighbourhood.last_gap
        if last >= min(MOST_GAPS, MOST_FIELD_CELLS // self.maze.size):
            return False
        later: cython.int = 0
        for gap in range(last, -1, -1):
            self.later[gap] = later + (self._run_moves(gap) if gap < last else 0)
            self._fill_field(gap)
            later = self.later[gap] + self.field(gap)[self.neighbourhood.player_at(gap)]
        return True

    def _run_moves(self, gap: cython.int) -> cython.int:
        """Of the run after the gap."""
        fixed, first = self.neighbourhood.fixed, self.neighbourhood.made_before[gap]
        moves: cython.int = 1
        for index in range(self.neighbourhood.made_before[gap + 1] - 1, first, -1):
            self.neighbourhood.seek(index)
            moves += 1 + self.walks.between(fixed[index - 1].source, behind(fixed + index))
        return moves

    def _fill_field(self, gap: cython.int) -> cython.void:
        field, stand = self.field(gap), self.neighbourhood.stand_after(gap)
        memset(field, 0xFF if stand else 0, 2 * self.maze.size)
        self.maze.work += 10 + self.maze.size // 32
        if stand:
            self.neighbourhood.seek(self.neighbourhood.made_before[gap])
            self.walks.measure(stand, 0)
            for index in range(self.maze.area_size):
                field[self.maze.area[index]] = min(self.walks.steps[self.maze.area[index]], FAR - 1)
