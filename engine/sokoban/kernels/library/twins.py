"""Strips a playable board of its decoration, in time linear in its size.

The squares in play grow from the player's. A box joins them once the player can get behind it and nothing
fixed stands in front, and from then on it counts as floor. So no box that stays out can ever move.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.library.twins import BOX, GOAL, IN_PLAY, IN_REACH, WALL


class BareBoard:
    """Decoration is drawn as wall, and the player on every square within reach."""

    def __init__(self, board: bytes, height: int, width: int) -> None:
        """The board is XSB rows of one length, end to end, with one player."""
        self.stride, self.size = width + 2, (height + 2) * (width + 2)
        self.step[0], self.step[1], self.step[2], self.step[3] = -self.stride, 1, self.stride, -1
        self.memory = Memory()
        self.cells = self.memory.octets(self.size)
        self.queue = self.memory.ints(self.size)
        self._read(board, width)
        self._mark_reach()
        self._mark_play()
        self._draw()
        self._crop()

    def text(self, transposed: cython.bint, upside_down: cython.bint, mirrored: cython.bint) -> bytearray:
        """The cropped rows, each ending in a newline, under the `Symmetry` with these fields."""
        rows: cython.int = self.width if transposed else self.height
        columns: cython.int = self.height if transposed else self.width
        down: cython.int = 1 if transposed else self.stride
        across: cython.int = self.stride if transposed else 1
        first: cython.int = (self.top + 1) * self.stride + self.left + 1
        if upside_down:
            first, down = first + (rows - 1) * down, -down
        if mirrored:
            first, across = first + (columns - 1) * across, -across
        text = bytearray(rows * (columns + 1))
        signs: cython.p_uchar = text
        row: cython.int
        column: cython.int
        for row in range(rows):
            for column in range(columns):
                signs[column] = self.cells[first + row * down + column * across]
            signs[columns] = ord("\n")
            signs += columns + 1
        return text

    def _read(self, board: bytes, width: cython.int) -> cython.void:
        for cell in range(self.size):
            self.cells[cell] = WALL
        at: cython.int = self.stride + 1
        column: cython.int = 0
        sign: cython.uchar
        for sign in board:
            self.cells[at] = (sign == ord("#")) * WALL | (sign in b".*+") * GOAL | (sign in b"$*") * BOX
            if sign in b"@+":
                self.player = at
            at, column = at + 1, column + 1
            if column == width:
                at, column = at + 2, 0

    def _enter(self, cell: cython.int) -> cython.void:
        self.cells[cell] |= IN_PLAY
        self.queue[self.queued] = cell
        self.queued += 1

    def _mark_reach(self) -> cython.void:
        self._enter(self.player)
        done: cython.int = 0
        while done < self.queued:
            cell = self.queue[done]
            self.cells[cell] |= IN_REACH
            for side in range(4):
                if not self.cells[cell + self.step[side]] & (WALL | BOX | IN_PLAY):
                    self._enter(cell + self.step[side])
            done += 1

    def _mark_play(self) -> cython.void:
        """Only a change next to a box can free it, so each is tried at most four times."""
        done: cython.int = 0
        while done < self.queued:
            for side in range(4):
                near = self.queue[done] + self.step[side]
                if self.cells[near] & (WALL | IN_PLAY):
                    continue
                if not self.cells[near] & BOX or self._can_be_pushed(near):
                    self._enter(near)
            done += 1

    def _blocks(self, cell: cython.int) -> cython.bint:
        return self.cells[cell] & (WALL | BOX) != 0 and not self.cells[cell] & IN_PLAY

    def _can_be_pushed(self, box: cython.int) -> cython.bint:
        for side in range(4):
            if self.cells[box - self.step[side]] & IN_PLAY and not self._blocks(box + self.step[side]):
                return True
        return False

    def _draw(self) -> cython.void:
        """Turn the bits into XSB. A box or goal that can never be matched stays: it decides the level."""
        for cell in range(self.size):
            bits = self.cells[cell]
            content = bits & (BOX | GOAL)
            if bits & IN_REACH:
                self.cells[cell] = ord("+") if content else ord("@")
            elif content == BOX:
                self.cells[cell] = ord("$")
            elif content == GOAL:
                self.cells[cell] = ord(".")
            elif bits & IN_PLAY:
                self.cells[cell] = ord("*") if content else ord(" ")
            else:
                self.cells[cell] = ord("#")

    def _crop(self) -> cython.void:
        top: cython.int = self.size
        left: cython.int = self.size
        bottom: cython.int = 0
        right: cython.int = 0
        for row in range(self.size // self.stride):
            for column in range(self.stride):
                if self.cells[row * self.stride + column] != ord("#"):
                    top, bottom = min(top, row), row
                    left, right = min(left, column), max(right, column)
        self.top, self.left, self.height, self.width = top - 1, left - 1, bottom - top + 1, right - left + 1
