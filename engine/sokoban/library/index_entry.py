"""All that the index keeps of one collection. Making it is the slow part of indexing, and needs no index."""

import zlib
from dataclasses import dataclass
from typing import NamedTuple

from engine.sokoban import Collection, Level
from engine.sokoban.library.known_levels import board_key
from engine.sokoban.library.query import fold
from engine.sokoban.play.twins import twin_key
from engine.text import printable


class LevelFacts(NamedTuple):
    """In the order of the index's columns."""

    words: str
    height: int
    width: int
    boxes: int
    broken: bool
    board: str
    twin: str | None
    title: str
    author: str


@dataclass(frozen=True)
class IndexEntry:
    title: str = ""
    author: str = ""
    notices: tuple[str, ...] = ()
    levels: tuple[LevelFacts, ...] = ()
    boards: tuple[bytes, ...] = ()
    problem: str = ""

    @classmethod
    def of(cls, collection: Collection) -> "IndexEntry":
        return cls(
            printable(collection.title),
            printable(collection.author),
            collection.notices,
            tuple(map(_facts, collection.levels)),
            tuple(zlib.compress("\n".join(level.rows).encode(), 1) for level in collection.levels),
        )


def unpack_board(packed: bytes) -> Level:
    """It is empty if the bytes are damaged."""
    try:
        return Level(tuple(zlib.decompress(packed).decode().splitlines()))
    except zlib.error:
        return Level(())


def _facts(level: Level) -> LevelFacts:
    title, author, broken = printable(level.title), printable(level.author), bool(level.problems)
    keys = board_key(level), None if broken else twin_key(level)
    return LevelFacts(
        fold(f"{title} {author}"), level.height, level.width, level.box_count, broken, *keys, title, author
    )
