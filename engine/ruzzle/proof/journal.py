"""A proof's journal: a header with the problem, then a line for each closed class.

A line that is torn, damaged or another problem's is passed over, so its class is closed again.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from engine.errors import FileError
from engine.ruzzle.errors import BoardError
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.proof.classes import Buckets
from engine.ruzzle.proof.closing import BestBoards
from engine.ruzzle.proof.journal_checks import divides, foreign_line, is_true
from engine.ruzzle.proof.journal_format import (
    Header,
    JournalError,
    JournalLine,
    class_record,
    journal_lines,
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
        with closing(journal_lines(path)) as texts:
            header = read_header(path, texts) if writer.size else None
            if header and not fresh:
                try:
                    self._resume(header, texts)
                except (BoardError, TypeError, KeyError, AttributeError, ValueError) as error:
                    raise self._altered() from error
                return
        self._write([])

    def add(self, number: int | None, best: BestBoards, cpu_seconds: float | None = None) -> None:
        self._append(class_record(self._header, number, best, cpu_seconds))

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

    def _resume(self, header: Header, texts: Iterator[bytes]) -> None:
        require_known_format(self._path, header)
        if term := other_term(header, self._problem):
            raise JournalError(
                f"{self._path} is the journal of a proof with another {term}; name another file"
            )
        self.buckets = header["buckets"]
        if not divides(self.buckets, self._problem.space):
            raise self._altered()
        self._header, self._seal = header, seal_of(header)
        lines = self._read(texts)
        for line in self._upgrade(list(lines)) if header["format"] == 1 else lines:
            if line.best.boards:
                self.best = self.best.join(line.best)
            if line.number is not None:
                self.closed[line.number] = line.best.value
        if not is_true([self.best], self._problem)[0]:
            raise self._altered()

    def _read(self, texts: Iterable[bytes]) -> Iterator[JournalLine]:
        for place, text in enumerate(texts, 2):
            record = read_line(text, self._seal) or {}
            if "part" in record:
                self._parts.append(record["part"])
            if "class" in record:
                yield JournalLine.from_record(self._path, place, record, self._header)

    def _upgrade(self, lines: list[JournalLine]) -> list[JournalLine]:
        """Format 1's lines do not say whose they are, so they are examined before they get a seal."""
        if place := foreign_line(lines, self._problem, self.buckets):
            raise JournalError(
                f"{self._path}, line {place}: this does not fit the question, so two proofs have shared "
                f"the file or it has been altered; {_ADVICE}"
            )
        trusted = [line for line in lines if not line.is_doubted(1)]
        self._write(trusted)
        return trusted

    def _write(self, lines: list[JournalLine]) -> None:
        header = make_header(self._problem, self.buckets)
        self._header, self._seal = header, seal_of(header)
        self._writer.replace(journal_text(header, (line.record(header) for line in lines)))

    def _altered(self) -> JournalError:
        return JournalError(f"{self._path} has been altered; {_ADVICE}")
