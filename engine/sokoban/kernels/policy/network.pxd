cimport cython
from libc.stdint cimport int16_t, uint16_t

from engine.sokoban.kernels.core.memory cimport Memory

cdef enum:
    HIDDEN = 32  # units. Twice as many predict no better
    VALUES = 64  # of one feature; each value has a row of weights
    MOST_RECORDED = 1 << 20  # more than any one position gives

# Feature 0 has no values, but these rows.
cdef enum:
    BIAS = 0
    BOX_OUTPUT = 1
    MOVE_OUTPUT = 2

cdef struct Layer:
    int16_t unit[HIDDEN]  # in 128ths


@cython.final
cdef class Network:
    cdef Memory memory
    cdef Layer* rows
    cdef uint16_t* record
    cdef int recorded

    cdef void _note(self, const int* rows, int count) noexcept nogil

    cdef inline Layer add(self, Layer total, const int* rows, int count) noexcept nogil:
        cdef int index, unit
        for index in range(count):
            for unit in range(HIDDEN):
                total.unit[unit] += self.rows[rows[index]].unit[unit]
        if self.record:
            self._note(rows, count)
        return total

    cdef inline int logit(self, const Layer* total, int output) noexcept nogil:
        # In sixteenths of a nat.
        cdef int unit, product = 0
        cdef int16_t active
        for unit in range(HIDDEN):
            active = total.unit[unit] if total.unit[unit] > 0 else 0
            product += active * self.rows[output].unit[unit]
        return product >> 10


cdef inline int row(int feature, int value) noexcept nogil:
    return feature * VALUES + value


cdef inline int scale(int value) noexcept nogil:
    # From 0 to 7, about as a logarithm.
    return (value > 0) + (value > 1) + (value > 2) + (value > 4) + (value > 7) + (value > 12) + (value > 24)


cdef inline int scales(int one, int other) noexcept nogil:
    return 8 * scale(one) + scale(other)


cdef inline int clipped(int value, int most) noexcept nogil:
    # From 0 to twice `most`; a value of zero gives `most`.
    return min(max(value, -most), most) + most
