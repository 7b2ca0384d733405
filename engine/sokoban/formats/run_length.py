"""Run lengths, as boards and solutions use them: `3#`, `2(ur)`."""

import re

MAX_NESTING = 32
_TOKEN = re.compile(r"([0-9]*)(\(|\)|[^0-9()]+|$)")


class RunLengthError(ValueError):
    """The reader that meets it adds the place."""

    def __init__(self, message: str, built: int = 0) -> None:
        super().__init__(message)
        self.built = built


def expand(text: str, limit: int) -> tuple[str, int]:
    """The text written out, and the characters built for it, which are checked against `limit` beforehand."""
    if len(text) > 2 * limit:
        raise RunLengthError(f"it expands to more than {limit:,} characters")
    parts: list[str] = []
    enclosing: list[tuple[list[str], int, int]] = []  # the parts so far, a group's count, where it starts
    length = 0
    for match in _TOKEN.finditer(text):
        digits, token = match.groups()
        count = int(digits.lstrip("0")[:12] or "0") if digits else 1
        if digits and token in ("", ")"):
            raise RunLengthError(f"the count {digits[:12]} has nothing to repeat", length)
        if token == "(":
            if len(enclosing) == MAX_NESTING:
                raise RunLengthError(f"groups are nested more than {MAX_NESTING} deep", length)
            enclosing.append((parts, count, length))
            parts = []
            continue
        if token == ")":
            if not enclosing:
                raise RunLengthError("a ')' has no '('", length)
            unit, rest = "".join(parts), ""
            parts, count, length = enclosing.pop()
        else:
            unit, rest = token[:1], token[1:]
        more = max(count, 1) * len(unit) + len(rest)  # a group repeated 0 times was still built
        if length + more > limit:
            raise RunLengthError(f"it expands to more than {limit:,} characters", length + len(unit))
        length += more
        parts += (unit * count, rest)
    if enclosing:
        raise RunLengthError("a '(' has no ')'", length)
    return "".join(parts), length
