"""The features of a position, and of the position after each of its macro moves.

A move's features come from the position's own and from the two cells involved, without making the move.
"""

import cython
from cython.cimports.engine.native import scramble
from cython.cimports.engine.sokoban.kernels.core.bitset import common, has
from cython.cimports.engine.sokoban.kernels.core.layout import MOST_BOXES, make_move, source_of
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.min_cost_matching import MinCostMatching
from cython.cimports.engine.sokoban.kernels.core.routes import FAR, Routes
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.transposition_table import StoredPosition
from cython.cimports.engine.sokoban.kernels.core.work import (
    BOX_FEATURES_WORK,
    MOVE_FEATURES_WORK,
    simple_steps,
)
from cython.cimports.engine.sokoban.kernels.deadlock.corrals import Corrals
from cython.cimports.engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from cython.cimports.engine.sokoban.kernels.fess.bidirectional_table import BidirectionalTable, load_living
from cython.cimports.engine.sokoban.kernels.fess.features import (
    CONNECTIVITY_ADVISOR,
    DISTANCE_ADVISOR,
    DISTANCE_BITS,
    DOORWAY_ADVISOR,
    DOORWAYS_BITS,
    EXPLORER_ADVISOR,
    HOTSPOT_ADVISOR,
    HOTSPOTS_BITS,
    IMMOBILE,
    OPENER_ADVISOR,
    OUT_OF_PLAN_ADVISOR,
    OUT_OF_PLAN_BITS,
    PACKING_ADVISOR,
    REGIONS_BITS,
    REMOTENESSES,
    UNPACKED_BITS,
    Candidate,
    Features,
)
from cython.cimports.engine.sokoban.kernels.fess.hotspots import Hotspots
from cython.cimports.engine.sokoban.kernels.fess.packing_order import PackingOrder
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset

SCATTER = cython.declare(cython.int, 32)  # the noise in a remoteness, whose unit is a quarter of a cell


class BoxChoice:
    """Which boxes a search moves: all that can move, those of a PI-corral, or a few near ones."""

    def __init__(self, detector: DeadlockDetector, routes: Routes, most_boxes: int, seed: int) -> None:
        self.detector, self.maze, self.routes = detector, detector.maze, routes
        self.corrals, self.most_boxes, self.seed = Corrals(self.maze, detector.targets), most_boxes, seed

    def choose(self) -> cython.void:
        """After a survey and a flood. It loses no solution."""
        narrowed: cython.bint = not self.routes.pulling and self.corrals.narrow(self.detector.dead, True)
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            sides = self.reach[index] = self.maze.reached_sides(box)
            self.fences[index] = sides != self.maze.free_sides(box)
            self.sides[index] = sides if not narrowed and self.routes.can_move(box, sides) else 0
        for push in range(self.corrals.push_count if narrowed else 0):
            self.sides[self.maze.slot[self.corrals.pushes[push] >> 2]] |= 1 << (self.corrals.pushes[push] & 3)

    def keep_near(self, focus: cython.int, loose: cython.pointer[cython.const[uint64_t]]) -> cython.void:
        """Drop all but about `most_boxes`, so that a position has few moves however many boxes there are."""
        remoteness = cython.declare(cython.int[MOST_BOXES])
        counts = cython.declare(cython.int[REMOTENESSES])
        memset(counts, 0, cython.sizeof(counts))
        for index in range(self.maze.box_count):
            remoteness[index] = self._remoteness(index, focus, loose)
            counts[remoteness[index]] += 1
        limit: cython.int = 0
        kept: cython.int = counts[0]
        while kept < self.most_boxes and limit < IMMOBILE - 1:
            limit += 1
            kept += counts[limit]
        for index in range(self.maze.box_count):
            if remoteness[index] > limit:
                self.sides[index] = 0

    def _remoteness(
        self, index: cython.int, focus: cython.int, loose: cython.pointer[cython.const[uint64_t]]
    ) -> cython.int:
        """A packed box counts as farther. The noise is the same whenever the position is evaluated."""
        if not self.sides[index]:
            return IMMOBILE
        box = self.maze.boxes[index]
        rank: cython.int = 4 * self.maze.apart(box, focus) if focus else 0
        rank += scramble(self.detector.state.hash + self.seed + box) % SCATTER
        return min(rank + (0 if has(loose, self.detector.layout.index[box]) else SCATTER), IMMOBILE - 1)


# Past this, a long trip takes several moves, so that one position never takes long.
MOST_MOVES = cython.declare(cython.int, 16_000)


