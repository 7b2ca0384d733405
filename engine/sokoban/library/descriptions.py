"""The one title, author and notes that the store keeps for all the copies of a level or a collection."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from engine.sokoban.level import Collection, Level
from engine.sokoban.library.misreadings import reread, same_bytes

Described = TypeVar("Described", Level, Collection)


def mended(held: Described, copies: Sequence[Described], encoding: str) -> Described:
    """With the copies' text wherever `held` has the same bytes in another encoding; itself if nowhere."""
    if not (lines := same_bytes(_texts([held]), _texts(copies), encoding)):
        return held
    title, author, notes = (reread(text, lines) for text in (held.title, held.author, held.notes))
    return replace(held, title=title, author=author, notes=notes)


def described(held: Described, copies: Sequence[Described]) -> Described:
    """`held` with what the copies add, but for misreadings. A second title or author goes into the notes."""
    lines = same_bytes(_texts([held]), _texts(copies))
    title = held.title or next((copy.title for copy in copies if copy.title), "")
    author = held.author or next((copy.author for copy in copies if copy.author), "")
    said, back = _also(replace(held, title=title, author=author)), {new: old for old, new in lines.items()}
    texts = (reread(text, back) for text in _notes(copies))
    own = "\n".join(line for line in held.notes.split("\n") if line not in said)
    return replace(
        held, title=title, author=author, notes=_merged(own, (text for text in texts if text not in said))
    )


def is_same_heading(held: Collection, read: Collection, encoding: str | None) -> bool:
    lines = same_bytes((held.title, held.author), (read.title, read.author), encoding)
    return (reread(held.title, lines), reread(held.author, lines)) == (read.title, read.author)


def _also(copy: Level | Collection) -> list[str]:
    names = ("titled", copy.title), ("credited to", copy.author)
    return [f"Also {verb}: {name}" for verb, name in names if name]


def _notes(copies: Iterable[Level | Collection]) -> Iterator[str]:
    return (text for copy in copies for text in (copy.notes, *_also(copy)))


def _texts(copies: Sequence[Level | Collection]) -> Iterator[str]:
    yield from (name for copy in copies for name in (copy.title, copy.author))
    yield from _notes(copies)


def _merged(first: str, others: Iterable[str]) -> str:
    """Notes with every line of all. Those that have every earlier line keep their own order."""
    lines = first.split("\n")
    known = {"", *lines}
    for text in others:
        new = text.split("\n")
        if missing := [line for line in new if line not in known]:
            if known <= {"", *new}:
                lines = new
            else:
                lines += missing
            known.update(missing)
    return "\n".join(lines)
