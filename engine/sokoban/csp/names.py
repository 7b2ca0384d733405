"""What goals are called, on the board and in every text."""

from itertools import chain, count, product
from string import ascii_lowercase, ascii_uppercase

from engine.sokoban.grid import Square
from engine.sokoban.level import Level


def goal_names(level: Level) -> dict[Square, str]:
    """A to Z, a to z, then AA, in reading order. A small tile has room for one letter beside its sign."""
    longer = ("".join(letters) for length in count(2) for letters in product(ascii_uppercase, repeat=length))
    names = chain(ascii_uppercase, ascii_lowercase, longer)
    return dict(zip(sorted(level.goals), names, strict=False))
