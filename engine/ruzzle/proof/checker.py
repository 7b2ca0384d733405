"""The job that checks someone's finished journal."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from engine.errors import LimitError
from engine.jobs import Ending, Limits
from engine.ruzzle.proof.class_job import ClosingJob
from engine.ruzzle.proof.closing import BestBoards
from engine.ruzzle.proof.journal_format import JournalLine
from engine.ruzzle.proof.journal_reader import JournalReader, firmest_lines
from engine.ruzzle.proof.merging import JournalSummary, MergedJournals
from engine.ruzzle.words.lexicon import Lexicon

DEFAULT_SAMPLES = 50


@dataclass(frozen=True, kw_only=True)
class JournalCheck:
    summary: JournalSummary
    seed: int  # that drew the sample
    samples: int  # classes to close again
    sampled: int = 0
    mismatches: tuple[str, ...] = ()  # a sentence for each class that closed otherwise than its line says
    seconds: float = 0.0
    ending: Ending | None = None  # None while it runs

    @property
    def passed(self) -> bool:
        return self.summary.finished and self.ending is Ending.DONE and not self.mismatches

    @property
    def proven(self) -> bool:
        return self.passed and self.summary.proven


class JournalChecker(ClosingJob[JournalCheck, JournalCheck]):
    """Reads a journal, scores its boards, and closes again its doubted classes and a sample of the rest."""

    def __init__(
        self,
        journal: Path,
        lexicon: Lexicon,
        *,
        samples: int | None = None,
        scheduler: str | None = None,
        limits: Limits | None = None,
    ) -> None:
        if samples is not None and samples < 0:
            raise LimitError(f"a check takes no samples or more, not {samples}")
        self._reader = reader = JournalReader(Path(journal), lexicon)
        self._journal = merged = MergedJournals([reader])
        self._doubted = {
            n: line for n, line in firmest_lines(reader.doubted).items() if n not in merged.closed
        }
        super().__init__(merged.problem, scheduler, limits)
        # Whoever made the journal must not know the sample, so there is no fixed default.
        seed = secrets.randbelow(2**31) if self.limits.seed is None else self.limits.seed
        samples = min(DEFAULT_SAMPLES if samples is None else samples, len(merged.closed))
        self._check = JournalCheck(summary=merged.summary(), seed=seed, samples=samples + len(self._doubted))

    @property
    def progress(self) -> JournalCheck:
        return replace(self._check, seconds=self.seconds)

    def _work(self) -> JournalCheck:
        trusted, doubted, samples = self._journal.closed, self._doubted, self._check.samples
        numbers = [*doubted, *Random(self._check.seed).sample(sorted(trusted), samples - len(doubted))]
        lines = trusted | doubted
        confirmed = []
        wanted = ((number, _threshold(lines[number].best)) for number in numbers)
        mismatches: dict[int, str] = {}
        for number, outcome in self._close(self._journal.classes, wanted):
            if mismatch := _mismatch(lines[number], outcome.best):
                mismatches[number] = mismatch
            elif number in doubted:
                confirmed.append(doubted[number])
            in_order = tuple(mismatches[number] for number in sorted(mismatches))
            self._check = replace(self._check, sampled=self._done, mismatches=in_order)
        if confirmed:
            self._check = replace(self._check, summary=MergedJournals([self._reader], confirmed).summary())
        ending = Ending.DONE if self._done == samples else self._ending or Ending.STOPPED
        return replace(self.progress, ending=ending)


def _threshold(recorded: BestBoards) -> int:
    """A line that does not list all its ties claims only that no board is better."""
    return recorded.value + recorded.more_boards


def _mismatch(line: JournalLine, found: BestBoards) -> str:
    """The line's own boards have been scored, and lie in its class."""
    recorded = line.best
    if unlisted := found.boards - recorded.boards:
        board = f"{min(unlisted)}, worth {found.value:,}"
        return f"{line}: class {line.number} has {board}, which the line leaves out"
    if not (recorded.more_boards or found.more_boards) and (lost := recorded.boards - found.boards):
        return f"{line}: closing class {line.number} again did not find {min(lost)}"
    return ""
