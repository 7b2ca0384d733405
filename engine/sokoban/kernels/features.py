"""The features of a position, and of the position after each of its macro moves.

A move's features come from the position's own and from the two cells involved, without making the move.
"""

import cython
from cython.cimports.engine.sokoban.kernels.bitset import common, has
from cython.cimports.engine.sokoban.kernels.corrals import Corrals
from cython.cimports.engine.sokoban.kernels.features import (
    CLOSER,
    COOLER,
    DOORMAN,
    EXPLORER,
    JOINER,
    OPENER,
    PACKER,
    SHEPHERD,
    Features,
    Option,
)
from cython.cimports.engine.sokoban.kernels.hotspots import Hotspots
from cython.cimports.engine.sokoban.kernels.judge import Judge
from cython.cimports.engine.sokoban.kernels.layout import make_move
from cython.cimports.engine.sokoban.kernels.matcher import Matcher
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.plan import Plan
from cython.cimports.engine.sokoban.kernels.routes import FAR, Routes
from cython.cimports.engine.sokoban.kernels.targets import Targets
from cython.cimports.libc.stdint import uint32_t, uint64_t

from engine.errors import require_compiled
from engine.sokoban.search.recipes import Recipe

require_compiled(cython.compiled, __name__)

# Past this, a long trip takes several moves, so that one position never takes long.
MOST_MOVES = cython.declare(cython.int, 16_000)


