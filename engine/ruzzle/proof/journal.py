"""A proof's journal: a header with the problem, then a line for each closed class.

A line that is torn, damaged or another problem's is passed over, so its class is closed again.
"""

from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.errors import FileError
from engine.ruzzle.errors import BoardError
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.proof.classes import Buckets
from engine.ruzzle.proof.closing import BestBoards
from engine.ruzzle.proof.journal_checks import divides, foreign_line, is_true
from engine.ruzzle.proof.journal_format import (
    Header,
    JournalEntry,
    JournalError,
    Seal,
    checksum,
    journal_text,
    make_header,
    other_term,
    read_header,
    read_line,
    require_known_format,
    seal_of,
    write_line,
)
from engine.ruzzle.proof.parts import Part
from engine.storage.files import FileWriter, data_folder

_LONGEST_LINE = 1 << 20
_ADVICE = "start the proof afresh, or name another file"


def own_path(problem: BoardProblem, part: Part | None = None) -> Path:
    name = f"{problem.key}.part-{part[0]}-of-{part[1]}" if part else problem.key
    return data_folder() / "proofs" / f"{name}.journal"


@contextmanager
def open_journal(path: Path, problem: BoardProblem, buckets: Buckets, *, fresh: bool) -> Iterator["Journal"]:
    """An existing journal's own buckets replace those given, since its class numbers rest on them."""
    with suppress(OSError):  # the writer then says what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
    with FileWriter(path) as writer:
        yield Journal(path, writer, problem, buckets, fresh=fresh)


class Journal:
    def __init__(
        self, path: Path, writer: FileWriter, problem: BoardProblem, buckets: Buckets, *, fresh: bool
    ) -> None:
        self._path, self._writer, self._problem = path, writer, problem
        self.buckets = buckets
        self.closed: dict[int, int] = {}  # the value that no board of the class exceeds
        self.best = BestBoards(0)
        self._parts: list[object] = []  # that it names
        lines = self._lines()
        header = read_header(path, first) if (first := next(lines, b"")) else None
        if header is None or fresh:
            lines.close()
            self._write([])
            return
        try:
            self._resume(header, lines)
        except (BoardError, TypeError, KeyError, AttributeError) as error:
            raise self._altered() from error

    def add(self, number: int | None, best: BestBoards) -> None:
        """A closed class and its best; or with no number, the boards that set the threshold."""
        self._append(JournalEntry(number, best).record())

    def name_part(self, part: Part) -> None:
        """So that a merge can tell which parts are missing."""
        if list(part) not in self._parts:
            self._append({"part": part})

    def _append(self, record: Mapping[str, object]) -> None:
        line = write_line(record, self._seal)
        try:
            self._writer.append(b"\n" + line, sync=False)  # the break comes first, to end any torn line
        except FileError as error:
            raise FileError(f"{error}; the proof can resume from the lines that it has") from error

    def _resume(self, header: Header, lines: Iterator[bytes]) -> None:
        require_known_format(self._path, header)
        if term := other_term(header, self._problem):
            raise JournalError(
                f"{self._path} is the journal of a proof with another {term}; name another file"
            )
        self.buckets = header["buckets"]
        if not divides(self.buckets, self._problem.space):
            raise self._altered()
        if header["format"] == 1:
            self._upgrade(lines)
            return
        self._seal = seal_of(header)
        for entry in self._entries(lines, self._seal):
            self._take(entry)
        if not is_true([self.best], self._problem)[0]:
            raise self._altered()

    def _upgrade(self, lines: Iterator[bytes]) -> None:
        """Format 1's lines do not say whose they are, so they are examined before they get a seal."""
        entries = list(self._entries(lines, checksum))
        if (index := foreign_line(entries, self._problem, self.buckets)) is not None:
            raise JournalError(
                f"{self._path}, line {index + 2}: this does not fit the question, so two proofs have shared "
                f"the file or it has been altered; {_ADVICE}"
            )
        trusted = [entry for entry in entries if entry and not entry.is_doubted(1)]
        for entry in trusted:
            self._take(entry)
        self._write(trusted)

    def _take(self, entry: JournalEntry | None) -> None:
        if entry and entry.best.boards:
            self.best = self.best.join(entry.best)
        if entry and entry.number is not None:
            self.closed[entry.number] = entry.best.value

    def _write(self, entries: list[JournalEntry]) -> None:
        header = make_header(self._problem, self.buckets)
        self._seal = seal_of(header)
        self._writer.replace(journal_text(header, (entry.record() for entry in entries)))

    def _entries(self, lines: Iterator[bytes], seal: Seal) -> Iterator[JournalEntry | None]:
        """None for a line that is passed over."""
        for line in lines:
            record = read_line(line, seal) or {}
            if "part" in record:
                self._parts.append(record["part"])
            yield JournalEntry.from_record(record) if "class" in record else None

    def _altered(self) -> JournalError:
        return JournalError(f"{self._path} has been altered; {_ADVICE}")

    def _lines(self) -> Generator[bytes, None, None]:
        try:
            with self._path.open("rb") as stream:
                yield from iter(lambda: stream.readline(_LONGEST_LINE), b"")
        except FileNotFoundError:
            return
        except OSError as error:
            raise FileError(f"cannot read {self._path}: {error.strerror}") from error
