"""What goals are called, on the board and in every text. A box goes by its number."""

from itertools import count, product
from string import ascii_uppercase

from engine.sokoban.grid import Square
from engine.sokoban.level import Level


def goal_names(level: Level) -> dict[Square, str]:
    """A to Z, then AA, in reading order."""
    names = ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    return dict(zip(sorted(level.goals), names, strict=False))
