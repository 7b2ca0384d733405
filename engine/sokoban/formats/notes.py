"""The text around boards: titles, `Key: value` lines, comments and solutions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.sokoban.formats.lurd import looks_like_moves

_FIELD = re.compile(r"[;\s]*+([A-Za-z][A-Za-z -]{0,24}+):(.*)")
_MOVES_HEADING = re.compile(
    r"[;\s]*+(?:best |optimi[sz]ed |solver )?(solution|save ?d? ?game|snapshot)s?\b", re.I
)
_KEYS = {
    *("title", "author", "set", "collection", "copyright", "comment", "comment-end", "comment_end", "date"),
    *("email", "e-mail", "homepage", "website", "difficulty", "authorpage", "authormail", "date created"),
}
_SHORTEST_BARE_SOLUTION = 8


@dataclass(frozen=True)
class Notes:
    fields: dict[str, str]  # by lower-case key
    text: str
    solutions: tuple[str, ...]


def read_notes(lines: Sequence[str], taken: Sequence[str] = ("title", "author")) -> Notes:
    """Fields named in `taken` are left out of the text."""
    fields: dict[str, str] = {}
    text: list[str] = []
    solutions: list[list[str]] = []
    heading = ""  # of the moves that the next line may hold
    in_comment = False
    for index, line in enumerate(lines):
        key, value = _field(line)
        if key in ("comment", "comment-end"):
            in_comment = key == "comment" and not value
            text += [value] if value else []
        elif in_comment:
            text.append(line)
        elif heading and looks_like_moves(line):
            if heading == "solution":
                solutions[-1].append(line)
            else:
                text.append(line)
        elif match := _MOVES_HEADING.match(line):
            heading = match[1].lower()
            inline = line.rpartition(":")[2]
            following = next((later for later in lines[index + 1 : index + 3] if later.strip()), "")
            if heading == "solution" and (looks_like_moves(inline) or looks_like_moves(following)):
                solutions.append([inline] if looks_like_moves(inline) else [])
            else:
                heading = "text" if heading != "solution" else ""
                text.append(line)
        elif _is_bare_solution(line):
            heading = "solution"
            solutions.append([line])
        else:
            heading = heading if heading == "solution" and not line.strip() and not solutions[-1] else ""
            first = bool(value) and key not in fields
            if first:
                fields[key] = value
            if not (first and key in taken):
                text.append(line.removeprefix(";").removeprefix(" ") if line.startswith(";") else line)
    moves = tuple("".join("".join(parts).split()) for parts in solutions)
    return Notes(fields, "\n".join(text).strip("\n"), moves)


def split_title(
    lines: Sequence[str], *, after_board: bool, titles_lead: bool = False
) -> tuple[Sequence[str], str, Sequence[str]]:
    """Part the text before a board into the notes of what came earlier, the title, and notes under it.

    `titles_lead` says that this file is known to put titles before boards.
    """
    end = len(lines)
    while end and not _words(lines[end - 1]):
        end -= 1
    start = end
    while start and _words(lines[start - 1]):
        start -= 1
    block = lines[start:end]
    if not block:
        return lines, "", ()
    first, last, touches_board = block[0], block[-1], end == len(lines)
    if after_board and start == 0:
        # Text that hangs on the board above is that board's, unless its last line plainly names this one.
        commented = last.startswith(";") and (touches_board or titles_lead)
        names_next = (commented or (touches_board and len(block) == 1)) and not _is_field(last)
        return (lines[: end - 1], _words(last), ()) if names_next else (lines, "", ())
    if _field(first)[0] == "title" and touches_board:
        return lines[:start], "", block
    if len(block) == 2 and _words(first).isdigit() and not _is_field(last):
        return lines[:start], f"{_words(first)} {_words(last)}", ()
    if not (_is_field(first) or _is_bare_solution(first) or _MOVES_HEADING.fullmatch(first)):
        commented = after_board and first.startswith(";")
        if commented or (all(map(_is_field, block[1:])) and (len(block) == 1 or touches_board)):
            return lines[:start], _words(first), block[1:]
    if last.startswith(";") and not _is_field(last):
        return lines[: end - 1], _words(last), ()
    return lines, "", ()


def _is_field(line: str) -> bool:
    return _field(line)[0] in _KEYS


def _words(line: str) -> str:
    """The line without its comment mark; nothing for a blank line or a rule."""
    text = line.strip().lstrip(";").strip()
    return "" if len(text) > 2 and not text.strip("-=_*~") else text


def _field(line: str) -> tuple[str, str]:
    match = _FIELD.fullmatch(line)
    return (match[1].strip().lower(), match[2].strip()) if match else ("", "")


def _is_bare_solution(line: str) -> bool:
    return looks_like_moves(line) and sum(map(str.isalpha, line)) >= _SHORTEST_BARE_SOLUTION
