"""How likely each move is to be the next of a solution, by the network.

Boxes are rated first, since that is cheap. Only for the likeliest need the moves be found and rated.
"""

from collections.abc import Collection

import cython
from cython.cimports.engine.native import popcount
from cython.cimports.engine.sokoban.kernels.core.bitset import has
from cython.cimports.engine.sokoban.kernels.core.layout import (
    MOST_BOXES,
    make_move,
    side_of,
    source_of,
    target_of,
)
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.routes import FAR, Routes, Stop
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.transposition_table import (
    StoredPosition,
    TranspositionTable,
)
from cython.cimports.engine.sokoban.kernels.core.work import RATING_WORK
from cython.cimports.engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from cython.cimports.engine.sokoban.kernels.fess.bidirectional_table import load_living
from cython.cimports.engine.sokoban.kernels.fess.features import BoxChoice
from cython.cimports.engine.sokoban.kernels.fess.packing_order import PackingOrder
from cython.cimports.engine.sokoban.kernels.policy import features as f
from cython.cimports.engine.sokoban.kernels.policy.features import BOX_ROWS, MOVE_ROWS
from cython.cimports.engine.sokoban.kernels.policy.network import (
    BIAS,
    BOX_OUTPUT,
    MOVE_OUTPUT,
    Network,
    clipped,
    row,
    scale,
    scales,
)
from cython.cimports.engine.sokoban.kernels.policy.outlook import CUT_OFF, REACHED, TAKEN, Outlook
from cython.cimports.engine.sokoban.kernels.policy.policy import Outcome, RatedBox, RatedMove, Trip
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset

# So that one position never takes long. A longer trip takes several moves.
MOST_MOVES = cython.declare(cython.int, 8000)
MOST_STOPS = cython.declare(cython.int, 400)

# The rows that are recorded: the position's, each box's, and then by box, all its moves' and each move's.
RECORDED: tuple[int, int, int, int] = f.POSITION_ROWS, BOX_ROWS, f.ALL_MOVES_ROWS, MOVE_ROWS


