"""Writes collections as SOK text."""

from collections.abc import Iterable
from functools import lru_cache

from engine.sokoban.formats.sok import read_text
from engine.sokoban.level import Collection
from engine.text import normalize

_SAMPLE_BOARD = ("#####", "#@$.#", "#####")


def write_collection(collection: Collection) -> str:
    """Titles stand in `Title:` lines, where no reader can mistake them for a row, a note or moves."""
    header = [
        *_field("Collection", collection.title),
        *_field("Author", collection.author),
        *_comment(collection.notes),
    ]
    blocks = [header] if header else []
    for level in collection.levels:
        blocks.append(
            [
                *(row.rstrip() or "-" for row in level.rows),
                *_field("Title", level.title),
                *_field("Author", "" if level.author == collection.author else level.author),
                *_comment(level.notes),
                *(line for each in level.snapshots for line in (each.title, each.text, each.notes) if line),
            ]
        )
    return "\n".join("\n".join(block) + "\n" for block in blocks)


def _field(key: str, value: str) -> list[str]:
    text = " ".join(filter(None, map(str.strip, normalize(value).split("\n")))).replace("\t", " ")
    return [f"{key}: {text}"] if text else []


@lru_cache(maxsize=8192)  # a long run writes the same notes after every level
def _comment(notes: str) -> tuple[str, ...]:
    """One block, unless a line of it would be read as something else, such as a row."""
    lines = [line.rstrip() for line in normalize(notes).expandtabs().strip("\n").split("\n")]
    bare = [line.strip() for line in lines if line]
    if not bare:
        return ()
    for body in (lines, bare):
        block = ("Comment:", *body, "Comment-End:")
        if _read_back(block) == [("", "\n".join(body)), ("", "")]:
            return block
    return tuple(f"Comment: {line}" for line in bare)


def _read_back(block: Iterable[str]) -> list[tuple[str, str]]:
    """The title and notes of each level, when the block stands between two boards."""
    text = "\n".join([*_SAMPLE_BOARD, *block, "", *_SAMPLE_BOARD])
    return [(level.title, level.notes) for level in read_text(text).levels]
