"""A journal's format. Each line is a seal in hexadecimal, a space and a JSON object.

The first line is the header: the format's number, the program's version, the list, the problem and the
buckets. Journals get published, so they hold neither the list's words nor a path.
"""

import hashlib
import json
import os
import re
import sys
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from operator import index
from pathlib import Path, PureWindowsPath
from typing import Any, Self

from engine import __version__
from engine.errors import FileError, PuzzleError
from engine.ruzzle.board import Board
from engine.ruzzle.problem import BoardProblem, Constraints
from engine.ruzzle.proof.classes import Buckets
from engine.ruzzle.proof.closing import BestBoards
from engine.ruzzle.rules import Rules
from engine.ruzzle.words.family import family_friendly
from engine.ruzzle.words.lexicon import Lexicon
from engine.storage.files import MEGABYTE, check_bytes
from engine.text import normalize

FORMAT = 3
_KIND = "puzzletui proof journal"
_MOST_CPU_SECONDS = 1e12  # of one class, so that their sum is finite

Header = dict[str, Any]

Seal = Callable[[bytes], bytes]


class JournalError(PuzzleError):
    """The file is not this proof's journal."""


def make_header(problem: BoardProblem, buckets: Buckets) -> Header:
    return {
        "kind": _KIND,
        "format": FORMAT,
        "version": __version__,
        "list": list_record(problem.lexicon),
        "question": problem.terms(),
        "buckets": buckets,
    }


def list_record(lexicon: Lexicon) -> dict[str, Any]:
    """The checksum is that of a file of the playable words: in lower case, sorted, one a line."""
    return {
        "name": PureWindowsPath(lexicon.name).name,  # it takes either kind of slash
        "words": len(lexicon),
        "sha256": hashlib.sha256(lexicon.word_lines().removeprefix("\n").encode()).hexdigest(),
    }


def journal_text(header: Header, records: Iterable[Mapping[str, object]]) -> bytes:
    seal = seal_of(header)
    return b"\n".join((write_line(header, checksum), *(write_line(record, seal) for record in records)))


def journal_lines(path: Path, max_bytes: int = sys.maxsize) -> Generator[bytes, None, None]:
    """A little at a time, since a journal may be far larger than what it says."""
    try:
        with path.open(encoding="utf-8", errors="replace") as stream:
            size, taken = os.fstat(stream.fileno()).st_size, 0  # a pipe has no size
            while text := stream.readline(MEGABYTE):
                taken += len(text)
                check_bytes(max(size, taken), str(path), max_bytes)
                yield from normalize(text).encode().removesuffix(b"\n").split(b"\n")
    except (OSError, ValueError) as error:
        raise FileError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error


def read_header(path: Path, lines: Iterator[bytes]) -> Header:
    header = read_line(next(lines, b""), checksum)
    if not header or header.get("kind") != _KIND:
        raise JournalError(f"{path} is not a proof's journal, or its first line is damaged")
    return header


def require_known_format(path: Path, header: Header) -> None:
    if header["format"] > FORMAT:
        raise JournalError(
            f"{path} is from a newer puzzletui (format {header['format']}; this one has {FORMAT})"
        )


def other_term(header: Header, problem: BoardProblem) -> str | None:
    """The name of the first term in which the header's problem is not this one."""
    question, terms = header["question"], problem.terms()
    term = next((name for name in terms | question if question.get(name) != terms.get(name)), None)
    if not term and "list" in header:
        named, given = header["list"], list_record(problem.lexicon)
        return "word list" if any(named[key] != given[key] for key in ("words", "sha256")) else None
    return term


