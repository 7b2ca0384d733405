"""Greedy packing, for a level that is the same errand many times over. It never proves anything.

Each attempt finds an order for the goals and fills them one by one, with no search of the whole. The boxes
that it leaves over go earlier the next time (squeaky wheel optimization: Joslin and Clements, 1999).
"""

from collections import Counter
from collections.abc import Collection, Generator, Iterator, Sequence
from itertools import count
from random import Random

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.kernels.local.packer import Packer
from engine.sokoban.kernels.local.peeling import Peeling
from engine.sokoban.results import Status
from engine.sokoban.search.leads import Lead, Trip
from engine.sokoban.search.parts.by_parts import opening_pushes
from engine.sokoban.search.worker import Answer, Worker

_SLICE = 400_000
_SLICES_PER_BOX = 1.5  # after which it begins no attempt
_SLICES_IF_CLOSE = 350  # more
_CLOSE = 0.8  # of the goals, filled
_OPENING_SLICES = (0, 3, 6)  # by attempt, in turn
_URGENCY = 60  # in pushes, for a box that an attempt left over
_URGENCY_KEPT = 0.8  # from one attempt to the next
_TRIES = 30  # ways of stepping aside, before it takes trips back
_MOST_STEPS_ASIDE = 5
_SETBACKS = 3  # times in a layer that it takes trips back, before the attempt fails


class GreedyWorker(Worker):
    def __init__(self, puzzle: Puzzle, seed: int, memory_bytes: int) -> None:
        self._puzzle, self._random, self._memory_bytes = puzzle, Random(seed), memory_bytes
        self._opening: Sequence[Trip] = []
        self._furthest, self._lead = 0, Lead([], [])
        self._urgency = Counter[int]()
        self._slices = self._run()

    def advance(self) -> Answer | None:
        return next(self._slices)

    def lead(self) -> Lead | None:
        """Only one that has filled a good part of the goals."""
        return self._lead if 3 * self._furthest > len(self._puzzle.goals) else None

    def close(self) -> None:
        self._slices.close()

    def _run(self) -> Generator[Answer | None, None, None]:
        self.phase, slices = "searching", 0
        for attempt in count():
            close = self._furthest >= _CLOSE * len(self._puzzle.goals)
            self.given_up = slices >= _SLICES_PER_BOX * len(self._puzzle.boxes) + close * _SLICES_IF_CLOSE
            for answer in self._attempt(attempt):
                slices += 1
                yield answer

    def _attempt(self, number: int) -> Iterator[Answer | None]:
        puzzle, slices = self._puzzle, _OPENING_SLICES[number % len(_OPENING_SLICES)]
        yield None
        self._opening = yield from opening_pushes(puzzle, self._random, slices, self._memory_bytes)
        boxes, player = set(puzzle.boxes), puzzle.player
        for trip in self._opening:
            boxes, player = boxes - {trip[0]} | {trip[-1]}, trip[-2]
        layers = yield from self._layers(boxes, len(boxes) if number % 2 else 2)
        packer = Packer(puzzle.grid.maze(boxes=boxes), puzzle.goals, player, self._random.getrandbits(60))
        packer.hurry(self._urgency)
        until = _SLICE
        for _ in self._fill(packer, layers):
            self.nodes += 1
            if packer.work >= until:
                until = packer.work + _SLICE
                yield None
        trips = [*self._opening, *packer.trips]
        if not packer.lacks(puzzle.goals):
            yield Answer(Status.SOLVED, puzzle.grid.moves(puzzle.boxes, puzzle.player, trips))
        self._hurry(packer.loose_boxes(), trips)

    def _hurry(self, left_over: Collection[int], trips: Sequence[Trip]) -> None:
        """The next attempts take these boxes sooner, from any cell where they stood."""
        boxes, cells = set(left_over), set(left_over)
        for trip in reversed(trips):
            if trip[-1] in boxes:
                boxes.remove(trip[-1])
                boxes.add(trip[0])
                cells.add(trip[0])
        self._urgency = Counter({cell: int(old * _URGENCY_KEPT) for cell, old in self._urgency.items()})
        self._urgency.update(dict.fromkeys(cells, _URGENCY))

    def _layers(self, boxes: Collection[int], least_sources: int) -> Generator[None, None, list[list[int]]]:
        """In the order to fill them. The goals that could not be peeled come first."""
        maze = self._puzzle.grid.maze()
        peeling, layers, until = Peeling(maze, boxes, self._puzzle.goals), [], _SLICE
        while layer := peeling.peel(least_sources):
            layers.append(layer)
            if peeling.work >= until:
                until = peeling.work + _SLICE
                yield
        return [peeling.remaining(), *reversed(layers)]

    def _fill(self, packer: Packer, layers: Sequence[Sequence[int]]) -> Iterator[None]:
        """It yields after each trip that it looks for."""
        wanted = 0
        for layer in layers:
            packer.want(layer)
            wanted, first_trip, setbacks = wanted + len(layer), len(packer.trips), 0
            while lacking := packer.lacks(layer):
                if (yield from self._pack_one(packer)):
                    continue
                if wanted - lacking > self._furthest:
                    self._furthest, self._lead = wanted - lacking, Lead([*self._opening, *packer.trips], [])
                setbacks += 1
                if setbacks > _SETBACKS or len(packer.trips) == first_trip:
                    return
                packer.take_back(max(len(packer.trips) - 2**setbacks, first_trip))

    def _pack_one(self, packer: Packer) -> Generator[None, None, bool]:
        before = len(packer.trips)
        yield
        if packer.pack():
            return True
        for tried in range(_TRIES):
            for _ in range(1 + tried * _MOST_STEPS_ASIDE // _TRIES):
                yield
                if packer.step_aside() and packer.pack():
                    return True
            packer.take_back(before)
        return False
