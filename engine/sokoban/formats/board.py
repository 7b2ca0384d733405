"""Board rows: freeing them from a mail or a post, telling them from other lines, and making them XSB."""

import re
from collections.abc import Sequence

from engine.sokoban.formats.allowance import Allowance
from engine.sokoban.level import MAX_SIDE
from engine.sokoban.lurd import RunLengthError, expand

_MAX_SQUARES = MAX_SIDE * (MAX_SIDE + 1)
TO_XSB = str.maketrans("pPbB-_", "@+$*  ")
# A row begins and ends with a wall or a box on a goal. It is the pattern's own method, for speed.
is_row = re.compile(r"[ _\-0-9(|]*+(?=[#*B])[#@+$*.pPbB _\-0-9()|]*(?<=[#*B])[ _\-|)]*+").fullmatch
is_empty_row = re.compile(r" *+(?:[0-9]*+[-_])++\|?").fullmatch
_is_xsb = re.compile(r"[#@+$*. \n]*+").fullmatch
_CODED = re.compile(r"[0-9()|]")
_STRAY = re.compile(r"[^#@+$*. ]")
_WALLED = re.compile(r" *#.*#")
_QUOTE = re.compile(r" *+>(?: ?>)*+")
_FENCE = re.compile(r"\s*+(```\w*|~~~\w*|\[/?code\]|</?pre>)\s*", re.I)
_ODD_SPACES = {"\xa0": " ", "\u2002": " ", "\u2007": " ", "\u202f": " ", "\u200b": "", "\f": ""}
_WRAPPED = re.compile(r"""\s*+(?:(?:;++|//++|%++)(.*)|(["'])(.*)\2[ ,+;]*+)""")


def is_damaged_row(line: str) -> bool:
    """Whether a line that touches a board is a row with a mistake in it, rather than a title or a note."""
    if "#" not in line and line.strip("@+$*.pPbB _-"):
        return False
    text = line.translate(TO_XSB)
    strays = len(text) - sum(map(text.count, "#@+$*. "))
    if _WALLED.fullmatch(text):
        return strays <= 1 or (strays <= len(text.strip()) // 3 and not re.search(r"[^\W\d]{3}", line))
    return strays == 0 and ("#" in text or any(symbol in text for symbol in "@$"))


def read_rows(
    lines: Sequence[str], first_line: int, allowance: Allowance
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """XSB rows without common indent, and the faults met on the way."""
    whole = "\n".join(lines).translate(TO_XSB)
    plain = len(lines) <= MAX_SIDE and _is_xsb(whole) and whole.count("\n") == len(lines) - 1
    rows: list[str] = list(map(str.rstrip, whole.split("\n"))) if plain else []
    faults = []
    written = 0
    for number, line in enumerate(() if plain else lines, first_line):
        text = line.translate(TO_XSB)
        if _CODED.search(text) and (is_row(line) or is_empty_row(line)):
            try:
                text, built = expand(text, _MAX_SQUARES)
            except RunLengthError as error:
                allowance.count_squares(error.built, number)
                return (), (f"line {number}: cannot read the run lengths: {error}",)
            written += built
            allowance.count_squares(built, number)
            rows += (row.rstrip() for row in text.rstrip().removesuffix("|").split("|", MAX_SIDE))
        else:
            if stray := _STRAY.search(text):
                faults.append(
                    f"line {number}, column {stray.start() + 1}: {stray[0]!r} is not a board symbol"
                )
            rows.append(_STRAY.sub(" ", text).rstrip())
        if len(rows) > MAX_SIDE:
            return (), (f"line {first_line}: the board has more than {MAX_SIDE} rows",)
    at_margin = plain and (whole.startswith("#") or "\n#" in whole)
    indent = 0 if at_margin else min([len(row) - len(row.lstrip()) for row in rows if row], default=0)
    width = max(map(len, rows), default=0) - indent
    if width > MAX_SIDE:
        return (), (f"line {first_line}: the board has more than {MAX_SIDE} columns",)
    allowance.count_squares(max(len(rows) * width - written, 0), first_line)
    return tuple([row[indent:] for row in rows] if indent else rows), tuple(faults[:5])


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
