"""One hidden layer over features with a few values each. It uses integers, so every machine agrees."""

import cython
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.policy.features import FEATURE_COUNT
from cython.cimports.engine.sokoban.kernels.policy.network import HIDDEN, MOST_RECORDED, VALUES, Layer

SHAPE: tuple[int, int] = FEATURE_COUNT * VALUES, HIDDEN
WEIGHT_UNIT = 128


class Network:
    """Threads may share it, unless it records."""

    def __init__(self, weights: bytes) -> None:
        """A signed byte for each unit of each row."""
        if len(weights) != SHAPE[0] * SHAPE[1]:
            raise ValueError("the weights were fitted to other features")
        self.memory = Memory()
        self.rows = cython.cast(cython.pointer[Layer], self.memory.shorts(len(weights)))
        source: cython.p_const_char = weights
        for index in range(FEATURE_COUNT * VALUES * HIDDEN):
            self.rows[index // HIDDEN].unit[index % HIDDEN] = cython.cast(cython.schar, source[index])

    def start_recording(self) -> None:
        """For fitting: keep the rows that are added from now on."""
        self.record, self.recorded = self.record or self.memory.shorts(MOST_RECORDED), 0

    def recording(self) -> bytes:
        """The numbers of those rows, in two bytes each."""
        return cython.cast(cython.p_char, self.record)[: 2 * self.recorded]

    def _note(self, rows: cython.p_const_int, count: cython.int) -> cython.void:
        for index in range(min(count, MOST_RECORDED - self.recorded)):
            self.record[self.recorded] = rows[index]
            self.recorded += 1
