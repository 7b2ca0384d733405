"""Feature-space search (Shoham and Schaeffer, "The FESS Algorithm", 2020), forwards or backwards.

Positions are grouped by their features, and the groups take turns. Within a group the move with the least
weight goes first; a move adds weight unless an advisor chose it. Several searches share one table, so each
knows what the others have proven dead, and one from either end wins by meeting one from the other.
"""

import cython
from cython import cclass, cfunc, final, nogil
from cython.cimports.engine.sokoban.kernels.agenda import Agenda, Task
from cython.cimports.engine.sokoban.kernels.features import ADVISOR_COUNT, Appraiser, Option
from cython.cimports.engine.sokoban.kernels.judge import Judge
from cython.cimports.engine.sokoban.kernels.layout import side_of, source_of, target_of
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.novelty import Novelty
from cython.cimports.engine.sokoban.kernels.positions import Positions, boxes_of
from cython.cimports.engine.sokoban.kernels.state import State
from cython.cimports.libc.stdint import uint32_t, uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

# A node's flags: a bit for each search that has queued it, and these.
PULLED = cython.declare(cython.int, 1 << 14)
DEAD = cython.declare(cython.int, 1 << 15)
MAX_SEARCHES = 14

# A task's detail: a move to make from its node, or one of these.
EXPAND = cython.declare(uint32_t, 1 << 30)  # the node itself
RESUME = cython.declare(uint32_t, 1 << 29)  # with a move: queue the node's moves from that one on

TAKEN = cython.declare(uint32_t, 1 << 30)  # among a move's backers: an advisor has queued it

SCORE_BITS = cython.declare(cython.int, 48)
BATCH = cython.declare(cython.int, 6)
TRIES = cython.declare(cython.int, 4)  # for each advisor, when its first choices turn out dead


def plant_root(positions: Positions, state: State, *, pulling: bool) -> int:
    """Store the state as a place where searches in that direction start."""
    number = positions.store(state, 0, 0)
    if not number:
        raise MemoryError
    positions.node(number).flags |= PULLED if pulling else 0
    return number


