"""Makes rounds ready. Each method finds every word of a board, so call it in the background."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from engine.ruzzle import Board, BoardError, Bonus, Game, Round, Square, deal_round, load_lexicon
from engine.ruzzle.practice.drill import deal_drill
from engine.ruzzle.practice.history import History
from engine.ruzzle.practice.leitner import due_words, missed_cards
from engine.ruzzle.practice.record import Deal, Origin, RoundRecord
from engine.ruzzle.preferences import PracticeOptions
from engine.store import Store
from tui.ruzzle.setup import Setup


@dataclass(frozen=True)
class Prepared:
    round: Round
    deal: Deal
    setup: Setup
    replay: bool
    earlier: list[RoundRecord]


class Dealer:
    def __init__(
        self,
        setup: Setup,
        options: PracticeOptions,
        history: History,
        store: Store,
        clock: Callable[[], float],
    ) -> None:
        self._setup, self._options, self._history, self._clock = setup, options, history, clock
        self._store = store

    def up_to_date(self, setup: Setup) -> Setup:
        """With the family filter and the words allowed and blocked, as they are now."""
        return replace(setup, family=self._options.family).ruled(self._store)

    def deal(self) -> Prepared:
        setup, difficulty = self.up_to_date(self._setup), self._options.difficulty
        board, bonus = deal_round(
            setup.practice_lexicon, rules=setup.rules, size=setup.size, difficulty=difficulty, dice=setup.dice
        )
        deal = Deal(
            board=board, bonus=bonus, origin=Origin.DEALT, difficulty=difficulty, dice=setup.dice or ""
        )
        return self.prepare(deal, setup)

    def given(self, board: Board, bonus: Mapping[Square, Bonus]) -> Prepared:
        kept = dict(bonus) if self._setup.rules.game is Game.RUZZLE else {}
        return self.prepare(Deal(board=board, bonus=kept), self._setup)

    def drill(self, first: Sequence[str] = ()) -> Prepared:
        """With the words that are due, after any that are asked for."""
        setup, earlier = self.up_to_date(self._setup), self._history.rounds()
        cards = missed_cards(each for each in earlier if each.rules.language == setup.rules.language)
        if not (words := dict.fromkeys([*first, *due_words(cards, date.today())])):
            raise BoardError("No word is due. Play a round, and the words that you miss will be drilled.")
        deal = deal_drill(
            words,
            setup.practice_lexicon,
            rules=setup.rules,
            size=setup.size,
            difficulty=self._options.difficulty,
        )
        return self.prepare(deal, setup, earlier)

    def replay(self, record: RoundRecord) -> Prepared:
        """With the list and the rules that it had."""
        setup, language = self._setup, record.rules.language
        if (record.source, language) != (setup.source, setup.rules.language):
            lexicon = load_lexicon(record.source, language=language)
            setup = replace(setup, source=record.source, lexicon=lexicon, original=None)
        return self.prepare(record.deal, replace(setup, rules=record.rules))

    def prepare(self, deal: Deal, setup: Setup, earlier: list[RoundRecord] | None = None) -> Prepared:
        setup = self.up_to_date(setup)
        played = Round(
            deal.board,
            setup.practice_lexicon,
            rules=setup.rules,
            bonus=deal.bonus,
            clock=self._clock,
            seconds=self._options.seconds(setup.rules),
        )
        deal = replace(deal, board=played.board, bonus=played.bonus)  # with accents as they are played
        replay = self._history.has_played(played.board)
        return Prepared(played, deal, setup, replay, earlier or self._history.rounds())
