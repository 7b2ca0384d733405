"""A proof's journal: a header, then a line for each closed class, each with a checksum.

A torn or damaged line is passed over, so its class is closed again.
"""

import hashlib
import json
import operator
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import starmap
from pathlib import Path
from typing import Any

from engine.errors import FileError, PuzzleError
from engine.files import data_folder, write_file
from engine.ruzzle.board import Board
from engine.ruzzle.constraints import BoardSpace
from engine.ruzzle.errors import BoardError
from engine.ruzzle.proof.classes import Buckets
from engine.ruzzle.proof.closing import Best, Question
from engine.ruzzle.scoring import score_boards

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
        try:
            self._check_header(header, asked)
            self.buckets = header["buckets"]
            for record in records:
                self._take(record)
            sound = _divides(self.buckets, question.space) and _is_true(self.best, question)
        except (BoardError, TypeError, KeyError, AttributeError):
            sound = False
        if not sound:
            raise JournalError(f"{path} has been altered; start the proof afresh, or name another file")

    def _check_header(self, header: dict[str, Any], asked: dict[str, Any]) -> None:
        path = self.path
        if header["format"] > FORMAT:
            raise JournalError(
                f"{path} is from a newer puzzletui (format {header['format']}; this one has {FORMAT})"
            )
        for name, value in asked.items():
            if header["question"].get(name) != value:
                raise JournalError(f"{path} is the journal of a proof with another {name}; name another file")

    def _take(self, record: dict[str, Any]) -> None:
        value = operator.index(record["value"])
        boards = frozenset(Board(tuple(text.split("/"))) for text in record["boards"])
        if boards:
            self.best = self.best.join(Best(value, boards, bool(record["more"])))
        if record["class"] is not None:
            self.closed[operator.index(record["class"])] = value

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


def _divides(buckets: Buckets, space: BoardSpace) -> bool:
    """Whether each cell's letters lie in one bucket each, alike in the cells that a symmetry swaps."""
    letters = [sorted(space.locked.get(cell, space.letters)) for cell in range(space.size[0] * space.size[1])]
    return (
        isinstance(buckets, list)
        and all(isinstance(cell, list) and all(cell) for cell in buckets)
        and [sorted("".join(cell)) for cell in buckets] == letters
        and all([buckets[cell] for cell in order] == buckets for order in space.symmetries)
    )


def _is_true(best: Best, question: Question) -> bool:
    """A threshold that no board reaches would prove a false answer."""
    space = question.space
    values = score_boards(best.boards, question.lexicon, rules=question.rules, objective=question.objective)
    return set(values) <= {best.value} and all(
        board.size == space.size and all(starmap(space.allows, enumerate(board.letters)))
        for board in best.boards
    )


def _line(record: Mapping[str, object]) -> bytes:
    text = json.dumps(record, separators=(",", ":")).encode()
    return b"%08x %s" % (zlib.crc32(text), text)


def _record(line: bytes) -> dict[str, Any] | None:
    checksum, _, text = line.strip().partition(b" ")
    with suppress(ValueError, RecursionError):
        if checksum == b"%08x" % zlib.crc32(text) and isinstance(record := json.loads(text), dict):
            return record
    return None
