"""A text's lines, without what a mail, a post or a program's source puts around a board."""

import re

from engine.sokoban.formats.board import is_row

_QUOTE = re.compile(r" *+>(?: ?>)*+")
_FENCE = re.compile(r"\s*+(```\w*|~~~\w*|\[/?code\]|</?pre>)\s*", re.I)
_ODD_SPACES = {"\xa0": " ", "\u2002": " ", "\u2007": " ", "\u202f": " ", "\u200b": "", "\f": ""}
_WRAPPED = re.compile(r"""\s*+(?:(?:;++|//++|%++)(.*)|(["'])(.*)\2[ ,+;]*+)""")


def clean_lines(text: str) -> list[str]:
    for odd, plain in _ODD_SPACES.items():
        text = text.replace(odd, plain)
    lines = text.split("\n")
    if any(sign in text for sign in (">", "```", "~~~", "]", "\t")):
        return list(map(_clean, lines))
    return list(map(str.rstrip, lines))


def unwrap_rows(lines: list[str]) -> list[str]:
    """With rows taken out of comments and quotation marks."""
    return list(map(_unwrap, lines))


def is_wrapped_row(line: str) -> bool:
    """Whether it is the row of a player, in a comment or quotation marks."""
    return ("@" in line or "+" in line) and _unwrap(line) != line


def _clean(line: str) -> str:
    if ">" in line and (quote := _QUOTE.match(line)):
        line = line[quote.end() :]
    return "" if _FENCE.fullmatch(line) else line.expandtabs().rstrip()


def _unwrap(line: str) -> str:
    match = _WRAPPED.fullmatch(line)
    inner = (match[1] or match[3] or "").rstrip() if match else ""
    return inner if is_row(inner) else line
