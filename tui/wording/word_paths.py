"""How the command and the app both write the paths of required words."""

from collections.abc import Mapping, Sequence

from engine.ruzzle import Square
from engine.ruzzle.languages import capitals
from engine.text import printable


def path_lines(paths: Mapping[str, Sequence[Square]], language: str) -> list[str]:
    """As in "CAT  1:1 1:2 2:2", with rows and columns from 1, as locks are written."""
    words = [printable(capitals(word, language)) for word in paths]
    width = max(map(len, words), default=0)
    return [
        f"{word:{width}}  " + " ".join(f"{row + 1}:{column + 1}" for row, column in path)
        for word, path in zip(words, paths.values(), strict=True)
    ]
