"""A run of practice rounds, apart from how it is drawn."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from engine.ruzzle import Board, BoardError, Bonus, Game, Lexicon, Round, Square, deal_round, load_lexicon
from engine.ruzzle.practice.daily import daily_rules, deal_daily
from engine.ruzzle.practice.drill import deal_drill
from engine.ruzzle.practice.history import History
from engine.ruzzle.practice.leitner import due_words, missed_cards
from engine.ruzzle.practice.puzzle import Puzzle
from engine.ruzzle.practice.record import Deal, Origin, RoundRecord
from engine.ruzzle.practice.saved_puzzles import SavedPuzzle, SavedPuzzles
from engine.ruzzle.preferences import PracticeOptions
from engine.store import Store, StoreError
from tui.ruzzle.setup import Setup

_LATE_TYPING_SECONDS = 2


@dataclass(frozen=True)
class Prepared:
    round: Round
    deal: Deal
    setup: Setup
    replay: bool
    earlier: list[RoundRecord]


class RoundPhase(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    REVIEW = "review"


class PracticeSession:
    def __init__(self, setup: Setup, store: Store, clock: Callable[[], float]) -> None:
        self.setup, self.options, self.history = setup, PracticeOptions(store), History(store)
        self.options.family = setup.family  # a shared board may turn it on for these rounds alone
        self.phase = RoundPhase.READY
        self.current: Prepared | None = None
        self._store, self._clock = store, clock
        self._timed_out_at: float | None = None

    @property
    def round(self) -> Round | None:
        return self.current.round if self.current else None

    @property
    def playing(self) -> Round | None:
        return self.round if self.phase is RoundPhase.PLAYING else None

    @property
    def puzzle(self) -> Puzzle | None:
        """The round being played, if it has no clock."""
        return self.playing if isinstance(self.playing, Puzzle) else None

    @property
    def may_still_be_typing(self) -> bool:
        """The time has only just run out."""
        return self._timed_out_at is not None and self._clock() - self._timed_out_at < _LATE_TYPING_SECONDS

    def up_to_date(self, setup: Setup) -> Setup:
        """With the family filter and the words allowed and blocked, as they are now."""
        return replace(setup, family=self.options.family).ruled(self._store)

    def lexicon(self) -> Lexicon:
        """The list of the last round, or of the first, as it is now. Call it in the background."""
        return self.up_to_date((self.current or self).setup).practice_lexicon

    def begin(self, prepared: Prepared) -> None:
        self.current, self.phase, self._timed_out_at = prepared, RoundPhase.PLAYING, None
        self.save()

    def waiting(self) -> list[SavedPuzzle]:
        """The puzzles under way with this list, the latest first."""
        with suppress(StoreError):  # the store has told the player
            return self._saved(self.setup).waiting()
        return []

    def save(self) -> None:
        """Call it at every change to a puzzle, since the terminal may be killed."""
        if self.current and self.puzzle:
            with suppress(StoreError):
                self._saved(self.current.setup).keep(self.puzzle, self.current.deal)

    def leave(self) -> None:
        """A puzzle waits for the next time, and a timed round ends."""
        if self.puzzle and not self.puzzle.over:
            self.save()
        else:
            self.end()

    def _saved(self, setup: Setup) -> SavedPuzzles:
        return SavedPuzzles(self._store, setup.original or setup.lexicon)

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
        if isinstance(current.round, Puzzle):
            self._saved(current.setup).forget(current.round.board, current.round.rules)
        return record

    # Each way to make a round ready finds every word of a board, so call it in the background.

    def deal(self) -> Prepared:
        setup, difficulty = self.up_to_date(self.setup), self.options.difficulty
        board, bonus = deal_round(
            setup.practice_lexicon, rules=setup.rules, size=setup.size, difficulty=difficulty, dice=setup.dice
        )
        deal = Deal(
            board=board, bonus=bonus, origin=Origin.DEALT, difficulty=difficulty, dice=setup.dice or ""
        )
        return self.prepare(deal, setup)

    def daily(self) -> Prepared:
        lexicon = self.setup.original or self.setup.lexicon
        setup = replace(self.setup, rules=daily_rules(lexicon.language))
        return self.prepare(deal_daily(lexicon, date.today()), setup)

    def resume(self, saved: SavedPuzzle) -> Prepared:
        return self.prepare(saved.deal, replace(self.setup, rules=saved.rules))

    def given(self, board: Board, bonus: Mapping[Square, Bonus]) -> Prepared:
        kept = dict(bonus) if self.setup.rules.game is Game.RUZZLE else {}
        return self.prepare(Deal(board=board, bonus=kept), self.setup)

    def drill(self, first: Sequence[str] = ()) -> Prepared:
        """With the words that are due, after any that are asked for."""
        setup, earlier = self.up_to_date(self.setup), self.history.rounds()
        cards = missed_cards(each for each in earlier if each.rules.language == setup.rules.language)
        if not (words := dict.fromkeys([*first, *due_words(cards, date.today())])):
            raise BoardError("No word is due. Play a round, and the words that you miss will be drilled.")
        deal = deal_drill(
            words,
            setup.practice_lexicon,
            rules=setup.rules,
            size=setup.size,
            difficulty=self.options.difficulty,
        )
        return self.prepare(deal, setup, earlier)

    def replay(self, record: RoundRecord) -> Prepared:
        """With the list and the rules that it had."""
        setup, language = self.setup, record.rules.language
        if (record.source, language) != (setup.source, setup.rules.language):
            lexicon = load_lexicon(record.source, language=language)
            setup = replace(setup, source=record.source, lexicon=lexicon, original=None)
        return self.prepare(record.deal, replace(setup, rules=record.rules))

    def prepare(self, deal: Deal, setup: Setup, earlier: list[RoundRecord] | None = None) -> Prepared:
        setup = self.up_to_date(setup)
        if saved := self._saved(setup).find(deal.board, setup.rules):  # a board under way goes on as it was
            deal, setup = saved.deal, replace(setup, rules=saved.rules)
        board, lexicon, rules = deal.board, setup.practice_lexicon, setup.rules
        seconds = math.inf if saved or deal.origin is Origin.DAILY else self.options.seconds(rules)
        if math.isfinite(seconds):
            played = Round(board, lexicon, rules=rules, bonus=deal.bonus, clock=self._clock, seconds=seconds)
        else:
            played = Puzzle(
                board, lexicon, rules=rules, bonus=deal.bonus, clock=self._clock, wanted=deal.drilled
            )
            if saved:
                played.restore(saved.found, saved.hints, saved.elapsed)
        deal = replace(deal, board=played.board, bonus=played.bonus)  # with accents as they are played
        replay = self.history.has_played(played.board)
        return Prepared(played, deal, setup, replay, earlier or self.history.rounds())
