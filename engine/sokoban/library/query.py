"""What a player looks for in the library."""

import re
import unicodedata
from dataclasses import dataclass

from engine.sokoban.library.records.bests import Standing

_INTERVAL = re.compile(r"(?P<least>\d{1,6})?\s*(?P<dash>[-+–])?\s*(?P<most>\d{1,6})?")


def fold(text: str) -> str:
    """Without case and accents, so that "francois" finds "François"."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


@dataclass(frozen=True)
class Interval:
    """Both ends count."""

    least: int = 0
    most: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Interval | None":
        """From `7`, `3-5`, `-5`, `20-` or `20+`; None for other text."""
        match = _INTERVAL.fullmatch(text.strip())
        if not match or not (match["least"] or match["most"]):
            return None
        least, most = int(match["least"] or 0), int(match["most"]) if match["most"] else None
        if not match["dash"]:
            return cls(least, least) if most is None else None
        return cls(least) if most is None else cls(min(least, most), max(least, most))

    def __bool__(self) -> bool:
        return bool(self.least) or self.most is not None

    def __str__(self) -> str:
        if self.most is None:
            return f"{self.least}+" if self.least else "any"
        if self.least == self.most:
            return str(self.most)
        return f"{self.least}-{self.most}" if self.least else f"up to {self.most}"


@dataclass(frozen=True)
class Query:
    """A match passes the filters, and has each word in its title or author, or in its collection's."""

    text: str = ""
    unsolved: bool = False  # playable, and not solved by the player
    size: Interval = Interval()  # of the longer side
    boxes: Interval = Interval()
    standing: Standing | None = None

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(fold(self.text).split()))

    @property
    def filtered(self) -> bool:
        return self.unsolved or bool(self.size) or bool(self.boxes) or bool(self.standing)

    def __bool__(self) -> bool:
        return self.filtered or bool(self.words)
