cimport cython
from libc.stdint cimport uint8_t, uint32_t

from engine.sokoban.kernels.core.assignment cimport Assignment
from engine.sokoban.kernels.core.layout cimport MOST_BOXES, Layout
from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.targets cimport Targets
from engine.sokoban.kernels.core.transposition_table cimport StoredPosition, TranspositionTable

# A cell's kind, in two bits.
cdef enum:
    SOLID = 0
    TAKEN = 1  # by a box
    REACHED = 2
    CUT_OFF = 3

cdef enum:
    MOST_REGIONS = 255  # the rest count as one
    REMEMBERED = 7  # moves
    LONGEST_WAY = 64  # the steps of a box's way that are followed

cdef struct CellOutlook:
    uint8_t was_reached  # before the last move
    uint8_t entered, left  # how many moves ago, or 0
    uint8_t box_traffic, player_traffic  # the boxes whose shortest ways need the cell
    uint8_t urgent  # on the way of a box that only one other blocks
    uint8_t region


@cython.final
cdef class Outlook:
    cdef Memory memory
    cdef Layout layout
    cdef Maze maze
    cdef Targets targets
    cdef TranspositionTable positions
    cdef Assignment assignment
    cdef uint8_t* kind  # by cell, with two spare rows at each end
    cdef uint8_t* coordinates  # by cell: its row, then its column
    cdef CellOutlook* cells
    cdef StoredPosition* surveyed  # last
    cdef int regions, distance
    cdef int region_area[MOST_REGIONS + 1]
    cdef int region_targets[MOST_REGIONS + 1]
    cdef uint32_t last_move, earlier_move
    cdef int blockers[MOST_BOXES]  # by a box's number in the assignment: how often its way meets another box

    cdef void survey(self, StoredPosition* node) noexcept nogil
    cdef void _map_regions(self, bint follows) noexcept nogil
    cdef void _flood_parent(self, StoredPosition* node) noexcept nogil
    cdef void _recall(self, StoredPosition* node) noexcept nogil
    cdef void _follow_way(self, int number) noexcept nogil

    cdef inline int apart(self, int one, int other) noexcept nogil:
        cdef int rows = <int>self.coordinates[2 * one] - self.coordinates[2 * other]
        cdef int columns = <int>self.coordinates[2 * one + 1] - self.coordinates[2 * other + 1]
        return abs(rows) + abs(columns)
