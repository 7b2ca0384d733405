"""Notes: `Key: value` lines, comments and `Comment:` blocks."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

HIDDEN = "::"
_FIELD = re.compile(
    r"""[;\s]*+([A-Za-z][A-Za-z _-]{0,24}+):(.*)
    | \s*+;[;\s]*+(AUTHOR|Author|author|TITLE|COMMENT|COPYRIGHT|DATE|DIFFICULTY|EMAIL)[ =]++(.*)
    | [;\s]*+(by)\ ([A-Z].{0,40})""",
    re.VERBOSE,
)
_COMMENT_END = re.compile(r"[;\s]*+(?:comment[-_ ]?end|end[-_ ]?comment)\s*+(?::(.*))?", re.I)
_KEYS = {
    *("title", "author", "set", "collection", "copyright", "comment", "comment-end", "comment_end", "date"),
    *("email", "e-mail", "homepage", "website", "difficulty", "authorpage", "authormail", "date created"),
    "date of last change",
}
_FRAMED = re.compile(r"#++ (.*) #++")


class Notes(str):
    """Notes as they are shown, with the lines that they were read from, so that they go back as they came.

    Any change to the text gives a plain string, which is written afresh.
    """

    lines: tuple[str, ...] = ()
    title_line = ""  # what stood over a level's board

    @classmethod
    def read_from(cls, text: str, lines: Sequence[str], title_line: str = "") -> Self:
        notes = cls(text)
        notes.lines, notes.title_line = tuple(lines), title_line
        return notes


class Reading(NamedTuple):
    text: str
    fields: dict[str, str]  # the first value of each key, in lower case
    places: dict[str, int]  # the index of its line


def read_notes(lines: Sequence[str], taken: Sequence[str] = ()) -> Reading:
    """Fields named in `taken` are left out of the text."""
    fields: dict[str, str] = {}
    places: dict[str, int] = {}
    text: list[str] = []
    block_end = -1
    for index, line in enumerate(lines):
        if index == block_end or line.startswith(HIDDEN):
            continue
        if index < block_end:
            text.append(line)
            continue
        key, value = field(line)
        if key in ("comment", "comment-end", "comment_end"):
            if value:
                text.append(value)
            elif key == "comment":
                block_end = comment_end(lines, index)
            continue
        if value and key not in fields:
            fields[key], places[key] = value, index
            if key in taken:
                continue
        text.append(line[1:].removeprefix(" ") if line.startswith(";") else line)
    return Reading("\n".join(text).strip("\n"), fields, places)


def comment_end(lines: Sequence[str], start: int, stop: int | None = None) -> int:
    """The index of the line that closes a block opened at `start`; `start` itself if none does."""
    if field(lines[start]) != ("comment", ""):
        return start
    end = start
    for index in range(start + 1, stop or len(lines)):
        key, value = field(lines[index])
        if key == "comment-end" and not value:
            return index
        if key == "comment" and not value:
            break
        if end == start and closes_comment(lines[index]):  # another spelling, which the usual one overrules
            end = index
    return end


def closes_comment(line: str) -> bool:
    return bool((match := _COMMENT_END.fullmatch(line)) and not match[1])


@lru_cache(maxsize=256)  # a line is asked about several times, and many recur
def field(line: str) -> tuple[str, str]:
    """The key in lower case, and the value. A comment may leave out the colon, as in `;AUTHOR Ann`."""
    match = _FIELD.fullmatch(line)
    if not match:
        return "", ""
    if match[5]:
        return "author", match[6]
    return (match[1] or match[3]).strip().lower(), (match[2] or match[4] or "").strip()


def is_known_field(line: str) -> bool:
    return field(line)[0] in _KEYS or closes_comment(line)


@lru_cache(maxsize=256)
def words(line: str) -> str:
    """The line without comment mark or frame; nothing for a blank or hidden line, a rule or a drawing."""
    text = line.strip().lstrip(";").strip()
    if line.startswith(HIDDEN) or (len(text) > 2 and not text.strip("-=_*~# ")):
        return ""
    if text.startswith("#") and (framed := _FRAMED.fullmatch(text)):
        return framed[1].strip()
    return text


def trimmed(lines: Sequence[str]) -> Sequence[str]:
    """Without blank lines at either end."""
    start, end = 0, len(lines)
    while end and not lines[end - 1]:
        end -= 1
    while start < end and not lines[start]:
        start += 1
    return lines[start:end]
