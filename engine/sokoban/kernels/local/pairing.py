"""A few misplaced boxes, each with a target, kept up as boxes move. It is quicker than an assignment."""

import cython
from cython.cimports.engine.sokoban.kernels.local.distances import PushDistances
from cython.cimports.engine.sokoban.kernels.local.pairing import Misplaced


class Pairing:
    def __init__(self, distances: PushDistances) -> None:
        self.distances = distances

    def move(self, misplaced: cython.pointer[Misplaced], box: cython.int, target: cython.int) -> cython.void:
        """There must be room for one more pair."""
        moved = self._shift(misplaced, box, target)
        if moved >= 0:
            self._swap_targets(misplaced, moved)

    def _shift(self, misplaced: cython.pointer[Misplaced], box: cython.int, target: cython.int) -> cython.int:
        """Return the pair that changed, whose distance is not yet counted, or -1 if it is gone."""
        pairs = misplaced.pairs
        moved: cython.int = misplaced.count
        filled: cython.int = -1
        for index in range(misplaced.count):
            moved = index if pairs[index].box == box else moved
            filled = index if pairs[index].target == target else filled
        if moved == misplaced.count:
            pairs[moved].target = box
            misplaced.count += 1
        else:
            misplaced.distance -= self.distances.between(box, pairs[moved].target)
        pairs[moved].box = target
        if filled < 0:
            return moved
        if filled != moved:  # the box that was bound for this cell takes over the moved one's target
            misplaced.distance -= self.distances.between(pairs[filled].box, target)
            pairs[moved].box = pairs[filled].box
        misplaced.count -= 1
        pairs[filled] = pairs[misplaced.count]
        return -1 if filled == moved else filled if moved == misplaced.count else moved

    def _swap_targets(self, misplaced: cython.pointer[Misplaced], moved: cython.int) -> cython.void:
        """Count the pair's distance, after the best swap of targets with another pair."""
        pairs = misplaced.pairs
        box, target = pairs[moved].box, pairs[moved].target
        own = self.distances.between(box, target)
        least, partner = own, moved
        for index in range(misplaced.count):
            swapped = self.distances.between(pairs[index].box, target)
            swapped += self.distances.between(box, pairs[index].target)
            swapped -= self.distances.between(pairs[index].box, pairs[index].target)
            if swapped < least:
                least, partner = swapped, index
        pairs[moved].target, pairs[partner].target = pairs[partner].target, target
        misplaced.distance += least
