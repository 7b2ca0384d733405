"""Writes out run lengths, as in `3#` and `2(ur)`. A coded solution can hold millions of them."""

import cython
from cython.cimports.libc.string import memcpy

MAX_NESTING = 32
_MOST_COUNT = cython.declare(cython.longlong, 1 << 31)  # above any limit, and safe to multiply by a length


class RunLengthError(ValueError):
    """The reader that meets it adds the place."""

    def __init__(self, message: str, built: int = 0) -> None:
        super().__init__(message)
        self.built = built


class Expansion:
    def __init__(self, limit: int) -> None:
        self.limit, self.output = limit, bytearray()

    def expand(self, text: bytes) -> bytearray:
        """Call it once. The limit is checked before anything is built."""
        groups: list[tuple[int, int, int]] = []  # each open one's count, and `length` and `built` before it
        count: cython.longlong = -1  # none given
        sign: cython.uchar
        for sign in text:
            if ord("0") <= sign <= ord("9"):
                count = min(max(count, 0) * 10 + sign - ord("0"), _MOST_COUNT)
                continue
            if sign == ord("("):
                if len(groups) == MAX_NESTING:
                    raise RunLengthError(f"groups are nested more than {MAX_NESTING} deep", self.built)
                groups.append((1 if count < 0 else count, self.length, self.built))
            elif sign == ord(")"):
                self._refuse_count(count)
                if not groups:
                    raise RunLengthError("a ')' has no '('", self.built)
                count, start, self.built = groups.pop()
                self._repeat(start, count)
            else:
                self._reserve(self.length + 1)
                self.output[self.length] = sign
                self.length += 1
                self._repeat(self.length - 1, 1 if count < 0 else count)
            count = -1
        self._refuse_count(count)
        if groups:
            raise RunLengthError("a '(' has no ')'", self.built)
        del self.output[self.length :]
        return self.output

    def _refuse_count(self, count: cython.longlong) -> cython.int:
        if count >= 0:
            raise RunLengthError(f"the count {count} has nothing to repeat", self.built)
        return 0

    def _repeat(self, start: cython.longlong, count: cython.longlong) -> cython.int:
        """Make the output from `start` on stand so many times."""
        unit: cython.longlong = self.length - start
        more: cython.longlong = max(count, 1) * unit
        if self.built + more > self.limit:
            raise RunLengthError(f"it expands to more than {self.limit:,} characters", self.built + unit)
        self.built += more
        end: cython.longlong = start + count * unit
        self._reserve(end)
        output: cython.p_uchar = self.output
        while self.length < end:
            size: cython.longlong = min(self.length - start, end - self.length)
            memcpy(output + self.length, output + start, size)
            self.length += size
        self.length = end
        return 0

    def _reserve(self, length: cython.longlong) -> cython.int:
        if length > len(self.output):
            self.output.extend(bytes(length + length // 16 + 64 - len(self.output)))
        return 0
