"""Writes a collection in the format that a suffix names, and says what that, or replacing a file, loses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.errors import FileError, PuzzleError
from engine.sokoban.formats.allowance import IMPORT_SCALE
from engine.sokoban.formats.archives import MAX_FILE_BYTES
from engine.sokoban.formats.board import is_row
from engine.sokoban.formats.slc import is_slc, read_slc, write_slc
from engine.sokoban.formats.sok.reader import read_text
from engine.sokoban.formats.sok.writer import write_collection
from engine.sokoban.level import Collection, Level, Snapshot
from engine.storage.files import read_file
from engine.storage.outputs import EVERYTHING, write_output
from engine.text import decode, plural

SUFFIXES = (".sok", ".slc", ".xsb")
_WORD = re.compile(r"\w+")
_MOVES = re.compile(r"[lurdLURD0-9()\[\]*\s]*")
_SOK_WORDS = {"title", "author", "collection", "set", "comment", "end", "comment_end"}
# How an export says where its levels came from. The numbers shift as the library grows.
_SPAN = re.compile(r"^Levels? \d+(?:-\d+)? (?:is|are) from ", re.M)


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
    if suffix == ".xsb":
        readable = tuple(replace(level, snapshots=()) if level.snapshots else level for level in readable)
    write, read = (write_slc, read_slc) if suffix == ".slc" else (write_collection, read_text)
    text = write(replace(collection, levels=readable))
    # Found by reading the text back, so that it holds for whatever a writer cannot say.
    dropped = list(_differences(collection, read(text)))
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


def write_levels(path: Path, text: str, *, overwrite: bool) -> None:
    write_output(path, text.encode(errors="replace"), overwrite=overwrite, loss=partial(_loss, text))


def _loss(new_text: str, path: Path) -> str:
    try:
        text = decode(read_file(path, IMPORT_SCALE * MAX_FILE_BYTES))
        old = _read(text)
    except PuzzleError:
        return EVERYTHING
    understood = write_slc(old) == text if is_slc(text) else can_rewrite(text, old)
    return ", ".join(_lacking(old, _read(new_text))) if old.levels and understood else EVERYTHING


def _read(text: str) -> Collection:
    return read_slc(text) if is_slc(text) else read_text(text)


def _lacking(old: Collection, new: Collection) -> Iterator[str]:
    copies = defaultdict(list)
    for level in new.levels:
        copies[level.rows].append(level)
    words = {rows: _words(*levels) for rows, levels in copies.items()}
    lines = {rows: {each for level in levels for each in level.snapshots} for rows, levels in copies.items()}
    lost: Counter[str] = Counter()
    for level in old.levels:
        if level.rows not in copies:
            lost["level"] += 1
        elif not _words(level) <= words[level.rows]:
            lost["title or note"] += 1
        later = lines.get(level.rows, set())
        for snapshot in set(level.snapshots) - later:
            if not any(_continues(each, snapshot) for each in later):
                lost["solution" if level.is_solution(snapshot) else "snapshot"] += 1
    for kind in ("level", "solution", "snapshot"):
        if lost[kind]:
            yield plural(lost[kind], kind)
    if lost["title or note"]:
        yield f"the title, author or notes of {plural(lost['title or note'], 'level')}"
    if not _words(old) <= _words(new):
        yield "the collection's title, author or notes"


def _continues(later: Snapshot, snapshot: Snapshot) -> bool:
    """Whether it is the same line, or a game in progress that has been played on."""
    moves, words = snapshot.moves.lower(), set(_WORD.findall(f"{snapshot.title} {snapshot.notes}"))
    if snapshot.current is not None:
        words.discard("SaveGame")
    elif len(later.moves) != len(moves):
        return False
    later_words = _WORD.findall(f"{later.title} {later.notes}")
    return later.moves.lower().startswith(moves) and words.issubset(later_words)


def _words(*described: Level | Collection) -> set[str]:
    text = "\n".join(f"{each.title}\n{each.author}\n{each.notes}" for each in described)
    return set(_WORD.findall(_SPAN.sub("", text)))
