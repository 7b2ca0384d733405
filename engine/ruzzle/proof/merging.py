"""Puts the journals of one proof together."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import fsum
from pathlib import Path

from engine.ruzzle.board import Board
from engine.ruzzle.problem import BoardProblem, distinct_boards
from engine.ruzzle.proof.journal_checks import class_of
from engine.ruzzle.proof.journal_format import (
    JournalError,
    JournalLine,
    class_record,
    journal_text,
    make_header,
)
from engine.ruzzle.proof.journal_reader import JournalReader, best_in, firmest_lines
from engine.ruzzle.proof.parts import Part, deal
from engine.ruzzle.words.lexicon import Lexicon
from engine.storage.outputs import EVERYTHING, LossError, write_output

_MOST_MISSING = 1000  # listed


@dataclass(frozen=True, kw_only=True)
class JournalSummary:
    """What journals say together. Their boards have been scored again."""

    problem: BoardProblem
    value: int
    boards: tuple[Board, ...]
    more_boards: bool
    classes: int
    closed: int
    missing_classes: tuple[int, ...]  # the numbers of up to 1,000
    missing_parts: tuple[tuple[int, int], ...]  # absent or unfinished, if the journals name any
    cpu_seconds: float | None = None  # to close each timed class once; None if none is timed
    untimed: int = 0  # closed classes whose cost and version were not recorded, as before format 3
    versions: tuple[str, ...] = ()  # that closed the others

    @property
    def finished(self) -> bool:
        return self.closed == self.classes

    @property
    def left_out(self) -> str:
        return self.problem.left_out

    @property
    def proven(self) -> bool:
        return self.finished and not self.left_out


def merge_journals(
    journals: Iterable[Path], lexicon: Lexicon, *, output: Path | None = None, overwrite: bool = False
) -> JournalSummary:
    """What the journals of one proof say together. With `output`, it writes them there as one journal."""
    paths = [Path(journals)] if isinstance(journals, str | os.PathLike) else list(map(Path, journals))
    if not paths:
        raise JournalError("there are no journals to merge")
    first = JournalReader(paths[0], lexicon)
    merged = MergedJournals([first, *(JournalReader(path, lexicon, first) for path in paths[1:])])
    if output is not None:
        merged.write(Path(output), overwrite=overwrite)
    return merged.summary()


class MergedJournals:
    """Their thresholds may differ: a class that has no board above a lower one has none above the highest."""

    def __init__(self, readers: Sequence[JournalReader], confirmed: Iterable[JournalLine] = ()) -> None:
        """`confirmed` are doubted lines whose classes have been closed again, with the same result."""
        self._readers = readers
        self.problem, self.classes = readers[0].problem, readers[0].classes
        lines = [line for reader in readers for line in reader.lines] + list(confirmed)
        self._parts = sorted({part for reader in readers for part in reader.parts})
        self._best = best_in(lines)
        self.closed = firmest_lines(lines)
        self._refuse_denials(lines)

    def summary(self) -> JournalSummary:
        complete = len(self.closed) == self.classes.count
        missing = () if complete else (number for number in self.classes if number not in self.closed)
        costs = [line.cpu_seconds for line in self.closed.values() if line.cpu_seconds is not None]
        return JournalSummary(
            problem=self.problem,
            value=self._best.value,
            boards=distinct_boards(self._best.boards, self.problem),
            more_boards=self._best.more_boards,
            classes=self.classes.count,
            closed=len(self.closed),
            missing_classes=tuple(sorted(islice(missing, _MOST_MISSING))),
            missing_parts=() if complete else self._missing_parts(),
            cpu_seconds=round(fsum(costs), 4) if costs else None,
            untimed=len(self.closed) - len(costs),
            versions=tuple(sorted({line.version for line in self.closed.values() if line.version})),
        )

    def write(self, path: Path, *, overwrite: bool) -> None:
        header = make_header(self.problem, self.classes.buckets)
        records: list[dict[str, object]] = [{"part": part} for part in self._parts]
        records.append(class_record(header, None, self._best))
        records += (self.closed[number].record(header) for number in sorted(self.closed))
        if any(
            path.exists() and reader.path.exists() and path.samefile(reader.path) for reader in self._readers
        ):
            raise JournalError(f"{path} is one of the journals to merge; name a new file for the output")
        text = journal_text(header, records)
        try:
            write_output(path, text, overwrite=overwrite, loss=self._loss)
        except LossError as error:
            raise JournalError(str(error)) from error

    def _loss(self, path: Path) -> str:
        try:
            old = JournalReader(path, self.problem.lexicon, self._readers[0])
        except JournalError:
            return EVERYTHING
        has_more = old.best.value > self._best.value or firmest_lines(old.lines).keys() - self.closed.keys()
        return "work that these journals lack" if has_more else ""

    def _refuse_denials(self, lines: Sequence[JournalLine]) -> None:
        """The line of a class must own up to the best boards that other lines have found in it."""
        value, homes = self._best.value, defaultdict[int | None, set[Board]](set)
        for board in self._best.boards:
            homes[class_of(board, self.classes, self.problem.space)].add(board)
        for line in lines:
            claim = line.best
            unlisted = homes.get(line.number, set()) - claim.boards
            if unlisted and (claim.value < value or (claim.value == value and not claim.more_boards)):
                raise JournalError(
                    f"{line}: the journal has been altered, or its run went wrong: this leaves out "
                    f"{min(unlisted)}, which lies in class {line.number} and is worth {value:,}"
                )

    def _missing_parts(self) -> tuple[Part, ...]:
        """Of the finest division that a journal names."""
        parts = max((parts for _, parts in self._parts), default=0)
        dealt = deal(self.classes, self.problem.size, parts) if parts else None
        missing = {part for number, part in (dealt or {}).items() if number not in self.closed}
        return tuple((part, parts) for part in sorted(missing))
