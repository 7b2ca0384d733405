"""A journal's line: a seal in hexadecimal, a space and a JSON object."""

import hashlib
import json
import operator
import re
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from engine.ruzzle.board import Board
from engine.ruzzle.proof.closing import BestBoards

Seal = Callable[[bytes], bytes]


@dataclass(frozen=True)
class JournalEntry:
    number: int | None  # of the closed class; None for the boards that set a threshold
    best: BestBoards

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        boards = frozenset(Board(tuple(text.split("/"))) for text in record["boards"])
        number = None if record["class"] is None else operator.index(record["class"])
        return cls(number, BestBoards(operator.index(record["value"]), boards, bool(record["more"])))

    def is_doubted(self, version: int) -> bool:
        """In format 1 only its boards tie a line to its proof, so one without may be another proof's."""
        return version == 1 and not self.best.boards

    def record(self) -> dict[str, object]:
        best = self.best
        boards = sorted(map(str, best.boards))
        return {"class": self.number, "value": best.value, "boards": boards, "more": best.more_boards}


def checksum(text: bytes) -> bytes:
    """The seal of a header in any format, so that every release can read it, and of format 1's lines."""
    return b"%08x" % zlib.crc32(text)


def seal_of(header: Mapping[str, object]) -> Seal:
    """The seal of the lines under this header. Under any other they are as good as damaged."""
    key = hashlib.sha256(_text(header)).digest()
    return lambda text: hashlib.sha256(key + text).hexdigest()[:16].encode()


def write_line(record: Mapping[str, object], seal: Seal) -> bytes:
    text = _text(record)
    return b"%s %s" % (seal(text), text)


def read_line(line: bytes, seal: Seal) -> dict[str, Any] | None:
    sealed, _, text = line.strip().partition(b" ")
    with suppress(ValueError, RecursionError):
        if sealed == seal(text) and isinstance(record := json.loads(text), dict):
            return record
    return None


def is_torn(line: bytes, seal: Seal) -> bool:
    """Whether it is only the start of a line, as a kill leaves it, or has the zeros of a power cut."""
    width = len(seal(b""))
    start = rb"[0-9a-f]{0,%d}|[0-9a-f]{%d} \{[^{}]*" % (width, width)
    return b"\0" in line or re.fullmatch(start, line.strip()) is not None


def _text(record: Mapping[str, object]) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode()
