"""Tells whether a generated level is new."""

from collections.abc import Iterable

from engine.sokoban.design.generate.results import GeneratedLevel
from engine.sokoban.level import Level
from engine.sokoban.play.symmetry import SYMMETRIES
from engine.sokoban.play.twins import twin_key

_LIKENESS_PUSHES = 20  # from so many, two levels do not share their pushes by chance


class SeenLevels:
    """Twins are one level. So are two whose pushes go the same ways: they differ only in the walks."""

    def __init__(self, levels: Iterable[Level]) -> None:
        self._keys = set(map(twin_key, levels))

    def __contains__(self, made: GeneratedLevel) -> bool:
        return not self._keys.isdisjoint(_keys(made))

    def add(self, made: GeneratedLevel) -> None:
        self._keys.update(_keys(made))


def _keys(made: GeneratedLevel) -> list[str]:
    pushes = "".join(filter(str.isupper, made.solution))
    ways = [min(symmetry.moves(pushes) for symmetry in SYMMETRIES)] if made.pushes >= _LIKENESS_PUSHES else []
    return [twin_key(made.level), *ways]