class Appraiser:
    def __init__(self, judge: Judge, guide: Targets, plan: Plan, hotspots: Hotspots, recipe: Recipe) -> None:
        self.matching, self.nearer_first, self.may_unpack = (
            recipe.matching,
            recipe.nearer_first,
            recipe.may_unpack,
        )
        self.judge, self.plan, self.hotspots = judge, plan, hotspots
        self.state, self.yard, self.layout, self.targets = (
            judge.state,
            judge.yard,
            judge.layout,
            guide,
        )
        self.corrals, self.matcher = Corrals(self.yard, judge.targets), Matcher(self.targets.count)
        self.routes = Routes(self.yard, pulling=self.targets.pulling)
        self.memory = memory = Memory()
        self.visited = cython.cast(cython.pointer[uint32_t], memory.ints(self.yard.size))
        self.heat_at, self.distance_at = memory.ints(self.yard.size), memory.ints(self.yard.size)
        room: cython.size_t = MOST_MOVES + 4 * self.targets.count
        self.options = cython.cast(cython.pointer[Option], memory.take(room * cython.sizeof(Option)))

    def appraise(self) -> cython.void:
        """Fill `now` and `options` for the state, which must be flooded and surveyed."""
        self.state.put_in_order()
        self.visit += 1
        self._choose_boxes()
        self._measure()
        self.routes.shunned = self.judge.dead
        movable: cython.int = 0
        for index in range(self.yard.box_count):
            movable += self.sides[index] != 0
        self.routes.enough = MOST_MOVES // max(movable, 1)
        self.option_count = 0
        for index in range(self.yard.box_count):
            if self.sides[index]:
                self._list_moves(index)
        self.yard.work += 4 * self.option_count + 8 * self.yard.box_count

    def _choose_boxes(self) -> cython.void:
        narrowed: cython.bint = not self.targets.pulling and self.corrals.narrow(self.judge.dead, True)
        for index in range(self.yard.box_count):
            sides = self.yard.reached_sides(self.yard.boxes[index])
            self.fences[index] = sides != self.yard.free_sides(self.yard.boxes[index])
            self.reach[index] = sides
            self.sides[index] = 0 if narrowed else sides
        for push in range(self.corrals.push_count if narrowed else 0):
            self.sides[self.yard.slot[self.corrals.pushes[push] >> 2]] |= 1 << (self.corrals.pushes[push] & 3)

    def _measure(self) -> cython.void:
        self.plan.read(self.state)
        self.now = Features(
            strays=self.plan.strays,
            packed=self.plan.packed,
            regions=self.yard.count_regions(),
            doorways=0,
            heat=0,
            distance=0,
        )
        most: cython.int = 0
        self.hottest = -1
        words = self.layout.words
        for index in range(self.yard.box_count):
            box = self.yard.boxes[index]
            self.now.distance += self.targets.nearest[box]
            if has(self.plan.loose, self.layout.index[box]):
                self.now.doorways += self.hotspots.doorway[box]
                hindered = common(
                    self.hotspots.hinders + self.layout.index[box] * words, self.plan.loose, words
                )
                self.now.heat += hindered
                if hindered > most:
                    most, self.hottest = hindered, box
        if self.matching:
            self._match()

    def _match(self) -> cython.void:
        """The cheapest assignment. Its prices then say what any one box's move would change."""
        self.matcher.clear()
        count = self.yard.box_count
        for index in range(count):
            self.matcher.rows[index] = self.targets.row_for(self.yard.boxes[index], self.state.player)
        for on_target in range(1, -1, -1):
            for index in range(count):
                if self.targets.is_target[self.yard.boxes[index]] == on_target:
                    if not self.matcher.assign(index):
                        return
                    self.yard.work += self.matcher.settled * count // 4
        self.now.distance = self.matcher.total()

    def _weigh_cell(self, cell: cython.int) -> cython.void:
        self.visited[cell] = self.visit
        self.heat_at[cell] = self.hotspots.heat(cell, self.plan.loose)
        self.distance_at[cell] = self.targets.nearest[cell]
        if self.matching:
            row, price = self.targets.row_for(cell, self.state.player), self.matcher.price
            least: cython.int = FAR
            for target in range(self.targets.count):
                least = min(least, row[target] - price[target])
            self.distance_at[cell] = least

    def _list_moves(self, index: cython.int) -> cython.void:
        box = self.yard.boxes[index]
        self.routes.from_box(box, self.sides[index], -1)
        if self.routes.count == 1:
            return
        self._weigh_cell(box)
        loose = has(self.plan.loose, self.layout.index[box])
        lifted = self.now
        lifted.regions -= self.routes.stops[0].regions
        lifted.doorways -= loose * self.hotspots.doorway[box]
        lifted.heat -= loose * self.heat_at[box]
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
            after.packed = self.plan.packed_after(box, cell)
            after.strays = self.plan.strays_after(box, cell)
            after.regions += stop.regions
            after.distance += self.distance_at[cell]
            if after.packed < self.now.packed + loose:
                number = self.layout.index[cell]
                after.doorways += self.hotspots.doorway[cell]
                after.heat += self.heat_at[cell] - loose * (has(hinders, number) + has(hindered_by, number))
            self.options[self.option_count] = Option(
                score=self.score(cython.address(after)),
                move=make_move(box, cell, stop.side),
                backers=self._backers(cython.address(after), index),
            )
            self.option_count += 1

    def _backers(self, after: cython.pointer[cython.const[Features]], index: cython.int) -> uint32_t:
        now = cython.address(self.now)
        joins: cython.bint = after.regions < now.regions
        if after.packed < now.packed:
            return joins << JOINER if self.may_unpack else 0
        box, width = self.yard.boxes[index], self.yard.width
        near_hottest: cython.bint = (
            self.hottest >= 0
            and abs(box // width - self.hottest // width) + abs(box % width - self.hottest % width) <= 2
        )
        tidy: cython.bint = after.regions <= now.regions
        packs: cython.bint = after.packed > now.packed and after.strays <= now.strays
        herds: cython.bint = after.strays < now.strays
        unblocks: cython.bint = after.doorways < now.doorways
        cools: cython.bint = after.heat < now.heat
        closes: cython.bint = self.nearer_first and after.distance < now.distance
        if_tidy: uint32_t = unblocks << DOORMAN | cools << COOLER | closes << CLOSER
        if_tidy |= self.fences[index] << EXPLORER | near_hottest << OPENER
        return packs << PACKER | joins << JOINER | herds << SHEPHERD | (if_tidy if tidy else 0)

    def score(self, features: cython.pointer[cython.const[Features]]) -> uint64_t:
        score: uint64_t = min(features.strays, 63)
        score = score << 10 | 1023 - features.packed
        score = score << 6 | min(features.regions, 63)
        score = score << 5 | min(features.doorways, 31)
        if self.nearer_first:
            score = score << 12 | max(min(features.distance, 4095), 0)
            return score << 9 | min(features.heat, 511)
        score = score << 9 | min(features.heat, 511)
        return score << 12 | max(min(features.distance, 4095), 0)
