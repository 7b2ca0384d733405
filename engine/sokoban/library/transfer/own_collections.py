"""A backup is one SOK file with one heading, so lines in its notes list the player's own collections.

There is a line for each collection and for each of its levels, so a backup that has grown loses none.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from engine.sokoban.level import Collection, Level, board_key
from engine.sokoban.library.records.own_levels import UNTOUCHED

_LINE = re.compile(r"Own (collection|level) v1: (.*)")


def with_contents(backup: Collection, own: Sequence[Collection]) -> Collection:
    """A level's line has its words too if the backup shows those of an imported copy."""
    shown = {board_key(level): _words(level) for level in backup.levels}
    lines = []
    for collection in () if list(own) == [UNTOUCHED] else own:
        lines.append(_line("collection", _words(collection)))
        for level in collection.levels:
            board, words = board_key(level), _words(level)
            same = words == shown[board] and (level.author or not backup.author)
            lines.append(_line("level", [board] if same else [board, *words]))
    if not lines:
        return backup
    return replace(backup, notes="\n\n".join(filter(None, [backup.notes, "\n".join(lines)])))


def split_contents(backup: Collection) -> tuple[Collection, list[Collection], list[str]]:
    """The file without those lines, the collections that they list, and what is wrong with any line."""
    lines = backup.notes.split("\n")
    if not (listed := list(filter(None, map(_LINE.fullmatch, lines)))):
        return backup, [], []
    boards = {board_key(level): level for level in backup.levels if not level.faults}
    own, problems = list[tuple[Collection, list[Level]]](), []
    for line in listed:
        match line[1], _values(line[2]):
            case "collection", [str(title), str(author), str(notes)] if title.strip():
                own.append((Collection((), title=title, author=author, notes=notes), []))
            case "level", [str(board)] if own and board in boards:
                own[-1][1].append(replace(boards[board], snapshots=()))
            case "level", [str(board), str(title), str(author), str(notes)] if own and board in boards:
                own[-1][1].append(Level(boards[board].rows, title=title, author=author, notes=notes))
            case _:
                problems.append(
                    f"{backup.title}: a line of the notes is damaged, or its level is gone: {line[0][:80]}"
                )
    plain = replace(backup, notes="\n".join(line for line in lines if not _LINE.fullmatch(line)).strip("\n"))
    return plain, [replace(heading, levels=tuple(levels)) for heading, levels in own], problems


def _words(described: Level | Collection) -> list[str]:
    return [described.title, described.author, str(described.notes)]


def _line(kind: str, values: list[str]) -> str:
    return f"Own {kind} v1: {json.dumps(values, ensure_ascii=False)}"


def _values(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
