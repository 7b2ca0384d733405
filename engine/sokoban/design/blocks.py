"""Rectangles of a drawing: turning, moving and copying them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from engine.sokoban.design.draft import Draft
from engine.sokoban.grid import Square
from engine.sokoban.play.symmetry import Symmetry

_WITHOUT_PLAYER = str.maketrans("@+", " .")


@dataclass(frozen=True)
class Block:
    """In a draft's squares, which may be negative."""

    top: int
    left: int
    height: int
    width: int

    @classmethod
    def between(cls, corner: Square, opposite: Square) -> "Block":
        (top, bottom), (left, right) = map(sorted, zip(corner, opposite, strict=True))
        return cls(top, left, bottom - top + 1, right - left + 1)

    @classmethod
    def around(cls, draft: Draft) -> "Block":
        return cls(*draft.origin, draft.level.height, draft.level.width)

    @property
    def corner(self) -> Square:
        return self.top, self.left

    @property
    def opposite(self) -> Square:
        return self.top + self.height - 1, self.left + self.width - 1

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] - self.top < self.height and 0 <= square[1] - self.left < self.width

    def __iter__(self) -> Iterator[Square]:
        return product(range(self.top, self.top + self.height), range(self.left, self.left + self.width))

    def turned(self, symmetry: Symmetry) -> "Block":
        """About its middle. Rounding towards zero lets the next turn bring it back to the same place."""
        if not symmetry.transposed:
            return self
        shift = int((self.height - self.width) / 2)
        return Block(self.top + shift, self.left - shift, self.width, self.height)

    def square_after(self, symmetry: Symmetry, square: Square) -> Square:
        """Where a square goes when the block is turned."""
        row, column = symmetry.square((square[0] - self.top, square[1] - self.left), self.height, self.width)
        top, left = self.turned(symmetry).corner
        return top + row, left + column


@dataclass(frozen=True)
class LiftedBlock:
    """A block on its way to another place. The drawing does not change until it is dropped."""

    rows: tuple[str, ...]  # each of the block's full width
    place: Block
    source: Block | None  # what it leaves empty; None for a copy

    @classmethod
    def of(cls, draft: Draft, block: Block, *, copy: bool = False) -> "LiftedBlock":
        """A copy has no player, since a level has but one."""
        rows = draft.rows_at(block.corner, block.height, block.width)
        if copy:
            return cls(tuple(row.translate(_WITHOUT_PLAYER) for row in rows), block, None)
        return cls(rows, block, block)

    def shifted(self, down: int, across: int) -> "LiftedBlock":
        place = self.place
        return replace(self, place=replace(place, top=place.top + down, left=place.left + across))

    def turned(self, symmetry: Symmetry) -> "LiftedBlock":
        place = self.place.turned(symmetry)
        rows = tuple(row.ljust(place.width) for row in symmetry.rows(self.rows))
        return replace(self, rows=rows, place=place)

    def symbol(self, square: Square) -> str | None:
        """What dropping it would write on a square, if anything."""
        if square in self.place:
            return self.rows[square[0] - self.place.top][square[1] - self.place.left]
        return " " if self.source and square in self.source else None

    def drop(self, draft: Draft) -> bool:
        """Whether anything changed. One undo takes it back."""
        return draft.stamp(self.rows, self.place.corner, erase=self.source or ())
