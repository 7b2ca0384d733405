"""Greedy packing, for a level that is the same errand many times over. It never proves anything.

Each attempt finds an order for the goals and fills them one by one, with no search of the whole. The boxes
that it leaves over go earlier the next time (squeaky wheel optimization: Joslin and Clements, 1999).
"""

from collections import Counter
from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from itertools import count
from random import Random

from engine.sokoban.jobs.scheduler import GIVEN_UP, SLICE, Answer, Search, Slices
from engine.sokoban.kernels.local.packer import Packer
from engine.sokoban.kernels.local.peeling import Peeling
from engine.sokoban.results import Status
from engine.sokoban.search.parts.by_parts import opening_pushes
from engine.sokoban.search.team import Lead, Team, Trip

_SLICES_PER_BOX = 0.5  # after which it begins no attempt: it mostly succeeds at once or never
_SLICES_IF_CLOSE = 470  # more
_CLOSE = 0.8  # of the goals, filled
_OPENING_SLICES = (0, 3, 6)  # by attempt, in turn
_URGENCY = 60  # in pushes, for a box that an attempt left over
_URGENCY_KEPT = 0.8  # from one attempt to the next
_TRIES = 30  # ways of stepping aside, before it takes trips back
_MOST_STEPS_ASIDE = 5
_SETBACKS = 3  # times in a layer that it takes trips back, before the attempt fails


class GreedyPacker(Search[Team]):
    def __init__(self, team: Team, memory_bytes: int) -> None:
        super().__init__(team, memory_bytes)
        self._puzzle, self._random = team.puzzle, Random(team.seed)
        self._opening: Sequence[Trip] = []
        self._furthest = self._slices = 0
        self._urgency = Counter[int]()

    def run(self) -> Slices:
        for number in count():
            close = self._furthest >= _CLOSE * len(self._puzzle.goals)
            if self._slices >= _SLICES_PER_BOX * len(self._puzzle.boxes) + close * _SLICES_IF_CLOSE:
                break
            if (solution := (yield from self._attempt(number))) is not None:
                return Answer(Status.SOLVED, solution)
        return GIVEN_UP

    def _attempt(self, number: int) -> Generator[None, None, str | None]:
        puzzle, slices = self._puzzle, _OPENING_SLICES[number % len(_OPENING_SLICES)]
        yield
        self._slices += slices + 1
        self._opening = yield from opening_pushes(self.team, self._random, slices, self.memory.limit)
        boxes, player = set(puzzle.boxes), puzzle.player
        for trip in self._opening:
            boxes, player = boxes - {trip[0]} | {trip[-1]}, trip[-2]
        layers = yield from self._layers(boxes, len(boxes) if number % 2 else 2)
        packer = Packer(puzzle.grid.maze(boxes=boxes), puzzle.goals, player, self._random.getrandbits(60))
        packer.hurry(self._urgency)
        yield from self._in_slices(packer, self._fill(packer, layers))
        trips = [*self._opening, *packer.trips]
        if not packer.lacks(puzzle.goals):
            return puzzle.grid.moves(puzzle.boxes, puzzle.player, trips)
        self._hurry(packer.loose_boxes(), trips)
        return None

    def _in_slices(self, kernel: Packer | Peeling, steps: Iterable[None]) -> Iterator[None]:
        charged = 0
        for _ in steps:
            if kernel.work >= charged + SLICE:
                self.team.clock.work += kernel.work - charged
                charged, self._slices = kernel.work, self._slices + 1
                yield
        self.team.clock.work += kernel.work - charged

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
        peeling = Peeling(self._puzzle.grid.maze(), boxes, self._puzzle.goals)
        layers: list[list[int]] = []
        yield from self._in_slices(peeling, map(layers.append, iter(lambda: peeling.peel(least_sources), [])))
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
                    self._note_furthest(wanted - lacking, Lead([*self._opening, *packer.trips], []))
                setbacks += 1
                if setbacks > _SETBACKS or len(packer.trips) == first_trip:
                    return
                packer.take_back(max(len(packer.trips) - 2**setbacks, first_trip))

    def _note_furthest(self, filled: int, lead: Lead) -> None:
        """A line that has filled a good part of the goals stays on offer, also once it has given up."""
        self._furthest = filled
        if 3 * filled > len(self._puzzle.goals):
            self.team.leads["packer"] = lambda: lead

    def _pack_one(self, packer: Packer) -> Generator[None, None, bool]:
        before = len(packer.trips)
        yield
        self.nodes += 1
        if packer.pack():
            return True
        for tried in range(_TRIES):
            for _ in range(1 + tried * _MOST_STEPS_ASIDE // _TRIES):
                yield
                self.nodes += 1
                if packer.step_aside() and packer.pack():
                    return True
            packer.take_back(before)
        return False