def problem_in(path: Path, header: Header, lexicon: Lexicon) -> BoardProblem:
    """The header has all of its problem but the words, which may be this list's less the family filter's."""
    question = header["question"]
    lexicon = lexicon.narrowed(tile for _, tile in question["set of locked tiles"])
    wanted, given = question["word list"], lexicon.fingerprint
    if wanted != given and wanted != (lexicon := family_friendly(lexicon)).fingerprint:
        raise JournalError(
            f"{path} is the journal of a proof with another word list: its fingerprint is {wanted}, and "
            f"that of {lexicon.name} is {given}. Name the proof's own list and language"
        )
    usual = Rules(game=question["game"], language=lexicon.language)
    values = zip(lexicon.alphabet, map(index, question["set of tile values"]), strict=False)
    rules = Rules(
        game=usual.game,
        language=usual.language,
        min_length=index(question["minimum length"]),
        values={tile: value for tile, value in values if value != usual.tile_value(tile)},
    )
    rows, columns = map(index, question["size"])
    if ("table of points" in question) != bool(rules.for_size((rows, columns)).super_big):
        rules = replace(rules, super_big="table of points" in question)
    constraints = Constraints(
        locked={divmod(index(cell), columns): tile for cell, tile in question["set of locked tiles"]},
        excluded="".join(question["set of excluded letters"]),
    )
    return BoardProblem(
        lexicon, rules=rules, size=(rows, columns), objective=question["objective"], constraints=constraints
    )


def wanted_list(path: Path) -> tuple[Callable[[Lexicon], bool], set[str]] | None:
    """A test for the journal's word list, and its letters. A fault is for the reader to tell."""
    with suppress(OSError, PuzzleError, KeyError, TypeError, ValueError):
        if path.is_file():  # a pipe can be read only once
            with closing(journal_lines(path)) as lines:
                header = read_header(path, lines)
            question = header["question"]
            fingerprint = question["word list"]
            locked = "".join(tile for _, tile in question["set of locked tiles"])
            letters = set("".join(map("".join, [question["set of excluded letters"], *header["buckets"]])))
            return lambda lexicon: lexicon.narrowed(locked).fingerprint == fingerprint, letters
    return None


@dataclass(frozen=True, slots=True)
class JournalLine:
    path: Path
    place: int  # from 1
    number: int | None  # of the closed class; None for the boards that set a threshold
    best: BestBoards
    cpu_seconds: float | None  # None, as is the version, if a release before format 3 closed the class
    version: str | None

    @classmethod
    def from_record(cls, path: Path, place: int, record: Mapping[str, Any], header: Header) -> Self:
        boards = frozenset(Board.from_stored(text) for text in record["boards"])
        number = None if record["class"] is None else index(record["class"])
        best = BestBoards(index(record["value"]), boards, bool(record["more"]))
        cpu_seconds, version = record.get("cpu"), record.get("version", header.get("version"))
        if not (0 <= (cpu_seconds or 0) < _MOST_CPU_SECONDS and isinstance(version, str | None)):
            raise ValueError("no such cost or version")
        return cls(path, place, number, best, None if cpu_seconds is None else float(cpu_seconds), version)

    def record(self, header: Header) -> dict[str, object]:
        return class_record(header, self.number, self.best, self.cpu_seconds, self.version)

    def __str__(self) -> str:
        return f"{self.path}, line {self.place}"

    def is_doubted(self, version: int) -> bool:
        """In format 1 only its boards tie a line to its proof, so one without may be another proof's."""
        return version == 1 and not self.best.boards


def class_record(
    header: Header,
    number: int | None,
    best: BestBoards,
    cpu_seconds: float | None = None,
    version: str | None = __version__,
) -> dict[str, object]:
    """A closed class and its best; or with no number, the boards that set the threshold."""
    boards = sorted(map(str, best.boards))
    record: dict[str, object] = {
        "class": number,
        "value": best.value,
        "boards": boards,
        "more": best.more_boards,
    }
    if cpu_seconds is not None:
        record["cpu"] = cpu_seconds
    if version != header.get("version"):  # the header stays as it is, since the seals rest on it
        record["version"] = version
    return record


def checksum(text: bytes) -> bytes:
    """The seal of a header in any format, so that every release can read it, and of format 1's lines."""
    return b"%08x" % zlib.crc32(text)


def seal_of(header: Header) -> Seal:
    """The seal of the lines under this header. From format 2, under any other they are as good as damaged."""
    if header["format"] == 1:
        return checksum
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
