"""The one title, author and notes that the store keeps for all copies of a level or a collection.

Two copies may be one file read in two encodings, so lines are paired by the bytes that they came from.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from engine.sokoban.level import Collection, Level

Described = TypeVar("Described", Level, Collection)
_ENCODINGS = (
    *("utf-8", *(f"cp{page}" for page in (1252, 1251, 1250, *range(1253, 1259), 437, 850, 852, 866, 874))),
    *("gb18030", "gbk", "cp932", "shift_jis_2004", "euc_jis_2004", "cp949", "cp950", "big5hkscs"),
    *("koi8-r", "koi8-u", "mac-roman", "mac-cyrillic"),
    *(f"iso8859-{part}" for part in range(1, 17) if part != 12),
)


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


def same_bytes(held: Iterable[str], read: Iterable[str], encoding: str | None = None) -> dict[str, str]:
    """For each line of the texts `held` that `read` lacks, the line there that has the same bytes, if any.

    `encoding` is one more to try, beside the common ones.
    """
    new = _lines(read)
    old = [line for line in _lines(held) if line not in new] if new else []
    encodings = (encoding, *_ENCODINGS) if encoding else _ENCODINGS
    pairs = dict(_pairs(old, new, encodings))
    # A wrong reading may have lost bytes, so the way leads only from the right one, which may be either.
    left = [line for line in old if line not in pairs]
    return pairs | {line: other for other, line in _pairs(new, left, encodings)}


def reread(text: str, lines: Mapping[str, str]) -> str:
    """With these lines replaced, or dropped if the text has their replacement already."""
    if not lines:
        return text
    old = text.split("\n")
    present = set(old)
    return "\n".join(lines.get(line, line) for line in old if lines.get(line) not in present)


def _lines(texts: Iterable[str]) -> dict[str, None]:
    """Those that an encoding can change, in order."""
    lines = (line for text in texts if not text.isascii() for line in text.split("\n"))
    return dict.fromkeys(line for line in lines if not line.isascii())


def _pairs(wrong: Iterable[str], right: Iterable[str], encodings: Iterable[str]) -> Iterator[tuple[str, str]]:
    wanted = {_unspaced(line): line for line in wrong}
    for line in right:
        if not wanted:
            return
        if found := next((each for each in _readings(line, encodings) if each in wanted), None):
            yield wanted.pop(found), line


def _readings(line: str, encodings: Iterable[str]) -> Iterator[str]:
    tried = set()
    for written in encodings:
        with suppress(UnicodeError):
            if (data := line.encode(written)) not in tried:
                tried.add(data)
                yield from (_unspaced(data.decode(read, "replace")) for read in encodings)


def _unspaced(line: str) -> str:
    """A byte that is misread as a kind of space is trimmed, or made a plain one."""
    return "".join(line.split())
