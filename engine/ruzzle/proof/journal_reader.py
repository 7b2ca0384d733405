"""Reads a journal for a merge or a check. Unlike a proof that resumes, it refuses a line that was changed."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import reduce
from pathlib import Path

from engine.errors import PuzzleError
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.proof.classes import Classes
from engine.ruzzle.proof.closing import BestBoards
from engine.ruzzle.proof.journal_checks import divides, false_line, foreign_line
from engine.ruzzle.proof.journal_format import (
    Header,
    JournalError,
    JournalLine,
    is_torn,
    journal_lines,
    other_term,
    problem_in,
    read_header,
    read_line,
    require_known_format,
    seal_of,
)
from engine.ruzzle.proof.parts import Part, checked_part
from engine.ruzzle.words.lexicon import Lexicon
from engine.storage.files import MEGABYTE

_MOST_BYTES = 1024 * MEGABYTE


class JournalReader:
    """It never writes. What it holds has been found to fit the problem, and its boards have been scored."""

    def __init__(self, path: Path, lexicon: Lexicon, like: "JournalReader | None" = None) -> None:
        """It must be of the same proof as `like`."""
        self.path = path
        self.lines: list[JournalLine] = []
        self.parts: set[Part] = set()
        with closing(journal_lines(path, _MOST_BYTES)) as texts:
            header = read_header(path, texts)
            with self._reading(1):
                require_known_format(path, header)
                self.problem: BoardProblem = like.problem if like else problem_in(path, header, lexicon)
                self._check_header(header, like)
            self._header, self._seal = header, seal_of(header)
            for place, text in enumerate(texts, 2):
                self._read(place, text)
        self.classes: Classes = Classes(header["buckets"], self.problem.space.symmetries)
        self.best = best_in(self.lines)
        self._check_lines(header["format"])
        self.doubted = [line for line in self.lines if line.is_doubted(header["format"])]
        self.lines = [line for line in self.lines if not line.is_doubted(header["format"])]

    def _check_header(self, header: Header, like: "JournalReader | None") -> None:
        term = other_term(header, self.problem)
        if like and term:
            raise JournalError(f"{self.path} and {like.path} are of different proofs: one has another {term}")
        if term:
            raise JournalError(f"{self.path}, line 1: its {term} does not fit {self.problem.lexicon.name}")
        if not divides(header["buckets"], self.problem.space):
            raise self._altered(1, "its buckets do not cover every board")
        if like and header["buckets"] != like.classes.buckets:
            raise JournalError(
                f"{self.path} and {like.path} have different buckets, so their classes do not fit together; "
                "begin every part with the same release"
            )

    def _read(self, place: int, text: bytes) -> None:
        record = read_line(text, self._seal)
        if record is None and not is_torn(text, self._seal):
            raise self._altered(place, "its seal does not match, so it was changed or is another proof's")
        with self._reading(place):
            if record and "part" in record:
                self.parts.add(checked_part(record["part"]))
            elif record is not None:
                self.lines.append(JournalLine.from_record(self.path, place, record, self._header))

    def _check_lines(self, version: int) -> None:
        if fault := false_line(self.lines, self.problem, self.classes):
            raise self._altered(*fault)
        if version == 1 and (place := foreign_line(self.lines, self.problem, self.classes.buckets)):
            raise self._altered(place, "it does not follow from the lines before it")
        # A proof writes the boards that set a threshold before it uses it, so no kill can lose them.
        for line in firmest_lines(self.lines).values():
            if line.best.value > self.best.threshold or not self.best.boards:
                cause = f"no board in the file justifies its threshold of {line.best.value:,}"
                raise self._altered(line.place, cause)

    @contextmanager
    def _reading(self, place: int) -> Iterator[None]:
        try:
            yield
        except JournalError:
            raise
        except PuzzleError as error:
            raise self._altered(place, str(error)) from error
        except (TypeError, KeyError, AttributeError, ValueError, ArithmeticError) as error:
            raise self._altered(place, "no proof writes such a line") from error

    def _altered(self, place: int, cause: str) -> JournalError:
        advice = "" if place == 1 else ", or delete the line and resume the proof"
        return JournalError(
            f"{self.path}, line {place}: the journal has been altered: {cause}. Use a sound copy{advice}"
        )


def best_in(lines: Sequence[JournalLine]) -> BestBoards:
    return reduce(BestBoards.join, (line.best for line in lines if line.best.boards), BestBoards(0))


def firmest_lines(lines: Sequence[JournalLine]) -> dict[int, JournalLine]:
    """For each class, the line that says most: the one with the lowest value, and then with all its ties."""

    def rank(line: JournalLine) -> tuple[int, bool, bool, float, str]:
        """The cost and version decide between equals, so that the order of journals does not matter."""
        cost = line.cpu_seconds
        return line.best.value, line.best.more_boards, cost is None, cost or 0.0, line.version or ""

    ordered = sorted(lines, key=rank)
    return {line.number: line for line in reversed(ordered) if line.number is not None}
