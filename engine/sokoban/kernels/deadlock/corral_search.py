"""Proves a few boxes dead by trying every push of theirs, with all other boxes taken off the board.

Taking a box away never turns a solvable position into a dead one. So the search drops each box that no
longer helps to fence off an area, and gives up as soon as none is left. Verdicts are cached by hash.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.bitset import copy, empty, flip, has, put, within
from cython.cimports.engine.sokoban.kernels.core.layout import Layout
from cython.cimports.engine.sokoban.kernels.core.maze import BOX
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.work import CORRAL_PUSH_WORK
from cython.cimports.engine.sokoban.kernels.deadlock.corral_search import (
    ALIVE,
    DEAD,
    HARD,
    LIST_ROOM,
    MOST_EFFORT,
    UNKNOWN,
    PatternList,
    Proof,
    QueuedPush,
)
from cython.cimports.engine.sokoban.kernels.deadlock.corrals import Corrals
from cython.cimports.engine.sokoban.kernels.deadlock.freeze import Freeze
from cython.cimports.libc.stdint import uint64_t


class Patterns:
    """Sets of boxes proven dead during the search. A position that contains one is dead too.

    Each is filed under one of its cells. A full list forgets its oldest; so does running out of memory.
    """

    def __init__(self, layout: Layout, most_bytes: int) -> None:
        self.layout, self.memory = layout, Memory()
        self.lists = cython.cast(
            cython.pointer[PatternList], self.memory.take(layout.size * cython.sizeof(PatternList))
        )
        self.memory.limit = self.memory.used + most_bytes

    def learn(self, state: SearchState) -> cython.void:
        """Keep the state's boxes, with the player anywhere in the flooded region."""
        words = self.layout.words
        filed_under = self.lists + state.maze.boxes[0]
        for index in range(state.maze.box_count):
            if self.lists[state.maze.boxes[index]].filed < filed_under.filed:
                filed_under = self.lists + state.maze.boxes[index]
        if not filed_under.digests:
            filed_under.digests = cython.cast(
                cython.pointer[uint64_t], self.memory.grab(8 * LIST_ROOM * (1 + 2 * words))
            )
            if not filed_under.digests:
                return
            filed_under.patterns = filed_under.digests + LIST_ROOM
        place = filed_under.filed % LIST_ROOM
        pattern = filed_under.patterns + 2 * words * place
        filed_under.digests[place] = self._digest(state.bits)
        copy(pattern, state.bits, words)
        empty(pattern + words, words)
        for index in range(state.maze.area_size):
            put(pattern + words, self.layout.index[state.maze.area[index]])
        filed_under.filed += 1
        self.count += 1

    def match(self, state: SearchState, player: cython.int) -> cython.pointer[cython.const[uint64_t]]:
        """The boxes of a pattern that the state contains, or NULL. The maze need not be flooded."""
        words = self.layout.words
        absent: uint64_t = ~self._digest(state.bits)
        for index in range(state.maze.box_count):
            filed_under = self.lists + state.maze.boxes[index]
            digests = filed_under.digests
            for place in range(min(filed_under.filed, LIST_ROOM)):
                if not digests[place] & absent:
                    pattern = filed_under.patterns + 2 * words * place
                    if within(pattern, state.bits, words) and has(pattern + words, self.layout.index[player]):
                        return pattern
        return cython.NULL

    def _digest(self, boxes: cython.pointer[cython.const[uint64_t]]) -> uint64_t:
        """One word that rules out most patterns at a glance."""
        digest: uint64_t = 0
        for word in range(self.layout.words):
            digest |= boxes[word]
        return digest


MOST_QUEUED = cython.declare(cython.int, 8 * MOST_EFFORT)
MET_SLOTS = cython.declare(cython.int, 4 * MOST_EFFORT)


