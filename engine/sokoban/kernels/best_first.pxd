cimport cython
from libc.stdint cimport uint32_t, uint64_t

from engine.sokoban.kernels.agenda cimport Agenda, Task
from engine.sokoban.kernels.corrals cimport Corrals
from engine.sokoban.kernels.judge cimport Judge
from engine.sokoban.kernels.layout cimport MOST_BOXES, Layout
from engine.sokoban.kernels.matcher cimport Matcher
from engine.sokoban.kernels.memory cimport Memory
from engine.sokoban.kernels.paces cimport Paces
from engine.sokoban.kernels.pairs cimport Pairs
from engine.sokoban.kernels.positions cimport Positions
from engine.sokoban.kernels.state cimport State
from engine.sokoban.kernels.targets cimport Targets
from engine.sokoban.kernels.yard cimport Yard

cdef enum:
    LOST = 1  # a node's flag

cdef enum Stage:
    FRESH = 0
    WEIGHED = 1  # the pattern database has raised its bound
    FINISHED = 2  # a solution, at its whole cost


@cython.final
cdef class BestFirst:
    cdef Memory memory
    cdef Layout layout
    cdef Targets targets
    cdef State state
    cdef Yard yard
    cdef Paces paces
    cdef Judge judge
    cdef Corrals corrals
    cdef Matcher matcher
    cdef Agenda agenda
    cdef readonly Positions positions
    cdef Pairs pairs
    cdef bint guided, count_moves, has_pairs
    cdef int leads[4 * MOST_BOXES]  # each as 4 * box + the player's side
    cdef int walks[4 * MOST_BOXES]  # the steps to each
    cdef uint64_t expanded
    cdef int least_left
    cdef readonly int estimate  # of the node in hand; no solution costs less
    cdef readonly uint32_t nearest  # the node with the least left to do
    cdef readonly uint32_t solved

    cdef void _root(self, int player) noexcept nogil
    cdef void _take(self, Task task) noexcept nogil
    cdef void _finish(self, uint32_t number) noexcept nogil
    cdef int _match(self, int player) noexcept nogil
    cdef bint _lost(self, uint32_t number) noexcept nogil
    cdef int _list_leads(self) noexcept nogil
    cdef void _follow(self, uint32_t parent, int lead, int walk) noexcept nogil
    cdef bint _in_tunnel(self, int cell, int side) noexcept nogil
    cdef int _rematch(self, int cell, int side) noexcept nogil
    cdef void _offer(self, uint32_t parent, uint32_t move, int player, uint32_t cost, int left) noexcept nogil
    cdef void _queue(self, uint32_t number, int estimate, Stage stage) noexcept nogil
