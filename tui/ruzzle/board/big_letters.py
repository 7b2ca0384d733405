"""Capital letters five cells wide and three high, drawn with half blocks, for large tiles."""

from functools import cache

# Six rows of five dots for each letter; a row is the bits of one base-32 digit.
_DOTS = {
    "A": "ehhvhh", "B": "uhuhhu", "C": "ehgghe", "D": "uhhhhu", "E": "vguggv", "F": "vguggg", "G": "fggjhe",
    "H": "hhvhhh", "I": "e4444e", "J": "1111he", "K": "hisihh", "L": "gggggv", "M": "hrlhhh", "N": "hpljhh",
    "O": "ehhhhe", "P": "uhhugg", "Q": "ehhlid", "R": "uhhuih", "S": "fge11u", "T": "v44444", "U": "hhhhhe",
    "V": "hhhaa4", "W": "hhhlrh", "X": "ha4ahh", "Y": "hha444", "Z": "v248gv",
}  # fmt: skip


@cache
def big_letter(letter: str) -> tuple[str, ...]:
    """Three lines. A letter that has no large form stands small on the middle one."""
    if letter not in _DOTS:
        return ("", letter, "")
    rows = [int(digit, 32) for digit in _DOTS[letter]]
    return tuple(
        "".join(" ▄▀█"[(upper >> bit & 1) * 2 + (lower >> bit & 1)] for bit in range(4, -1, -1))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