class CorralSearch:
    def __init__(self, targets: Targets, cache_bytes: int) -> None:
        self.targets, self.layout = targets, targets.layout
        self.state = SearchState(self.layout)
        self.maze = self.state.maze
        self.freeze, self.corrals = Freeze(self.maze, targets.dead_cells()), Corrals(self.maze, targets)
        self.patterns = Patterns(self.layout, cache_bytes // 2)
        self.memory = memory = Memory()
        self.proof_mask = (1 << max(cache_bytes // 32, 1024).bit_length()) - 1
        self.proofs = memory.words(self.proof_mask + 1)
        self.met_boxes, self.met_keys = (
            memory.words(MOST_EFFORT * self.layout.words),
            memory.words(MOST_EFFORT),
        )
        self.met_parent, self.met_at = memory.ints(MOST_EFFORT), memory.ints(MET_SLOTS)
        self.queue = cython.cast(
            cython.pointer[QueuedPush], memory.take(MOST_QUEUED * cython.sizeof(QueuedPush))
        )
        self.kept = memory.octets(self.layout.size)
        self.pattern_boxes = memory.words(self.layout.words)

    def refutes(
        self, boxes: cython.pointer[cython.const[uint64_t]], player: cython.int, effort: cython.int
    ) -> cython.bint:
        """Whether these boxes are dead. If so, as few of them as will do are learned as a pattern."""
        if self._prove(boxes, player, effort) != DEAD:
            return False
        words = self.layout.words
        copy(self.pattern_boxes, boxes, words)
        for index in range(self.layout.floor_count):
            if has(self.pattern_boxes, index):
                flip(self.pattern_boxes, index)
                if self._prove(self.pattern_boxes, player, effort) != DEAD:
                    flip(self.pattern_boxes, index)
        self.state.load(self.pattern_boxes)
        self.state.stand(player)
        if not self.patterns.match(self.state, player):
            self.patterns.learn(self.state)
        return True

    def _prove(
        self, boxes: cython.pointer[cython.const[uint64_t]], player: cython.int, effort: cython.int
    ) -> Proof:
        self.state.load(boxes)
        proof = self._settle(player)
        if proof == UNKNOWN or (proof == HARD and effort == MOST_EFFORT):
            proof = self._search(effort)
            if proof == DEAD:
                for index in range(self.met_count):
                    self._record(self.met_keys[index], DEAD)
            else:
                self._record(self.met_keys[0], ALIVE if effort == MOST_EFFORT else proof)
        return proof

    def _search(self, effort: cython.int) -> Proof:
        """Breadth first, but positions with fewer boxes go ahead, since they are nearer to a way out."""
        most = self.maze.box_count
        for boxes in range(most + 1):
            self.first_queued[boxes] = -1
        self.met_count = self.queued_count = 0
        self._open(-1)
        count = most
        while count <= most:
            if self.first_queued[count] < 0:
                count += 1
                continue
            queued = self.queue + self.first_queued[count]
            self.first_queued[count] = queued.next
            proof = self._follow(queued)
            if proof == ALIVE:
                met = queued.parent
                while met >= 0:
                    self._record(self.met_keys[met], ALIVE)
                    met = self.met_parent[met]
                return ALIVE
            if proof != DEAD:
                if self.met_count >= effort or self.queued_count + 4 * most > MOST_QUEUED:
                    return HARD
                self._open(queued.parent)
                count = self.maze.box_count
        return DEAD

    def _follow(self, queued: cython.pointer[QueuedPush]) -> Proof:
        """Make a push. A position already met counts as dead, for it adds nothing."""
        box = queued.push >> 2
        target = box - self.maze.step[queued.push & 3]
        self.state.load(self.met_boxes + queued.parent * self.layout.words)
        self.state.move(box, target)
        for index in range(self.freeze.around(target)):
            if not self.targets.is_target[self.freeze.frozen[index]]:
                return DEAD
        proof = self._settle(box)
        if proof == UNKNOWN or proof == HARD:
            met = self.met_at[self.state.key() % MET_SLOTS]
            if met < self.met_count and self.met_keys[met] == self.state.key():
                return DEAD
        return proof

    def _settle(self, player: cython.int) -> Proof:
        """Place the player, drop the boxes that do not matter, and say what is known of the rest."""
        self.maze.work += CORRAL_PUSH_WORK
        if self.patterns.match(self.state, player):
            return DEAD
        self.state.stand(player)
        if self.maze.area_size + self.maze.box_count == self.layout.floor_count:
            return ALIVE
        if self._drop_bystanders():
            self.state.stand(player)
        if within(self.state.bits, self.targets.bits, self.layout.words):
            return ALIVE
        return self._recall(self.state.key())

    def _drop_bystanders(self) -> cython.bint:
        """Keep the boxes that touch a corral, directly or through other boxes."""
        count: cython.int = 0
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            self.kept[box] = self.maze.free_sides(box) != self.maze.reached_sides(box)
            self.pending[count] = box
            count += self.kept[box]
        done: cython.int = 0
        while done < count < self.maze.box_count:
            for side in range(4):
                near = self.pending[done] + self.maze.step[side]
                if self.maze.cells[near] == BOX and not self.kept[near]:
                    self.kept[near], self.pending[count] = True, near
                    count += 1
            done += 1
        if count == self.maze.box_count:
            return False
        for index in range(self.maze.box_count - 1, -1, -1):
            if not self.kept[self.maze.boxes[index]]:
                self.state.remove(self.maze.boxes[index])
        return True

    def _open(self, parent: cython.int) -> cython.void:
        met, boxes = self.met_count, self.maze.box_count
        self.met_count += 1
        copy(self.met_boxes + met * self.layout.words, self.state.bits, self.layout.words)
        self.met_keys[met], self.met_parent[met] = self.state.key(), parent
        self.met_at[self.state.key() % MET_SLOTS] = met
        self.corrals.list_pushes(self.targets.dead, False)
        for index in range(self.corrals.push_count):
            self.queue[self.queued_count] = QueuedPush(parent=met, push=self.corrals.pushes[index], next=-1)
            if self.first_queued[boxes] < 0:
                self.first_queued[boxes] = self.queued_count
            else:
                self.queue[self.last_queued[boxes]].next = self.queued_count
            self.last_queued[boxes] = self.queued_count
            self.queued_count += 1

    def _recall(self, key: uint64_t) -> Proof:
        entry = self.proofs[key >> 2 & self.proof_mask]
        return cython.cast(Proof, entry & 3) if entry >> 2 == key >> 2 else UNKNOWN

    def _record(self, key: uint64_t, proof: Proof) -> cython.void:
        self.proofs[key >> 2 & self.proof_mask] = key >> 2 << 2 | proof
