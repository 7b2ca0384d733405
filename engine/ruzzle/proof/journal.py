"""A proof's journal: a header, then a line for each closed class, each with a checksum.

A torn or damaged line is passed over, so its class is closed again.
"""

import hashlib
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.errors import FileError, PuzzleError
from engine.files import data_folder, write_file
from engine.ruzzle.board import Board
from engine.ruzzle.proof.classes import Buckets
from engine.ruzzle.proof.closing import Best, Question

FORMAT = 1
_KIND = "puzzletui proof journal"
_LONGEST_LINE = 1 << 20


class JournalError(PuzzleError):
    """The file is not this proof's journal."""


def describe(question: Question) -> dict[str, Any]:
    """All that the answer depends on, under names fit for an error message."""
    rules, space = question.rules, question.space
    counts_tiles = question.objective == "points"
    return {
        "word list": question.lexicon.fingerprint,
        "game": str(rules.game),
        "minimum length": rules.shortest,
        "objective": str(question.objective),
        "set of tile values": [rules.tile_value(tile) for tile in question.lexicon.alphabet if counts_tiles],
        "size": list(space.size),
        "set of locked tiles": [list(lock) for lock in sorted(space.locked.items())],
        "set of excluded letters": sorted(set(question.lexicon.alphabet) - set(space.letters)),
    }


def own_path(question: Question) -> Path:
    name = hashlib.sha256(json.dumps(describe(question)).encode()).hexdigest()[:16]
    return data_folder() / "proofs" / f"{name}.journal"


class Journal:
    def __init__(self, path: Path, question: Question, buckets: Buckets, *, fresh: bool = False) -> None:
        """An existing journal's own buckets replace those given, since its class numbers rest on them."""
        self.path = path
        self.buckets = buckets
        self.closed: dict[int, int] = {}  # the value that no board of the class exceeds
        self.best = Best(0)
        asked = describe(question)
        records = self._read()
        header = next(records, None)
        if header is None or fresh:
            with suppress(OSError):  # the write then says what is wrong
                path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, _line({"kind": _KIND, "format": FORMAT, "question": asked, "buckets": buckets}))
            return
        if header["format"] > FORMAT:
            raise JournalError(
                f"{path} is from a newer puzzletui (format {header['format']}; this one has {FORMAT})"
            )
        for name, value in asked.items():
            if header["question"].get(name) != value:
                raise JournalError(f"{path} is the journal of a proof with another {name}; name another file")
        self.buckets = header["buckets"]
        for record in records:
            boards = frozenset(Board(tuple(text.split("/"))) for text in record["boards"])
            if boards:
                self.best = self.best.join(Best(record["value"], boards, record["more"]))
            if record["class"] is not None:
                self.closed[record["class"]] = record["value"]

    def add(self, number: int | None, best: Best) -> None:
        """A closed class and its best; or with no number, the boards that set the threshold."""
        record = {
            "class": number,
            "value": best.value,
            "boards": sorted(map(str, best.boards)),
            "more": best.more_boards,
        }
        try:
            with self.path.open("ab") as stream:
                stream.write(b"\n" + _line(record))  # the break comes first, to end any torn line
        except OSError as error:
            raise FileError(
                f"cannot write {self.path}: {error.strerror}; the proof can resume from it"
            ) from error

    def _read(self) -> Iterator[dict[str, Any]]:
        try:
            with self.path.open("rb") as stream:
                if not (first := stream.readline(_LONGEST_LINE)):
                    return
                header = _record(first.removeprefix(b"\xef\xbb\xbf"))
                if not header or header.get("kind") != _KIND:
                    raise JournalError(f"{self.path} is not a proof's journal, or its first line is damaged")
                yield header
                lines = iter(lambda: stream.readline(_LONGEST_LINE), b"")
                yield from (record for record in map(_record, lines) if record and "class" in record)
        except FileNotFoundError:
            return
        except OSError as error:
            raise FileError(f"cannot read {self.path}: {error.strerror}") from error


def _line(record: Mapping[str, object]) -> bytes:
    text = json.dumps(record, separators=(",", ":")).encode()
    return b"%08x %s" % (zlib.crc32(text), text)


def _record(line: bytes) -> dict[str, Any] | None:
    checksum, _, text = line.strip().partition(b" ")
    return json.loads(text) if text and checksum == b"%08x" % zlib.crc32(text) else None
