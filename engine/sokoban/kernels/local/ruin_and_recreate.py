"""Two lines, pushes from the start and pulls from the goals, made to meet a small step at a time.

Each step that lowers the cost is kept at once. When none is found, the moves near a remaining difference
are made anew, or taken out (ruin and recreate: Schrimpf and others, 2000). The outcome is kept or dropped
as in annealing. Differences that stay are blamed, so that they go first. Failing proves nothing.
"""

from collections.abc import Mapping, Sequence

import cython
from cython.cimports.engine.native import highest_bit, lowest_bit, next_random, popcount, random_below
from cython.cimports.engine.sokoban.kernels.core.bitset import has
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bitboards
from cython.cimports.engine.sokoban.kernels.local.differences import MOST_ASSIGNED
from cython.cimports.engine.sokoban.kernels.local.distances import PushDistances
from cython.cimports.engine.sokoban.kernels.local.hazards import Hazards
from cython.cimports.engine.sokoban.kernels.local.line import Line
from cython.cimports.engine.sokoban.kernels.local.line_pair import LinePair
from cython.cimports.engine.sokoban.kernels.local.step_search import StepSearch
from cython.cimports.engine.sokoban.kernels.local.window_repair import WindowRepair
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memset

PAIRS_IN_VIEW = cython.declare(cython.int, 14)  # of one search
SEED_NOISE = cython.declare(cython.int, 8)  # in cells of distance from the focus
EARLY_PERCENT = cython.declare(cython.int, 60)  # of the ruins, go back to the first step near the focus
CUT_PERCENT = cython.declare(cython.int, 20)  # of the ruins, repeat no later step
MOST_COST = cython.declare(int64_t, 1 << 60)


