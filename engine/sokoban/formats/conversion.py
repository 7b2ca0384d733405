"""Writes a collection in the format that a suffix names, and says what that format could not keep."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.errors import FileError
from engine.sokoban.formats.board import is_row
from engine.sokoban.formats.slc import is_slc, read_slc
from engine.sokoban.formats.slc_writer import write_slc
from engine.sokoban.formats.sok import read_text
from engine.sokoban.formats.writer import write_collection
from engine.sokoban.level import Collection, Level
from engine.text import plural

SUFFIXES = (".sok", ".slc", ".xsb")
_WORD = re.compile(r"\w+")
_MOVES = re.compile(r"[lurdLURD0-9()\[\]*\s]*")
_SOK_WORDS = {"title", "author", "collection", "set", "comment", "end", "comment_end"}


class Conversion(NamedTuple):
    text: str
    dropped: tuple[str, ...]  # such as "3 solutions" and "the notes of 2 levels"


def write_as(collection: Collection, suffix: str) -> Conversion:
    """`suffix` is one of SUFFIXES, in either case. A board that could not be read is left out."""
    if (suffix := suffix.lower()) not in SUFFIXES:
        raise FileError(f"cannot write {suffix or 'a file with no suffix'}: choose .sok, .slc or .xsb")
    readable = tuple(level for level in collection.levels if level.rows and not level.faults)
    unread = len(collection.levels) - len(readable)
    collection = replace(collection, levels=readable)
    if suffix == ".slc":
        text = write_slc(collection)
    elif suffix == ".xsb":
        text = write_collection(replace(collection, levels=tuple(map(_without_moves, readable))))
    else:
        text = write_collection(collection)
    # Found by reading the text back, so that it holds for whatever a writer cannot say.
    dropped = list(_differences(collection, read_slc(text) if suffix == ".slc" else read_text(text)))
    if unread:
        dropped.append(f"{plural(unread, 'level')} whose board could not be read")
    return Conversion(text, tuple(dropped))


def can_rewrite(text: str, collection: Collection) -> bool:
    """Whether SOK text can be replaced by the collection read from it, with no word or move lost."""
    if is_slc(text):
        return False
    written, dropped = write_as(collection, ".sok")
    prose = (line for line in text.split("\n") if not (_MOVES.fullmatch(line) or is_row(line.rstrip())))
    words = set(_WORD.findall("\n".join(prose).lower())) - _SOK_WORDS
    return not dropped and "\ufffd" not in text and words <= set(_WORD.findall(written.lower()))


def _without_moves(level: Level) -> Level:
    return replace(level, snapshots=()) if level.snapshots else level


def _differences(given: Collection, written: Collection) -> Iterator[str]:
    for part in ("title", "author", "notes"):
        if _is_lost(getattr(given, part), getattr(written, part)):
            yield f"part of the collection's {part}"
    if missing := len(given.levels) - len(written.levels):
        yield f"{plural(abs(missing), 'board')} that would not be read back as written"
        return
    pairs = list(zip(given.levels, written.levels, strict=True))
    lost: Counter[str] = Counter()
    for level, kept in pairs:
        moves = Counter(each.moves for each in kept.snapshots)
        for snapshot in level.snapshots:
            moves[snapshot.moves] -= 1
            if moves[snapshot.moves] < 0:
                lost["solution" if level.is_solution(snapshot) else "snapshot"] += 1
    yield from (plural(lost[kind], kind) for kind in ("solution", "snapshot") if lost[kind])
    for part in ("title", "author", "notes"):
        if count := sum(_is_lost(getattr(level, part), getattr(kept, part)) for level, kept in pairs):
            yield f"the {part} of {plural(count, 'level')}"


def _is_lost(given: str, written: str) -> bool:
    """Spacing and the order of lines may change."""
    return given != written and bool(Counter(given.split()) - Counter(written.split()))
