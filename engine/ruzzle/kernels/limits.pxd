# The sizes that the kernels' arrays and bit sets are made for. Python checks its input against the same.

cdef enum:
    MAX_CELLS = 64  # so a set of cells is a uint64_t
    MAX_LETTERS = 32  # so a set of letters is a uint32_t
    MAX_WORD_LENGTH = 64
    LETTER_CODES = MAX_LETTERS + 1  # the last code is for a letter that no word has
    LENGTHS = MAX_WORD_LENGTH + 1  # from 0