class RuinAndRecreate:
    def __init__(
        self,
        board: Bitboards,
        boxes: Sequence[int],
        goals: Sequence[int],
        player: int,
        table_bytes: int,
        seed: int,
    ) -> None:
        """The cells are the maze's. `table_bytes` is for tables of distances. Call `restart` first."""
        self.board, self.random = board, seed
        pushes = PushDistances(board, goals, table_bytes // 2, pulling=False)
        pulls = PushDistances(board, boxes, table_bytes // 2, pulling=True)
        hazards = Hazards(board, pushes)
        self.pair, self.kept = [LinePair(hazards, pushes, boxes, goals, player) for _ in range(2)]
        self.forward, self.backward, self.differences = (
            self.pair.forward,
            self.pair.backward,
            self.pair.differences,
        )
        self.pushing = StepSearch(self.forward, self.backward, pushes, seed + 1)
        self.pulling = StepSearch(self.backward, self.forward, pulls, seed + 2)
        self.blame = self.pushing.blame = self.pulling.blame = board.memory.ints(board.size)
        self.repair = WindowRepair(self.forward, self.backward, pushes, pulls, seed + 3)
        self.repair.cost.weights, self.repair.cost.blame = cython.address(self.weights), self.blame
        self.changed, self.old_free, self.old_reach = board.new(), board.new(), board.new()

    @property
    def nodes(self) -> int:
        return self.position_count + self.repair.position_count // 4

    @property
    def work(self) -> int:
        return self.board.work

    @property
    def misplaced(self) -> int:
        """How many boxes differ between the lines that it has kept."""
        return (self.differences if self.kept_cost == MOST_COST else self.kept.differences).count

    @property
    def memory_bytes(self) -> int:
        return (
            self.board.memory.used + self.pushing.distances.memory.used + self.pulling.distances.memory.used
        )

    def restart(
        self, weights: Mapping[str, int], ordering: Mapping[str, int], effort: Mapping[str, int]
    ) -> None:
        """Forget both lines. The mappings have the fields of Weights, Ordering and Effort."""
        self.weights = self.pushing.weights = self.pulling.weights = weights
        self.pushing.ordering = self.pulling.ordering = ordering
        self.effort = effort
        self.kept_cost, self.began, self.repairing = MOST_COST, self.board.work, False
        self.deep_work = self.repair_work = self.deep_searches = self.focus = 0
        with cython.nogil:
            memset(self.blame, 0, self.board.size * cython.sizeof(cython.int))
            self.pair.restart()

    def advance(self, work: uint64_t) -> bool:
        """True once the lines meet."""
        work += self.board.work
        with cython.nogil:
            while self.board.work < work and not self.pair.met():
                if not self._descend():
                    self._keep_or_go_back()
                    self._escape()
        return self.pair.met()

    def follow(self, pushes: Sequence[Sequence[int]], pulls: Sequence[Sequence[int]]) -> None:
        """After a restart: begin with these trips, each the maze's cells that a box passes."""
        self.forward.follow(pushes)
        self.backward.follow(pulls)
        self.pair.pair_anew(self.differences.count)

    def lines(self) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        """The pushes and the pulls that it has kept, or that have met."""
        if self.kept_cost == MOST_COST or self.pair.met():
            return self.forward.steps(), self.backward.steps()
        return self.kept.forward.steps(), self.kept.backward.steps()

    def _below(self, bound: cython.int) -> cython.int:
        return random_below(cython.address(self.random), bound)

    def _descend(self) -> cython.bint:
        """Search at one difference that has not been tried as things stand. False if there is none."""
        seed: cython.int = 0
        pulling: cython.bint = False
        least: cython.int = 1 << 30
        first_line: cython.int = not self.effort.pushes
        for index in range(2 * self.differences.count):
            cell = self.differences.pairs[index >> 1].cell[index & 1]
            rank = (self.board.apart(cell, self.focus) if self.focus else 0) - self.blame[cell] // 4
            for pulls in range(first_line, 2):
                if rank < least and not has(self.backward.tried if pulls else self.forward.tried, cell):
                    noisy = rank + self._below(SEED_NOISE)
                    if noisy < least:
                        seed, pulling, least = cell, pulls, noisy
        self.board.work += 2 * self.differences.count
        if seed and not self._step(
            pulling, seed, self.effort.radius, self.effort.positions, 3 + self._below(3)
        ):
            self.board.add_square(self.backward.tried if pulling else self.forward.tried, seed, 1)
        return seed != 0

    def _step(
        self,
        pulling: cython.bint,
        seed: cython.int,
        radius: cython.int,
        positions: cython.int,
        slack: cython.int,
    ) -> cython.bint:
        if pulling:
            return self._extend(self.pulling, seed, radius, positions, slack + self.effort.slack)
        return self._extend(self.pushing, seed, radius, positions, slack + self.effort.slack)

    def _extend(
        self,
        search: StepSearch,
        seed: cython.int,
        radius: cython.int,
        positions: cython.int,
        slack: cython.int,
    ) -> cython.bint:
        """A search sees only part of the cost, so a step must lower the whole too, or steps could cycle."""
        in_view = self.differences.bring_forward(seed, PAIRS_IN_VIEW)
        search.begin(self.differences.pairs, in_view, seed, radius, slack)
        count = search.line.count
        found = search.run(positions)
        self.position_count += search.node_count
        if not found:
            return False
        step_end = search.line.count
        search.line.cut(count)
        before = self._blamed_cost()
        self._remember(search.line)
        search.line.redo(step_end)
        search.line.survey()
        self.pair.pair_anew(in_view)
        if self._blamed_cost() >= before:
            search.line.cut(count)
            search.line.survey()
            self.pair.pair_anew(0)
            return False
        self._retry_changed(search.line)
        return True

    def _blamed_cost(self) -> int64_t:
        return self.pair.quick_cost(cython.address(self.weights)) + self.pair.blamed(self.blame)

    def _remember(self, line: Line) -> cython.void:
        self.board.copy(self.old_free, line.free)
        self.board.copy(self.old_reach, line.reach)

    def _retry_changed(self, line: Line) -> cython.void:
        """Searches may be tried again near where the line differs from what was remembered."""
        strips = self.board.strips
        for word in range(self.board.low, self.board.high):
            self.changed[word] = (
                line.free[word] ^ self.old_free[word] | line.reach[word] ^ self.old_reach[word]
            )
        for _ in range(2):
            for word in range(self.board.low, self.board.high):
                self.old_free[word] = self.changed[word] | self.board.west(self.changed, word)
                self.old_free[word] |= self.board.east(self.changed, word)
            for word in range(self.board.low, self.board.high):
                self.changed[word] = (
                    self.old_free[word - strips] | self.old_free[word] | self.old_free[word + strips]
                )
        forward, backward = self.forward.tried, self.backward.tried
        for word in range(self.board.low, self.board.high):
            forward[word] &= ~self.changed[word]
            backward[word] &= ~self.changed[word]
        self.board.work += 2 * self.board.words

    def _keep_or_go_back(self) -> cython.void:
        cost = self.pair.cost(cython.address(self.weights))
        # About exponential: a run of heads, and a fraction.
        heads: cython.int = lowest_bit(next_random(cython.address(self.random)) | 1024)
        allowance = heads * self.effort.temperature + self._below(self.effort.temperature)
        if cost + self.pair.blamed(self.blame) <= self.kept_cost + self.kept.blamed(self.blame) + allowance:
            self.kept_cost = cost
            self.kept.become(self.pair)
        else:
            self.pair.become(self.kept)
        self._fade_blame()
        if self.repairing:
            self.repairing = False
            self.repair_work += self.board.work - self.repair_began

    def _fade_blame(self) -> cython.void:
        for word in range(self.board.low, self.board.high):
            if self.board.floor[word]:
                first: cython.int = 64 * word + lowest_bit(self.board.floor[word])
                for cell in range(first, 64 * word + highest_bit(self.board.floor[word]) + 1):
                    self.blame[cell] = self.blame[cell] * 61 >> 6
        self.board.work += 3 * self.board.words

    def _escape(self) -> cython.void:
        """From a local minimum, by solving a window afresh, by a longer search, or by a ruin."""
        spent: uint64_t = self.board.work - self.began
        if 100 * self.repair_work < self.effort.repair_percent * spent:
            self._repair_window()
        elif 100 * self.deep_work < self.effort.deep_percent * (spent - self.repair_work):
            self._search_deeper()
        else:
            self._ruin()

    def _repair_window(self) -> cython.void:
        """The descent that follows counts as its work too."""
        self.repairing, self.repair_began = True, self.board.work
        self.focus = self._trouble_spot(self._below(2))
        near: cython.int = self.focus + self.board.step[self._below(4)] * self._below(3)
        if self.repair.run(
            near if has(self.board.floor, near) else self.focus, self.effort.window, self.differences
        ):
            self.forward.survey()
            self.backward.survey()
            self.pair.pair_anew(self.differences.bring_forward(self.focus, PAIRS_IN_VIEW))

    def _search_deeper(self) -> cython.void:
        """Every second search is twice as long, every fourth four times, and so on."""
        self.deep_searches += 1
        doublings: cython.int = min(lowest_bit(self.deep_searches), 10)
        pulling: cython.bint = not self.effort.pushes or self._below(2)
        began, seed = self.board.work, self._trouble_spot(pulling)
        radius = self.effort.radius + self._below(2 + doublings)
        self._step(
            pulling, seed, radius, 4 * self.effort.positions << doublings, 4 + doublings + self._below(4)
        )
        self.deep_work += self.board.work - began
        self.focus = 0

    def _ruin(self) -> cython.void:
        self.focus = self._trouble_spot(self._below(2))
        for index in range(2 * self.differences.count):
            cell = self.differences.pairs[index >> 1].cell[index & 1]
            self.blame[cell] += self.effort.blame * (self.board.apart(cell, self.focus) <= 3)
        radius: cython.int = self._below(3)
        while not self._below(3):
            radius += 2
        lines: cython.int = 1 + self._below(3) if self.effort.pushes else 3
        if lines != 2:
            self._ruin_line(self.forward, self.kept.forward, radius)
        if lines != 1:
            self._ruin_line(self.backward, self.kept.backward, radius)
        self.pair.pair_anew(self.differences.count if self.differences.count <= MOST_ASSIGNED else 0)

    def _ruin_line(self, line: Line, kept: Line, radius: cython.int) -> cython.void:
        """Go back to an earlier step. Mostly, then repeat the later steps that are not near the focus."""
        first = line.step_start(max(line.count - 1 - self._below(1 + self._below(line.count + 1)), 0))
        if self._below(100) < EARLY_PERCENT:
            first = line.first_near(self.focus, radius)
        if first == line.count:
            return
        self._remember(line)
        line.cut(first)
        if self._below(100) >= CUT_PERCENT:
            line.repeat(kept, first, self.focus, radius)
        line.survey()
        self._retry_changed(line)

    def _trouble_spot(self, pulling: cython.bint) -> cython.int:
        """Mostly a difference; sometimes, or if only the players differ, a cell out of one player's reach."""
        count = self.differences.count
        if not count or not self._below(4):
            cell = self._unreached_cell(self.backward) if pulling else self._unreached_cell(self.forward)
            if cell or not count:
                return cell or self.forward.player
        return self.differences.pairs[self._below(count)].cell[self._below(2)]

    def _unreached_cell(self, line: Line) -> cython.int:
        """Any one, evenly; or 0."""
        left = self._below(self.board.count(line.free) - line.area)
        for word in range(self.board.low, self.board.high):
            cells: uint64_t = line.free[word] & ~line.reach[word]
            if left < popcount(cells):
                for _ in range(left):
                    cells &= cells - 1
                return 64 * word + lowest_bit(cells)
            left -= popcount(cells)
        return 0
