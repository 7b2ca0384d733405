"""Writes a level file over an older one, if that loses no level, no line of moves and no word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from engine.errors import PuzzleError
from engine.sokoban.formats.allowance import IMPORT_SCALE
from engine.sokoban.formats.archives import MAX_FILE_BYTES
from engine.sokoban.formats.conversion import can_rewrite
from engine.sokoban.formats.slc import is_slc, read_slc
from engine.sokoban.formats.slc_writer import write_slc
from engine.sokoban.formats.sok import read_text
from engine.sokoban.level import Collection, Level, Snapshot
from engine.storage.files import read_file
from engine.storage.outputs import EVERYTHING, write_output
from engine.text import decode, plural

_WORD = re.compile(r"\w+")
# How an export says where its levels came from. The numbers shift as the library grows.
_SPAN = re.compile(r"^Levels? \d+(?:-\d+)? (?:is|are) from ", re.M)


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
    return later.moves.lower().startswith(moves) and words <= set(
        _WORD.findall(f"{later.title} {later.notes}")
    )


def _words(*described: Level | Collection) -> set[str]:
    text = "\n".join(f"{each.title}\n{each.author}\n{each.notes}" for each in described)
    return set(_WORD.findall(_SPAN.sub("", text)))
