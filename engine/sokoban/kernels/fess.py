"""Feature-space search (Shoham and Schaeffer, "The FESS Algorithm", 2020), forwards or backwards.

Positions are grouped by the best features on the way to them, and the groups take turns. Within a group
the move with the least weight goes first; a move adds weight unless an advisor chose it. Every move is
tried in the end, so running out of moves proves that there is no solution.
"""

from collections.abc import Iterable

import cython
from cython import cclass, cfunc, final, nogil
from cython.cimports.engine.sokoban.kernels.agenda import Agenda, Task
from cython.cimports.engine.sokoban.kernels.features import (
    ADVISOR_COUNT,
    DOORWAYS_SHIFT,
    PACKED_SHIFT,
    PIONEER,
    REGIONS_SHIFT,
    SCORE_BITS,
    Appraiser,
    Option,
)
from cython.cimports.engine.sokoban.kernels.judge import Judge
from cython.cimports.engine.sokoban.kernels.layout import source_of, target_of
from cython.cimports.engine.sokoban.kernels.meeting import DEAD, Meeting
from cython.cimports.engine.sokoban.kernels.novelty import Novelty
from cython.cimports.engine.sokoban.kernels.positions import Positions, boxes_of
from cython.cimports.engine.sokoban.kernels.state import State
from cython.cimports.libc.stdint import uint32_t, uint64_t

from engine.errors import require_compiled
from engine.sokoban.search.recipes import Curiosity, Recipe

require_compiled(cython.compiled, __name__)

# A task's detail is a move to make from its node, or one of these.
EXPAND = cython.declare(uint32_t, 1 << 30)  # the node itself
RESUME = cython.declare(uint32_t, 1 << 29)  # with a move: queue the node's moves from that one on

TAKEN = cython.declare(uint32_t, 1 << 30)  # among a move's backers: an advisor has queued it
BATCH = cython.declare(cython.int, 6)
TRIES = cython.declare(cython.int, 4)  # for each advisor, when its first choices turn out dead or old


