"""Finds, scores and prints a file's plain lines, with no Python object for each.

A plain line is ASCII letters that fill a square of 4x4 to 8x8, or 2 to 8 equal rows of them parted by `/`.
"""

import cython
from cython import cast, nogil, pointer, size_t, sizeof
from cython.cimports.engine.ruzzle.kernels.words.line_scorer import (
    LOWER_CASE,
    MAX_DIGITS,
    MAX_SIDE,
    MOST_ADDED,
    NOT_PLAIN,
    SMALLEST_SQUARE,
    LineShape,
)
from cython.cimports.engine.ruzzle.kernels.words.scorer import Scorer
from cython.cimports.libc.stdint import int64_t, uint8_t, uint64_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memchr, memcpy, memset, strlen


class LineScorer:
    """Safe to share between threads that have a `Scorer` each."""

    def __init__(self, text: bytes, codes: dict[str, int]) -> None:
        """`codes` has the code of each letter that a plain line may hold."""
        self.text, self.signs, self.size = text, text, len(text)
        memset(self.codes, NOT_PLAIN, 256)
        for letter, code in codes.items():
            self.codes[letter.encode("ascii")[0]] = code

    def next_run(self, start: size_t, fewest: size_t) -> tuple[int, int, int, tuple[int, int]] | None:
        """The next `fewest` or more plain lines of one shape: their start, count, length and board size."""
        count: size_t = 0
        shape = cython.declare(LineShape)
        with nogil:
            while start < self.size:
                shape = self.shape_at(start)
                if not shape.length:
                    start = self.next_line(start)
                    continue
                count = 1
                while same_shape(self.shape_at(start + count * shape.length), shape):
                    count += 1
                if count >= fewest:
                    break
                start += count * shape.length
        return (start, count, shape.length, (shape.rows, shape.columns)) if start < self.size else None

    def report(self, scorer: Scorer, start: size_t, count: size_t, as_json: cython.bint) -> str:
        """What `ruzzle score` prints for some lines of one run. The scorer must have their shape."""
        shape: LineShape = self.shape_at(min(start, self.size))
        if shape.rows * shape.columns != scorer.cells or start + count * shape.length > self.size:
            raise ValueError("these are not plain lines of the scorer's shape")
        begin = cast(cython.p_char, malloc(count * (shape.length + MOST_ADDED) + 1))
        values = cast(pointer[int64_t], malloc((count + 1) * sizeof(int64_t)))
        end: cython.p_char = begin
        line: pointer[cython.const[uint8_t]] = self.signs + start
        try:
            if not begin or not values:
                raise MemoryError
            with nogil:
                # A loop for each stage keeps branches predictable. The tiles borrow the report's room.
                tiles = cast(pointer[uint8_t], begin)
                self.encode(line, count * shape.length, tiles)
                for index in range(count):
                    values[index] = scorer.score(tiles + index * scorer.cells)
                for index in range(count):
                    value: int64_t = values[index]
                    end = put_json(end, line, shape, value) if as_json else put_plain(end, line, shape, value)
                    line += shape.length
            return begin[: end - begin].decode("ascii")
        finally:
            free(begin)
            free(values)

    def shape_at(self, start: size_t) -> LineShape:
        line: pointer[cython.const[uint8_t]] = self.signs + start
        at: size_t = 0
        columns: size_t = 0
        rows: cython.int
        for rows in range(1, MAX_SIDE + 1):
            row_start: size_t = at
            while self.codes[line[at]] != NOT_PLAIN:
                at += 1
            if rows == 1:
                columns = at
            if not columns or at - row_start != columns:
                break
            if line[at] == ord("\n"):
                if rows == 1:
                    return square_shape(columns)
                return LineShape(rows=rows, columns=columns, length=at + 1)
            if line[at] != ord("/") or columns > MAX_SIDE:
                break
            at += 1
        return LineShape(rows=0, columns=0, length=0)

    def next_line(self, start: size_t) -> size_t:
        end = cast(pointer[uint8_t], memchr(self.signs + start, ord("\n"), self.size - start))
        return end + 1 - self.signs if end else self.size

    def encode(
        self, signs: pointer[cython.const[uint8_t]], length: size_t, tiles: pointer[uint8_t]
    ) -> cython.void:
        """The letters' codes, without the slashes and newlines."""
        for at in range(length):
            code: uint8_t = self.codes[signs[at]]
            tiles[0] = code
            tiles += code != NOT_PLAIN


@cython.cfunc
@nogil
def square_shape(letters: size_t) -> LineShape:
    side: cython.int
    for side in range(SMALLEST_SQUARE, MAX_SIDE + 1):
        if side * side == letters:
            return LineShape(rows=side, columns=side, length=letters + 1)
    return LineShape(rows=0, columns=0, length=0)


@cython.cfunc
@nogil
def same_shape(one: LineShape, other: LineShape) -> cython.bint:
    return one.length == other.length and one.rows == other.rows


@cython.cfunc
@nogil
def has_slashes(shape: LineShape) -> cython.bint:
    return shape.length > shape.rows * shape.columns + 1


@cython.cfunc
@nogil
def put_plain(
    end: cython.p_char, line: pointer[cython.const[uint8_t]], shape: LineShape, value: int64_t
) -> cython.p_char:
    """Letters in one piece are printed as they were typed."""
    if has_slashes(shape):
        end = put_rows(end, line, shape)
    else:
        memcpy(end, line, shape.length - 1)
        end += shape.length - 1
    return put_text(put_number(put_text(end, " "), value), "\n")


@cython.cfunc
@nogil
def put_json(
    end: cython.p_char, line: pointer[cython.const[uint8_t]], shape: LineShape, value: int64_t
) -> cython.p_char:
    end = put_rows(put_text(end, '{"board": "'), line, shape)
    return put_text(put_number(put_text(end, '", "value": '), value), "}\n")


@cython.cfunc
@nogil
def put_rows(end: cython.p_char, line: pointer[cython.const[uint8_t]], shape: LineShape) -> cython.p_char:
    for _ in range(shape.rows):
        for column in range(shape.columns):
            end[column] = line[column] | LOWER_CASE
        end = put_text(end + shape.columns, "/")
        line += shape.columns + has_slashes(shape)
    return end - 1


@cython.cfunc
@nogil
def put_number(end: cython.p_char, number: uint64_t) -> cython.p_char:
    digits = cython.declare(cython.char[MAX_DIGITS])
    count: cython.int = 0
    while number or not count:
        digits[count] = ord("0") + number % 10
        number //= 10
        count += 1
    for place in range(count):
        end[place] = digits[count - 1 - place]
    return end + count


@cython.cfunc
@cython.inline
@nogil
def put_text(end: cython.p_char, text: cython.p_const_char) -> cython.p_char:
    memcpy(end, text, strlen(text))
    return end + strlen(text)
