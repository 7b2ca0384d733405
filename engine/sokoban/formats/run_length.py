"""Run lengths, as boards and solutions use them: `3#`, `2(ur)`."""

import re

MAX_NESTING = 32
_TOKEN = re.compile(r"([0-9]*)(\(|\)|[^0-9()]+|$)")


class RunLengthError(ValueError):
    """The reader that meets it adds the place."""


def expand(text: str, limit: int) -> str:
    """The text written out. Its length is checked against `limit` before it is built."""
    parts: list[str] = []
    enclosing: list[tuple[list[str], int, int]] = []  # the parts so far, a group's count, where it starts
    length = 0
    for digits, token in _TOKEN.findall(text):
        count = int(digits.lstrip("0")[:12] or "0") if digits else 1
        if digits and token in ("", ")"):
            raise RunLengthError(f"the count {digits[:12]} has nothing to repeat")
        if token == "(":
            if len(enclosing) == MAX_NESTING:
                raise RunLengthError(f"groups are nested more than {MAX_NESTING} deep")
            enclosing.append((parts, count, length))
            parts = []
            continue
        if token == ")":
            if not enclosing:
                raise RunLengthError("a ')' has no '('")
            unit, rest = "".join(parts), ""
            parts, count, length = enclosing.pop()
        else:
            unit, rest = token[:1], token[1:]
        length += count * len(unit) + len(rest)
        if length > limit:
            raise RunLengthError(f"it expands to more than {limit:,} characters")
        parts += (unit * count, rest)
    if enclosing:
        raise RunLengthError("a '(' has no ')'")
    return "".join(parts)
