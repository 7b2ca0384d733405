"""Proves a few boxes dead by trying every push of theirs, with all other boxes taken off the board.

Taking a box away never turns a solvable position into a dead one. So the search drops each box that no
longer helps to fence off an area, and gives up as soon as none is left. Verdicts are cached by hash.
"""

import cython
from cython.cimports.engine.sokoban.kernels.bitset import copy, flip, has, within
from cython.cimports.engine.sokoban.kernels.corrals import Corrals
from cython.cimports.engine.sokoban.kernels.freeze import Freeze
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.patterns import Patterns
from cython.cimports.engine.sokoban.kernels.prover import (
    ALIVE,
    DEAD,
    HARD,
    MOST_EFFORT,
    UNKNOWN,
    Lead,
    Verdict,
)
from cython.cimports.engine.sokoban.kernels.state import State
from cython.cimports.engine.sokoban.kernels.targets import Targets
from cython.cimports.engine.sokoban.kernels.yard import BOX
from cython.cimports.libc.stdint import uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

MOST_LEADS = cython.declare(cython.int, 8 * MOST_EFFORT)
MET_SLOTS = cython.declare(cython.int, 4 * MOST_EFFORT)


class Prover:
    def __init__(self, targets: Targets, cache_bytes: int) -> None:
        self.targets, self.layout = targets, targets.layout
        self.state = State(self.layout)
        self.yard = self.state.yard
        self.freeze, self.corrals = Freeze(self.yard, targets.dead_cells()), Corrals(self.yard, targets)
        self.patterns = Patterns(self.layout, cache_bytes // 2)
        self.memory = memory = Memory()
        self.verdict_mask = (1 << max(cache_bytes // 32, 1024).bit_length()) - 1
        self.verdicts = memory.words(self.verdict_mask + 1)
        self.met_boxes, self.met_keys = (
            memory.words(MOST_EFFORT * self.layout.words),
            memory.words(MOST_EFFORT),
        )
        self.met_parent, self.met_at = memory.ints(MOST_EFFORT), memory.ints(MET_SLOTS)
        self.leads = cython.cast(cython.pointer[Lead], memory.take(MOST_LEADS * cython.sizeof(Lead)))
        self.kept = memory.octets(self.layout.size)
        self.culprits = memory.words(self.layout.words)

    def refutes(
        self, boxes: cython.pointer[cython.const[uint64_t]], player: cython.int, effort: cython.int
    ) -> cython.bint:
        """Whether these boxes are dead. If so, as few of them as will do are learned as a pattern."""
        if self._prove(boxes, player, effort) != DEAD:
            return False
        words = self.layout.words
        copy(self.culprits, boxes, words)
        for index in range(self.layout.floor_count):
            if has(self.culprits, index):
                flip(self.culprits, index)
                if self._prove(self.culprits, player, effort) != DEAD:
                    flip(self.culprits, index)
        self.state.load(self.culprits)
        self.state.stand(player)
        if not self.patterns.match(self.state, player):
            self.patterns.learn(self.state)
        return True

    def _prove(
        self, boxes: cython.pointer[cython.const[uint64_t]], player: cython.int, effort: cython.int
    ) -> Verdict:
        self.state.load(boxes)
        verdict = self._settle(player)
        if verdict == UNKNOWN or (verdict == HARD and effort == MOST_EFFORT):
            verdict = self._search(effort)
            if verdict == DEAD:
                for index in range(self.met_count):
                    self._record(self.met_keys[index], DEAD)
            else:
                self._record(self.met_keys[0], ALIVE if effort == MOST_EFFORT else verdict)
        return verdict

    def _search(self, effort: cython.int) -> Verdict:
        """Breadth first, but positions with fewer boxes go ahead, since they are nearer to a way out."""
        most = self.yard.box_count
        for boxes in range(most + 1):
            self.first_lead[boxes] = -1
        self.met_count = self.lead_count = 0
        self._open(-1)
        count = most
        while count <= most:
            if self.first_lead[count] < 0:
                count += 1
                continue
            lead = self.leads + self.first_lead[count]
            self.first_lead[count] = lead.next
            verdict = self._follow(lead)
            if verdict == ALIVE:
                met = lead.parent
                while met >= 0:
                    self._record(self.met_keys[met], ALIVE)
                    met = self.met_parent[met]
                return ALIVE
            if verdict != DEAD:
                if self.met_count >= effort or self.lead_count + 4 * most > MOST_LEADS:
                    return HARD
                self._open(lead.parent)
                count = self.yard.box_count
        return DEAD

    def _follow(self, lead: cython.pointer[Lead]) -> Verdict:
        """Make a push. A position already met counts as dead, for it adds nothing."""
        box = lead.push >> 2
        target = box - self.yard.step[lead.push & 3]
        self.state.load(self.met_boxes + lead.parent * self.layout.words)
        self.state.move(box, target)
        for index in range(self.freeze.around(target)):
            if not self.targets.is_target[self.freeze.frozen[index]]:
                return DEAD
        verdict = self._settle(box)
        if verdict == UNKNOWN or verdict == HARD:
            met = self.met_at[self.state.key() % MET_SLOTS]
            if met < self.met_count and self.met_keys[met] == self.state.key():
                return DEAD
        return verdict

    def _settle(self, player: cython.int) -> Verdict:
        """Place the player, drop the boxes that do not matter, and say what is known of the rest."""
        self.yard.work += 40
        if self.patterns.match(self.state, player):
            return DEAD
        self.state.stand(player)
        if self.yard.area_size + self.yard.box_count == self.layout.floor_count:
            return ALIVE
        if self._drop_bystanders():
            self.state.stand(player)
        if within(self.state.bits, self.targets.bits, self.layout.words):
            return ALIVE
        return self._recall(self.state.key())

    def _drop_bystanders(self) -> cython.bint:
        """Keep the boxes that touch a corral, directly or through other boxes."""
        count: cython.int = 0
        for index in range(self.yard.box_count):
            box = self.yard.boxes[index]
            self.kept[box] = self.yard.free_sides(box) != self.yard.reached_sides(box)
            self.pending[count] = box
            count += self.kept[box]
        done: cython.int = 0
        while done < count < self.yard.box_count:
            for side in range(4):
                near = self.pending[done] + self.yard.step[side]
                if self.yard.cells[near] == BOX and not self.kept[near]:
                    self.kept[near], self.pending[count] = True, near
                    count += 1
            done += 1
        if count == self.yard.box_count:
            return False
        for index in range(self.yard.box_count - 1, -1, -1):
            if not self.kept[self.yard.boxes[index]]:
                self.state.remove(self.yard.boxes[index])
        return True

    def _open(self, parent: cython.int) -> cython.void:
        met, boxes = self.met_count, self.yard.box_count
        self.met_count += 1
        copy(self.met_boxes + met * self.layout.words, self.state.bits, self.layout.words)
        self.met_keys[met], self.met_parent[met] = self.state.key(), parent
        self.met_at[self.state.key() % MET_SLOTS] = met
        self.corrals.list_pushes(self.targets.dead, False)
        for index in range(self.corrals.push_count):
            self.leads[self.lead_count] = Lead(parent=met, push=self.corrals.pushes[index], next=-1)
            if self.first_lead[boxes] < 0:
                self.first_lead[boxes] = self.lead_count
            else:
                self.leads[self.last_lead[boxes]].next = self.lead_count
            self.last_lead[boxes] = self.lead_count
            self.lead_count += 1

    def _recall(self, key: uint64_t) -> Verdict:
        entry = self.verdicts[key >> 2 & self.verdict_mask]
        return cython.cast(Verdict, entry & 3) if entry >> 2 == key >> 2 else UNKNOWN

    def _record(self, key: uint64_t, verdict: Verdict) -> cython.void:
        self.verdicts[key >> 2 & self.verdict_mask] = key >> 2 << 2 | verdict