@final
@cclass
class FeatureSearch:
    memory: Memory
    positions: Positions
    agenda: Agenda
    appraiser: Appraiser
    judge: Judge
    state: State
    mark: cython.int
    direction: cython.int
    advisors = cython.declare(cython.int, visibility="public")
    effort = cython.declare(cython.int, visibility="public")
    grouping = cython.declare(cython.int, visibility="public")
    best_score: uint64_t
    novelty: Novelty
    novel = cython.declare(cython.int, visibility="public")
    best = cython.declare(uint32_t, visibility="readonly")
    expanded = cython.declare(uint64_t, visibility="readonly")
    # On meeting: a node of this search, the move from it, and the other side's node that it leads to.
    last = cython.declare(uint32_t, visibility="readonly")
    bridge: uint32_t
    met = cython.declare(uint32_t, visibility="readonly")

    def __init__(self, number: int, positions: Positions, appraiser: Appraiser, roots: list[int]) -> None:
        """`number` is below MAX_SEARCHES, and differs between the searches that share the table."""
        self.positions, self.appraiser, self.memory = positions, appraiser, positions.memory
        self.judge, self.state, self.agenda = appraiser.judge, appraiser.state, Agenda(self.memory)
        self.mark, self.direction = 1 << number, PULLED if self.judge.targets.pulling else 0
        self.best_score = cython.cast(uint64_t, -1)
        self.novelty = Novelty(self.state, 8 << 20)
        for root in roots:
            self.positions.node(root).flags |= self.mark
            self.agenda.add(self.agenda.heap_for(self.best_score), 0, root, EXPAND)

    def advance(self, work: uint64_t) -> None:
        with nogil:
            until: uint64_t = self.judge.work() + work
            while self.agenda.count and not (self.met or self.memory.exhausted) and self.judge.work() < until:
                self._step()

    def debug(self) -> object:
        return (
            self.expanded,
            self.agenda.heap_count,
            self.best_score >> 42,
            1023 - (self.best_score >> 32 & 1023),
            self.best_score >> 26 & 63,
        )

    @property
    def exhausted(self) -> bool:
        """Whether every position has been tried, which proves that there is no solution."""
        return not (self.agenda.count or self.met or self.memory.exhausted)

    def bridge_move(self) -> tuple[int, int, int]:
        target = target_of(self.bridge)
        return source_of(self.bridge), target, target + self.state.layout.step[side_of(self.bridge)]

    @cfunc
    @nogil
    def _step(self) -> cython.void:
        """Give the next group its turn, which lasts until it has expanded one position."""
        heap = self.agenda.next_heap()
        for _ in range(64):
            if not self.agenda.heaps[heap].count or self.met:
                return
            task = self.agenda.pop(heap)
            if task.detail & RESUME:
                if self._appraise(task.node):
                    self._queue_batch(heap, task)
                continue
            number = task.node if task.detail == EXPAND else self._admit(task.node, task.detail)
            if number and self._appraise(number):
                self._expand(number, heap, task.rank >> SCORE_BITS)
                return

    @cfunc
    @nogil
    def _admit(self, parent: uint32_t, move: uint32_t) -> uint32_t:
        """Make the move. Return its node, or 0 if that is dead, is not new to this search, or ends it."""
        target = target_of(move)
        player = target + self.state.layout.step[side_of(move)]
        self.state.load(boxes_of(self.positions.node(parent)))
        self.state.move(source_of(move), target)
        self.state.yard.work += 60
        if self.judge.lost_at_a_glance(target, player):
            return 0
        self.state.stand(player)
        number = self.positions.store(self.state, parent, move)
        if not number:
            return 0
        node = self.positions.node(number)
        if self.positions.added:
            lost: cython.bint = (
                self.judge.survey() or self.judge.unmatched() or self.judge.corral_lost(target, self.effort)
            )
            node.flags = self.direction | lost * DEAD
        elif node.flags & PULLED != self.direction:
            self.last, self.bridge, self.met = parent, move, number
            return 0
        if node.flags & (DEAD | self.mark):
            return 0
        node.flags |= self.mark
        return number

    @cfunc
    @nogil
    def _appraise(self, number: uint32_t) -> cython.bint:
        """False if the node is dead after all, by a pattern learned since it was queued."""
        node = self.positions.node(number)
        self.state.load(boxes_of(node))
        if node.flags & DEAD or self.judge.lost_at_a_glance(-1, node.player) or self.judge.survey():
            node.flags |= DEAD
            return False
        self.state.stand(node.player)
        self.appraiser.appraise()
        return True

    @cfunc
    @nogil
    def _expand(self, number: uint32_t, heap: cython.int, weight: uint64_t) -> cython.void:
        self.expanded += 1
        score = self.appraiser.score(cython.address(self.appraiser.now))
        if score < self.best_score:
            self.best, self.best_score = number, score
        label: uint64_t = score >> (26 if self.grouping & 2 else 21)
        if self.grouping & 1 or label < self.agenda.heaps[heap].label:
            heap = self.agenda.heap_for(label)
        if self.novel:
            width = self.novelty.note(self.appraiser.now.packed if self.novel & 16 else self.agenda.heaps[heap].label, self.appraiser.reach)
            if self.novel & 4:
                weight = 2 * (width - 1) if width < 3 else max(weight, 4)
            if self.novel & 32:
                weight = 0 if width == 1 else weight + (width == 3)
            if self.novel & 3:
                for index in range(self.appraiser.option_count):
                    option = self.appraiser.options + index
                    option.backers |= (256 << self.novelty.width(option.move) - 1) & (self.novel & 3) << 8
                self._take_advice(number, heap, weight, 256)
                self._take_advice(number, heap, weight, 512)
        for advisor in range(ADVISOR_COUNT):
            if self.advisors >> advisor & 1:
                self._take_advice(number, heap, weight, 1 << advisor)
        first = self._take_best(0)
        if first:
            self.agenda.add(
                heap, min(weight + 1, 0xFFFF) << SCORE_BITS | first.score, number, RESUME | first.move
            )

    @cfunc
    @nogil
    def _take_advice(
        self, number: uint32_t, heap: cython.int, weight: uint64_t, advisor: uint32_t
    ) -> cython.void:
        for _ in range(TRIES):
            option = self._take_best(advisor)
            if not option or self.met:
                return
            child = self._admit(number, option.move) if not option.backers & TAKEN else 0
            if child:
                self.agenda.add(heap, weight << SCORE_BITS | option.score, child, EXPAND)
                option.backers |= TAKEN
            if option.backers & TAKEN:
                return
            option.backers = 0

    @cfunc
    @nogil
    def _take_best(self, advisor: uint32_t) -> cython.pointer[Option]:
        """The first of the best moves that the advisor backs; with no advisor, of all moves."""
        best: cython.pointer[Option] = cython.NULL
        score: uint64_t = cython.cast(uint64_t, 1) << SCORE_BITS
        for index in range(self.appraiser.option_count):
            option = self.appraiser.options + index
            if option.score < score and option.backers & advisor == advisor:
                best, score = option, option.score
        return best

    @cfunc
    @nogil
    def _queue_batch(self, heap: cython.int, task: Task) -> cython.void:
        """Moves are queued a few at a time, best first, since most are never needed."""
        done: uint64_t = cython.cast(uint64_t, 1) << SCORE_BITS
        weight: uint64_t = task.rank & ~(done - 1)
        passed: cython.bint = False
        for index in range(self.appraiser.option_count):
            option = self.appraiser.options + index
            passed |= option.move == task.detail ^ RESUME
            rank: uint64_t = weight | option.score
            if rank < task.rank or (rank == task.rank and not passed):
                option.score = done
        for turn in range(BATCH + 1):
            option = self._take_best(0)
            if not option:
                return
            self.agenda.add(
                heap, weight | option.score, task.node, option.move | (RESUME if turn == BATCH else 0)
            )
            option.score = done