class FeatureEvaluator:
    def __init__(
        self,
        detector: DeadlockDetector,
        guide: Targets,
        order: PackingOrder,
        hotspots: Hotspots,
        *,
        assigning: bool,
        nearer_first: bool,
        plan_weight: int,
        most_boxes: int,
        noise: cython.int,
        seed: uint64_t,
    ) -> None:
        """If `assigning`, distance is the cheapest assignment's; if not, to each box's nearest target."""
        self.assigning, self.nearer_first = assigning, nearer_first
        self.plan_weight = plan_weight
        self.detector, self.order, self.hotspots = detector, order, hotspots
        self.state, self.maze, self.layout, self.targets = (
            detector.state,
            detector.maze,
            detector.layout,
            guide,
        )
        self.routes = Routes(self.maze, pulling=self.targets.pulling)
        self.choice = BoxChoice(detector, self.routes, most_boxes, seed)
        self.matching = MinCostMatching(self.targets.count)
        self.memory = memory = Memory()
        self.visited = cython.cast(cython.pointer[uint32_t], memory.ints(self.maze.size))
        self.hotspots_at, self.distance_at = memory.ints(self.maze.size), memory.ints(self.maze.size)
        room: cython.size_t = MOST_MOVES + 4 * self.targets.count
        self.candidates = cython.cast(cython.pointer[Candidate], memory.take(room * cython.sizeof(Candidate)))
        self.nearest = memory.shorts(self.maze.size)
        for cell in range(self.maze.size):
            offset: cython.int = scramble(seed + cell) % noise if noise else 0
            self.nearest[cell] = min(self.targets.nearest[cell] + offset, FAR)

    def load(self, node: cython.pointer[StoredPosition]) -> cython.bint:
        """Fill `now` and `candidates`. False if the node is dead after all, by a pattern learned since."""
        if not load_living(self.detector, node):
            return False
        self._evaluate(source_of(node.move))
        return True

    def look_across(self, table: BidirectionalTable, number: uint32_t, effort: cython.int) -> cython.void:
        boxes = self.state.hash
        for index in range(self.candidate_count):
            table.expect(boxes, self.candidates[index].move)
        for index in range(self.candidate_count):
            if table.meets(self.detector, number, boxes, self.candidates[index].move, effort):
                return

    def _evaluate(self, focus: cython.int) -> cython.void:
        self.state.put_in_order()
        self.visit += 1
        self.routes.shunned = self.detector.dead
        self.choice.choose()
        self._measure()
        if self.choice.most_boxes:
            self.choice.keep_near(focus, self.order.loose)
        movable: cython.int = 0
        for index in range(self.maze.box_count):
            movable += self.choice.sides[index] != 0
        self.routes.enough = MOST_MOVES // max(movable, 1)
        self.candidate_count = 0
        for index in range(self.maze.box_count):
            if self.choice.sides[index]:
                self._list_moves(index)
        self.maze.work += MOVE_FEATURES_WORK * self.candidate_count + BOX_FEATURES_WORK * self.maze.box_count

    def _measure(self) -> cython.void:
        self.order.read(self.state)
        self.now = Features(
            out_of_plan=self.order.out_of_plan,
            packed=self.order.packed,
            regions=self.maze.count_regions(),
            doorways=0,
            hotspots=0,
            distance=0,
        )
        most: cython.int = 0
        self.worst_hotspot = -1
        words = self.layout.words
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            self.now.distance += self.nearest[box]
            if has(self.order.loose, self.layout.index[box]):
                self.now.doorways += self.hotspots.doorway[box]
                hindered = common(
                    self.hotspots.hinders + self.layout.index[box] * words, self.order.loose, words
                )
                self.now.hotspots += hindered
                if hindered > most:
                    most, self.worst_hotspot = hindered, box
        if self.assigning:
            self._match()

    def _match(self) -> cython.void:
        """The cheapest assignment. Its prices then say what any one box's move would change."""
        self.matching.clear()
        count = self.maze.box_count
        for index in range(count):
            self.matching.rows[index] = self.targets.row_for(self.maze.boxes[index], self.state.player)
        for on_target in range(1, -1, -1):
            for index in range(count):
                if self.targets.is_target[self.maze.boxes[index]] == on_target:
                    if not self.matching.assign(index):
                        return
                    self.maze.work += simple_steps(self.matching.settled * count) // 2
        self.now.distance = self.matching.total()

    def _weigh_cell(self, cell: cython.int) -> cython.void:
        self.visited[cell] = self.visit
        self.hotspots_at[cell] = self.hotspots.conflicts(cell, self.order.loose)
        self.distance_at[cell] = self.nearest[cell]
        if self.assigning:
            row, price = self.targets.row_for(cell, self.state.player), self.matching.price
            least: cython.int = FAR
            for target in range(self.targets.count):
                least = min(least, row[target] - price[target])
            self.distance_at[cell] = least

    def _list_moves(self, index: cython.int) -> cython.void:
        box = self.maze.boxes[index]
        self.routes.from_box(box, self.choice.sides[index], -1)
        if self.routes.count == 1:
            return
        self._weigh_cell(box)
        loose = has(self.order.loose, self.layout.index[box])
        lifted = self.now
        lifted.regions -= self.routes.stops[0].regions
        lifted.doorways -= loose * self.hotspots.doorway[box]
        lifted.hotspots -= loose * self.hotspots_at[box]
        lifted.distance -= self.distance_at[box]
        words = self.layout.words
        hinders = self.hotspots.hinders + self.layout.index[box] * words
        hindered_by = self.hotspots.hindered_by + self.layout.index[box] * words
        for at in range(1, self.routes.count):
            stop = self.routes.stops + at
            cell = stop.cell
            if self.visited[cell] != self.visit:
                self._weigh_cell(cell)
            after = lifted
            after.packed = self.order.packed_after(box, cell)
            after.out_of_plan = self.order.out_of_plan_after(box, cell)
            after.regions += stop.regions
            after.distance += self.distance_at[cell]
            if after.packed < self.now.packed + loose:
                number = self.layout.index[cell]
                after.doorways += self.hotspots.doorway[cell]
                after.hotspots += self.hotspots_at[cell] - loose * (
                    has(hinders, number) + has(hindered_by, number)
                )
            self.candidates[self.candidate_count] = Candidate(
                score=self.score(cython.address(after)),
                move=make_move(box, cell, stop.side),
                advisors=self._advisors(cython.address(after), index),
            )
            self.candidate_count += 1

    def _advisors(self, after: cython.pointer[cython.const[Features]], index: cython.int) -> uint32_t:
        now = cython.address(self.now)
        joins: cython.bint = after.regions < now.regions
        if after.packed < now.packed:
            return 0
        box = self.maze.boxes[index]
        near_worst_hotspot: cython.bint = (
            self.worst_hotspot >= 0 and self.maze.apart(box, self.worst_hotspot) <= 2
        )
        tidy: cython.bint = after.regions <= now.regions
        packs: cython.bint = after.packed > now.packed and after.out_of_plan <= now.out_of_plan
        back_in_plan: cython.bint = after.out_of_plan < now.out_of_plan
        unblocks: cython.bint = after.doorways < now.doorways
        fewer_hotspots: cython.bint = after.hotspots < now.hotspots
        nearer: cython.bint = self.nearer_first and after.distance < now.distance
        if_tidy: uint32_t = (
            unblocks << DOORWAY_ADVISOR | fewer_hotspots << HOTSPOT_ADVISOR | nearer << DISTANCE_ADVISOR
        )
        if_tidy |= self.choice.fences[index] << EXPLORER_ADVISOR | near_worst_hotspot << OPENER_ADVISOR
        return (
            packs << PACKING_ADVISOR
            | joins << CONNECTIVITY_ADVISOR
            | back_in_plan << OUT_OF_PLAN_ADVISOR
            | (if_tidy if tidy else 0)
        )

    def score(self, features: cython.pointer[cython.const[Features]]) -> uint64_t:
        score: uint64_t = _append(0, 0 if self.plan_weight else features.out_of_plan, OUT_OF_PLAN_BITS)
        unpacked: cython.int = self.order.steps_before[self.order.stage_count] - features.packed
        score = _append(score, max(unpacked, 0) + self.plan_weight * features.out_of_plan, UNPACKED_BITS)
        score = _append(score, features.regions, REGIONS_BITS)
        score = _append(score, features.doorways, DOORWAYS_BITS)
        distance = max(features.distance, 0)
        if self.nearer_first:
            return _append(_append(score, distance, DISTANCE_BITS), features.hotspots, HOTSPOTS_BITS)
        return _append(_append(score, features.hotspots, HOTSPOTS_BITS), distance, DISTANCE_BITS)


@cython.cfunc
@cython.inline
@cython.nogil
def _append(score: uint64_t, value: cython.int, bits: cython.int) -> uint64_t:
    """A value that is too large for its field counts as the largest."""
    return score << bits | min(value, (1 << bits) - 1)