@final
@cclass
class FeatureSearch:
    meeting: Meeting
    positions: Positions
    agenda: Agenda
    appraiser: Appraiser
    novelty: Novelty
    judge: Judge
    state: State
    mark: uint32_t
    effort: cython.int
    label_shift: cython.int
    curious: cython.bint
    novelty_first: cython.bint
    retired: cython.bint
    best_score: uint64_t
    openest_score: uint64_t
    best = cython.declare(uint32_t, visibility="readonly")
    openest = cython.declare(uint32_t, visibility="readonly")  # the best of those with fewest regions

    def __init__(
        self, number: int, meeting: Meeting, appraiser: Appraiser, recipe: Recipe, cache_bytes: int
    ) -> None:
        """`number` is below 32, and differs between the searches that share the meeting."""
        self.meeting, self.positions, self.agenda = meeting, meeting.positions, Agenda(meeting.memory)
        self.appraiser, self.judge, self.state = appraiser, appraiser.judge, appraiser.state
        self.mark, self.effort = 1 << number, recipe.effort
        self.label_shift = DOORWAYS_SHIFT if recipe.groups_by_doorways else REGIONS_SHIFT
        self.curious = recipe.curiosity is not Curiosity.NONE
        self.novelty_first = recipe.curiosity is Curiosity.FIRST
        self.novelty = Novelty(self.state, cache_bytes if self.curious else 0)
        self.best_score = self.openest_score = cython.cast(uint64_t, 1) << 62

    def start_from(self, nodes: Iterable[int]) -> None:
        for number in nodes:
            self.positions.node(number).cost |= self.mark
            self.agenda.add(self.agenda.heap_for(self.best_score), 0, number, EXPAND)

    def advance(self, work: uint64_t) -> bool:
        """Whether it has packed more than ever before."""
        before: uint64_t = self.best_score >> PACKED_SHIFT
        with nogil:
            until: uint64_t = self.judge.work() + work
            while self.agenda.count and not self._over() and self.judge.work() < until:
                self._step()
        after: uint64_t = self.best_score >> PACKED_SHIFT
        return after < before

    @property
    def exhausted(self) -> bool:
        """Whether it has tried every move from the nodes that it started from."""
        return not (self.agenda.count or self.retired or self._over())

    def retire(self) -> None:
        """Give back the agenda's memory and the marks, so that another search can take this number."""
        self.retired = True
        with nogil:
            self.agenda.release()
            for number in range(1, self.positions.count + 1):
                self.positions.node(number).cost &= ~self.mark

    @cfunc
    @nogil
    def _over(self) -> cython.bint:
        return self.meeting.met != 0 or self.meeting.memory.exhausted

    @cfunc
    @nogil
    def _step(self) -> cython.void:
        """Give the next group its turn, which lasts until it has expanded one position."""
        heap = self.agenda.next_heap()
        until: uint64_t = self.judge.work() + 100_000
        while self.agenda.heaps[heap].count and not self._over() and self.judge.work() < until:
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
        return self.meeting.admit(self.judge, parent, move, self.mark, self.effort)

    @cfunc
    @nogil
    def _appraise(self, number: uint32_t) -> cython.bint:
        """False if the node is dead after all, by a pattern learned since it was queued."""
        node = self.positions.node(number)
        self.state.load(boxes_of(node))
        self.state.yard.work += 20
        if node.flags & DEAD or self.judge.lost_at_a_glance(-1, node.player) or self.judge.survey():
            node.flags |= DEAD
            return False
        self.state.stand(node.player)
        self.appraiser.appraise()
        return True

    @cfunc
    @nogil
    def _expand(self, number: uint32_t, heap: cython.int, weight: uint64_t) -> cython.void:
        score = self.appraiser.score(cython.address(self.appraiser.now))
        self._keep_records(number, score)
        label: uint64_t = score >> self.label_shift
        if label < self.agenda.heaps[heap].label:
            heap = self.agenda.heap_for(label)
        if self.curious:
            weight = self._weigh_novelty(heap, weight)
        self._look_across(number)
        for advisor in range(ADVISOR_COUNT):
            self._take_advice(number, heap, weight, 1 << advisor)
        first = self._best_option(0)
        if first:
            self.agenda.add(
                heap, min(weight + 1, 0xFFFF) << SCORE_BITS | first.score, number, RESUME | first.move
            )

    @cfunc
    @nogil
    def _keep_records(self, number: uint32_t, score: uint64_t) -> cython.void:
        openness: uint64_t = cython.cast(uint64_t, self.appraiser.now.regions) << SCORE_BITS | score
        if openness < self.openest_score:
            self.openest, self.openest_score = number, openness
        if score < self.best_score:
            self.best, self.best_score = number, score

    @cfunc
    @nogil
    def _weigh_novelty(self, heap: cython.int, weight: uint64_t) -> uint64_t:
        """Let the novelty advisors back their moves, and return the position's weight in that light."""
        group: uint64_t = self.agenda.heaps[heap].label
        width = self.novelty.note(
            self.appraiser.now.packed if self.novelty_first else group, self.appraiser.reach
        )
        for index in range(self.appraiser.option_count):
            option = self.appraiser.options + index
            option.backers |= (1 << self.novelty.width(option.move) - 1 & 3) << PIONEER
        if width == 1:
            return 0
        if self.novelty_first:
            return 2 if width == 2 else max(weight, 4)
        return min(weight + (width == 3), 0xFFFF)

    @cfunc
    @nogil
    def _look_across(self, number: uint32_t) -> cython.void:
        """Most moves are never made, so make at once any that seems to reach the other direction."""
        boxes, keys, across = self.state.hash, self.state.layout.box_key, not self.judge.targets.pulling
        for index in range(self.appraiser.option_count):
            move = self.appraiser.options[index].move
            if self.meeting.sighted(boxes ^ keys[source_of(move)] ^ keys[target_of(move)], across):
                self.meeting.admit(self.judge, number, move, 0, self.effort)
                if self._over():
                    return

    @cfunc
    @nogil
    def _take_advice(
        self, number: uint32_t, heap: cython.int, weight: uint64_t, advisor: uint32_t
    ) -> cython.void:
        for _ in range(TRIES):
            option = self._best_option(advisor)
            if not option or option.backers & TAKEN or self._over():
                return
            child = self._admit(number, option.move)
            if child:
                self.agenda.add(heap, weight << SCORE_BITS | option.score, child, EXPAND)
                option.backers |= TAKEN
                return
            option.backers = 0

    @cfunc
    @nogil
    def _best_option(self, advisor: uint32_t) -> cython.pointer[Option]:
        """The first of the best moves that the advisor backs; with no advisor, of all moves."""
        best: cython.pointer[Option] = cython.NULL
        score: uint64_t = cython.cast(uint64_t, 1) << SCORE_BITS
        for index in range(self.appraiser.option_count):
            option = self.appraiser.options + index
            if not advisor & ~option.backers and option.score < score:
                best, score = option, option.score
        return best

    @cfunc
    @nogil
    def _queue_batch(self, heap: cython.int, task: Task) -> cython.void:
        """Moves are queued a few at a time, best first, since most are never needed."""
        queued: uint64_t = cython.cast(uint64_t, 1) << SCORE_BITS
        score: uint64_t = task.rank & (queued - 1)
        passed: cython.bint = False
        for index in range(self.appraiser.option_count):
            option = self.appraiser.options + index
            passed |= option.move == cython.cast(uint32_t, task.detail ^ RESUME)
            if option.score < score or (option.score == score and not passed):
                option.score = queued
        for turn in range(BATCH + 1):
            option = self._best_option(0)
            if not option:
                return
            detail: uint32_t = option.move | (RESUME if turn == BATCH else 0)
            self.agenda.add(heap, task.rank - score + option.score, task.node, detail)
            option.score = queued
