"""A run of practice rounds, apart from how it is drawn."""

from collections.abc import Callable
from datetime import datetime
from enum import StrEnum

from engine.ruzzle import Lexicon, Round
from engine.ruzzle.practice.history import History
from engine.ruzzle.practice.record import RoundRecord
from engine.ruzzle.preferences import PracticeOptions
from engine.store import Store
from tui.ruzzle.practice.dealer import Dealer, Prepared
from tui.ruzzle.setup import Setup

_LATE_TYPING_SECONDS = 2


class RoundPhase(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    REVIEW = "review"


class PracticeSession:
    def __init__(self, setup: Setup, store: Store, clock: Callable[[], float]) -> None:
        self.setup, self.options, self.history = setup, PracticeOptions(store), History(store)
        self.options.family = setup.family  # a shared board may turn it on for these rounds alone
        self.dealer = Dealer(setup, self.options, self.history, store, clock)
        self.phase = RoundPhase.READY
        self.current: Prepared | None = None
        self._clock = clock
        self._timed_out_at: float | None = None

    @property
    def round(self) -> Round | None:
        return self.current.round if self.current else None

    @property
    def playing(self) -> Round | None:
        return self.round if self.phase is RoundPhase.PLAYING else None

    @property
    def may_still_be_typing(self) -> bool:
        """The time has only just run out."""
        return self._timed_out_at is not None and self._clock() - self._timed_out_at < _LATE_TYPING_SECONDS

    def lexicon(self) -> Lexicon:
        """The list of the last round, or of the first, as it is now. Call it in the background."""
        return self.dealer.up_to_date((self.current or self).setup).practice_lexicon

    def begin(self, prepared: Prepared) -> None:
        self.current, self.phase, self._timed_out_at = prepared, RoundPhase.PLAYING, None

    def end(self) -> RoundRecord | None:
        """Ends and keeps the round, if one is being played."""
        if not (self.playing and (current := self.current)):
            return None
        self._timed_out_at = self._clock() if current.round.over else None
        current.round.end()
        self.phase = RoundPhase.REVIEW
        record = RoundRecord.of(
            current.round,
            current.deal,
            source=current.setup.source,
            replay=current.replay,
            ended=datetime.now(),
        )
        self.history.add(record)
        return record