class Policy:
    def __init__(
        self,
        network: Network,
        positions: TranspositionTable,
        detector: DeadlockDetector,
        guide: Targets,
        order: PackingOrder,
    ) -> None:
        self.network, self.detector, self.targets, self.order = network, detector, guide, order
        self.state, self.maze, self.layout = detector.state, detector.maze, detector.layout
        self.routes = Routes(self.maze, pulling=guide.pulling)
        self.routes.enough = MOST_STOPS
        self.choice = BoxChoice(detector, self.routes, 0, 0)
        self.outlook = Outlook(self.maze, guide, positions)
        self.memory = memory = Memory()
        stops: cython.size_t = MOST_STOPS + 4  # the last one explored can add so many
        self.moves = cython.cast(
            cython.pointer[RatedMove], memory.take((MOST_MOVES + stops) * cython.sizeof(RatedMove))
        )
        self.trips = cython.cast(cython.pointer[Trip], memory.take(stops * cython.sizeof(Trip)))
        self.outcomes = cython.cast(cython.pointer[Outcome], memory.take(stops * cython.sizeof(Outcome)))
        self.is_origin, self.options = memory.octets(self.maze.size), memory.octets(4 * self.maze.size)
        for origin in self.layout.goals if guide.pulling else self.layout.boxes:
            self.is_origin[origin] = True
        for index in range(4 * self.layout.floor_count):
            cell = self.layout.cell[index >> 2]
            distances = guide.row(cell, index & 3)
            for target in range(guide.count):
                self.options[4 * cell + (index & 3)] += distances[target] != FAR

    def keep_to(self, pushes: Collection[tuple[int, int]]) -> None:
        """Rate only moves that are made of these pushes, each from a cell to the next; or that undo them."""
        barred = self.memory.octets(self.maze.size)
        memset(barred, 15, self.maze.size)
        for source, target in pushes:
            side = [self.maze.step[each] for each in range(4)].index(source - target)
            barred[target if self.targets.pulling else source] &= ~(1 << side)
        self.routes.barred = barred

    def rated(self, number: uint32_t) -> list[tuple[tuple[int, int, int], int]]:
        """Every move from a node, a box at a time, with its logit."""
        node = self.outlook.positions.node(number)
        if not load_living(self.detector, node):
            return []
        self.rate_boxes(node)
        for index in range(self.box_count):
            self.rate_moves(self.boxes + index)
        found = []
        for index in range(self.move_count):
            move = self.moves[index].move
            player = target_of(move) + self.maze.step[side_of(move)]
            found.append(((source_of(move), target_of(move), player), self.moves[index].logit))
        return found

    def unpacked(self) -> cython.int:
        return max(self.order.steps_before[self.order.stage_count] - self.order.packed, 0)

    def rate_boxes(self, node: cython.pointer[StoredPosition]) -> cython.void:
        """Fill `boxes` and empty `moves`. The state must be the node's, surveyed and flooded."""
        rows = cython.declare(cython.int[BOX_ROWS])
        self.routes.shunned = self.detector.dead
        self.choice.choose()
        self.order.read(self.state)
        self.outlook.survey(node)
        self._count_nearer()
        self.box_count = self.move_count = 0
        for index in range(self.maze.box_count):
            self.boxes[self.box_count].index = index
            self.box_count += self.choice.sides[index] != 0
        self._describe_position(rows, self.box_count)
        position = self.network.add(self.network.rows[BIAS], rows, f.POSITION_ROWS)
        for index in range(self.box_count):
            rated = self.boxes + index
            self._describe_box(rows, rated.index)
            rated.hidden = self.network.add(position, rows, BOX_ROWS)
            rated.logit = self.network.logit(cython.address(rated.hidden), BOX_OUTPUT)
        self.maze.work += RATING_WORK * (3 + self.maze.box_count // 3 + self.box_count)

    def rate_moves(self, rated: cython.pointer[RatedBox]) -> cython.void:
        """Add those of one box to `moves`."""
        if self.move_count > MOST_MOVES:
            return
        rows = cython.declare(cython.int[MOVE_ROWS])
        box = self.maze.boxes[rated.index]
        self.routes.from_box(box, self.choice.sides[rated.index], -1)
        self._foresee(box)
        bests: cython.int = clipped(self.best.packed, 1) * 5 + clipped(self.best.regions, 2)
        rows[0] = row(f.BEST_OUTCOMES, bests * 3 + clipped(self.best.gain, 1))
        rows[1] = row(f.MOBILITY, scale((self.routes.count - 1) // 2) * 4 + self.routes.stops[0].regions - 1)
        explored = self.network.add(rated.hidden, rows, f.ALL_MOVES_ROWS)
        self.outlook.kind[box] = REACHED
        for at in range(1, self.routes.count):
            stop = self.routes.stops + at
            self._describe_surroundings(rows, stop)
            self._describe_move(rows + f.SURROUNDING_ROWS, box, at)
            total = self.network.add(explored, rows, MOVE_ROWS)
            self.moves[self.move_count] = RatedMove(
                move=make_move(box, stop.cell, stop.side),
                logit=self.network.logit(cython.address(total), MOVE_OUTPUT),
            )
            self.move_count += 1
        self.outlook.kind[box] = TAKEN
        self.maze.work += RATING_WORK * self.routes.count

    def _count_nearer(self) -> cython.void:
        memset(self.nearer, 0, cython.sizeof(self.nearer))
        farthest: cython.int = 0
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            away: cython.int = min(self.targets.nearest[box], MOST_BOXES)
            self.nearer[away + 1] += has(self.order.loose, self.layout.index[box])
            farthest = max(farthest, away)
        for away in range(farthest):
            self.nearer[away + 1] += self.nearer[away]

    def _describe_position(self, rows: cython.p_int, movable: cython.int) -> cython.void:
        count, floor = self.maze.box_count, self.layout.floor_count
        reached: cython.int = 7 * self.outlook.region_area[1] // (floor - count)
        planned: cython.int = self.order.stage_count > 1
        rows[0] = row(f.OPENNESS, min(self.outlook.regions, 7) * 8 + reached)
        rows[1] = row(f.PLAN_LEFT, planned * 32 + scale(self.unpacked()) * 4 + min(self.order.out_of_plan, 3))
        rows[2] = row(f.TRANSPORT, scales(count // 3, self.outlook.distance // count))
        rows[3] = row(f.CROWDING, scale(movable) * 8 + min(16 * count // floor, 7))
        source, target = source_of(self.outlook.last_move), target_of(self.outlook.last_move)
        last: cython.int = 32
        if source:
            last = self.targets.is_target[target] + 2 * self.targets.is_target[source]
            last += 4 * has(self.order.loose, self.layout.index[target])
            last += 8 * min(self.outlook.apart(source, target) // 2, 3)
        rows[4] = row(f.LAST_MOVE, last)

    def _describe_box(self, rows: cython.p_int, index: cython.int) -> cython.void:
        box = self.maze.boxes[index]
        kind, here, is_target = (
            self.outlook.kind + box,
            self.outlook.cells + box,
            self.targets.is_target + box,
        )
        number = self.outlook.assignment.number_at[box]
        goal, left = (
            max(self.outlook.assignment.matching.goal_of[number], 0),
            self.outlook.assignment.pushes_left(number),
        )
        area_behind: cython.int = 0
        targets_behind: cython.int = 0
        new_moves: cython.int = 0
        old_moves: cython.int = 0
        gets_nearer: cython.int = 0
        for side in range(4):
            step, aside = self.maze.step[side], self.maze.step[(side + 1) & 3]
            if kind[step] == CUT_OFF:
                area_behind = max(area_behind, self.outlook.region_area[here[step].region])
                targets_behind |= self.outlook.region_targets[here[step].region] != 0
            rows[side] = row(f.CORNER, kind[step] | kind[step + aside] << 2 | kind[aside] << 4)
            rows[4 + side] = row(f.SIDE, 32 + is_target[step] * 16 + kind[step] * 4 + kind[2 * step])
            if self.choice.sides[index] >> side & 1 and self.routes.shift(box, side) >= 0:
                ahead: cython.int = step if self.targets.pulling else -step
                is_new: cython.int = not here[step].was_reached or here[ahead].left == 1
                new_moves, old_moves = new_moves + is_new, old_moves + 1 - is_new
                gets_nearer |= self.targets.row(box + ahead, side)[goal] < left
                hemmed: cython.int = (kind[ahead + aside] < REACHED) + (kind[ahead - aside] < REACHED)
                rows[4 + side] = row(f.SIDE, is_target[ahead] * 12 + hemmed * 4 + kind[2 * ahead])
        last, earlier = self.outlook.last_move, self.outlook.earlier_move
        to_last = scales(self.outlook.apart(box, source_of(last)), self.outlook.apart(box, target_of(last)))
        to_earlier: cython.int = scale(self.outlook.apart(box, source_of(earlier))) if earlier else 7
        loose: cython.int = has(self.order.loose, self.layout.index[box])
        away: cython.int = min(self.targets.nearest[box], MOST_BOXES)
        rows[8] = row(f.NEAR_LAST_MOVE, to_last if last else 0)
        rows[9] = row(f.NEAR_EARLIER_MOVE, here.entered * 8 + to_earlier)
        rows[10] = row(f.OPENS, scale(area_behind) * 8 + targets_behind * 4 + is_target[0] * 2 + gets_nearer)
        rows[11] = row(
            f.FREED, self.is_origin[box] * 18 + loose * 9 + min(old_moves, 2) * 3 + min(new_moves, 2)
        )
        rows[12] = row(f.IN_THE_WAY, scale(here.box_traffic) * 8 + here.player_traffic * 2 + here.urgent)
        rows[13] = row(f.OWN_WAY, scales(left, self.outlook.blockers[number]))
        rows[14] = row(f.TURN, scales(self.nearer[away], away))

    def _foresee(self, box: cython.int) -> cython.void:
        """Fill `outcomes`, `best` and `trips`, from the box's routes."""
        stops, trips = self.routes.stops, self.trips
        cost = self.outlook.assignment.cost(box, stops[0].side)
        best = Outcome(packed=-FAR, regions=FAR, gain=-2 * FAR)
        for at in range(1, self.routes.count):
            stop, outcome = stops + at, self.outcomes + at
            outcome.packed = self.order.packed_after(box, stop.cell) - self.order.packed
            outcome.regions = stop.regions - stops[0].regions
            outcome.gain = cost - self.outlook.assignment.cost(stop.cell, stop.side)
            best.packed, best.gain = max(best.packed, outcome.packed), max(best.gain, outcome.gain)
            best.regions = min(best.regions, outcome.regions)
            step, there = self.maze.step[stop.side], self.outlook.cells + stop.cell
            if stop.parent > 0:
                trips[at] = trips[stop.parent]
                trips[at].turns += trips[at].turns < 3 and stops[stop.parent].side != stop.side
            else:
                first: cython.int = stop.side if self.targets.pulling else stop.side ^ 2
                trips[at] = Trip(
                    first=first, turns=0, follows_up=not self.outlook.cells[box + step].was_reached
                )
            stand = there + (step if self.targets.pulling else 2 * step)
            trips[at].follows_up |= (1 << there.left | 1 << stand.left) & 0b1110
        self.best = best

    def _describe_surroundings(
        self, rows: cython.p_int, stop: cython.pointer[cython.const[Stop]]
    ) -> cython.void:
        kind, is_target = self.outlook.kind + stop.cell, self.targets.is_target + stop.cell
        dead = self.routes.shunned + stop.cell
        forward: cython.int = stop.side if self.targets.pulling else stop.side ^ 2
        ahead, aside = self.maze.step[forward], self.maze.step[(forward + 1) & 3]
        for hand in range(2):
            out: cython.int = -aside if hand else aside
            rows[hand] = row(f.FLANK, kind[out + ahead] | kind[out] << 2 | kind[out - ahead] << 4)
            rows[2 + hand] = row(f.OUTWARDS, kind[out] | kind[2 * out] << 2 | (dead[out] != 0) << 4)
        rows[4] = row(f.IN_LINE, kind[ahead] | kind[2 * ahead] << 2 | kind[-ahead] << 4)
        rows[5] = row(f.ACROSS, kind[aside] | kind[-aside] << 2 | kind[-2 * ahead] << 4)
        targets: cython.int = is_target[0] | is_target[ahead] << 1 | is_target[-ahead] << 2
        targets |= (is_target[aside] + is_target[-aside]) << 3
        rows[6] = row(f.TARGETS_AROUND, targets | (kind[ahead] != 0 and dead[ahead] != 0) << 5)

    def _describe_move(self, rows: cython.p_int, box: cython.int, at: cython.int) -> cython.void:
        stop, trip, outcome = self.routes.stops + at, self.trips + at, self.outcomes + at
        cell, kind, there = stop.cell, self.outlook.kind + box, self.outlook.cells + stop.cell
        ahead, aside = self.maze.step[trip.first], self.maze.step[(trip.first + 1) & 3]
        goal = self.outlook.assignment.matching.goal_of[self.outlook.assignment.number_at[box]]
        arrives: cython.int = goal >= 0 and self.targets.cell[goal] == cell
        enters: cython.int = self.outlook.kind[cell] == CUT_OFF
        packs: cython.int = clipped(outcome.packed, 2) * 3
        packs += clipped(self.order.out_of_plan_after(box, cell) - self.order.out_of_plan, 1)
        regions: cython.int = clipped(outcome.regions, 2) * 4 + popcount(stop.sides) - 1
        gain: cython.int = 7 + scale(outcome.gain) - scale(-outcome.gain)
        to_last = self.outlook.apart(cell, target_of(self.outlook.last_move))
        options: cython.int = self.options[4 * cell + stop.side]
        lost: cython.int = self.options[4 * box + self.routes.stops[0].side] - options
        rows[0] = row(f.AROUND_START, kind[aside] | kind[-aside] << 2 | kind[-ahead] << 4)
        rows[1] = row(f.ONWARD, self._onward(stop) * 4 + stop.regions - 1)
        rows[2] = row(f.LENGTH, enters * 32 + scale(stop.pushes - 1) * 4 + trip.turns)
        rows[3] = row(f.FOLLOWS_UP, min(there.left, 2 + (there.left > 3)) * 16 + trip.follows_up)
        rows[4] = row(f.PACKS, arrives * 30 + packs * 2 + (outcome.packed == self.best.packed))
        rows[5] = row(f.REGIONS, regions * 2 + (outcome.regions == self.best.regions))
        rows[6] = row(f.GAIN, gain * 4 + min(scale((stop.pushes - outcome.gain) // 2), 3))
        rows[7] = row(f.SHORTFALL, scales(self.best.gain - outcome.gain, self.targets.nearest[cell]))
        traffic: cython.int = scale(there.box_traffic) * 4 + there.player_traffic
        rows[8] = row(f.GETS_IN_THE_WAY, traffic * 2 + self.is_origin[cell])
        rows[9] = row(f.SPAN, scales(to_last, self.outlook.apart(cell, box)))
        rows[10] = row(f.OPTIONS_LOST, scale(lost) * 8 + 7 * options // self.targets.count)

    def _onward(self, stop: cython.pointer[cython.const[Stop]]) -> cython.int:
        """Whether the box could go on, or back, and to how many sides."""
        onward: cython.int = 0
        for side in range(4):
            step = self.maze.step[side]
            ahead: cython.int = stop.cell + step if self.targets.pulling else stop.cell - step
            room: cython.int = self.outlook.kind[ahead + step if self.targets.pulling else ahead] >= REACHED
            can: cython.int = stop.sides >> side & room & (self.routes.shunned[ahead] == 0)
            onward += can * (1 if side == stop.side else 2 if side == stop.side ^ 2 else 4)
        return onward
