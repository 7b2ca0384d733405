"""Pairs the lines of two readings of one file, where one reading took the wrong encoding."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

_ENCODINGS = (
    *("utf-8", *(f"cp{page}" for page in (1252, 1251, 1250, *range(1253, 1259), 437, 850, 852, 866, 874))),
    *("gb18030", "gbk", "cp932", "shift_jis_2004", "euc_jis_2004", "cp949", "cp950", "big5hkscs"),
    *("koi8-r", "koi8-u", "mac-roman", "mac-cyrillic"),
    *(f"iso8859-{part}" for part in range(1, 17) if part != 12),
)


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
