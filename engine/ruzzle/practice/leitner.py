"""The words that a player misses, spaced out in Sebastian Leitner's boxes.

The boxes are not stored. They follow from the rounds, so the two cannot disagree.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import zip_longest

from engine.ruzzle.practice.record import RoundRecord

WAITING_DAYS = {1: 0, 2: 1, 3: 3, 4: 7, 5: 14}  # by box
LEARNED = len(WAITING_DAYS) + 1
NEW_CARDS = 5  # from one round: as many as a drill lays on 4x4
_GLANCE_SECONDS, _GLANCE_SHARE = 15, 0.1
_HABIT = 2  # after so many misses a word is followed up, as is any that was drilled


@dataclass(slots=True)
class Card:
    word: str
    missed: int = 0
    found: int = 0  # since it was first missed
    box: int = 1
    moved: date = date.min
    drilled: bool = False

    def days_left(self, today: date) -> int | None:
        """0 if it is due, and None if it is learned."""
        if self.box == LEARNED:
            return None
        wait = WAITING_DAYS[self.box]
        return wait and max((self.moved + timedelta(wait) - today).days, 0)

    def miss(self, day: date, *, drilled: bool) -> None:
        """Most words of any board are missed for lack of time, so only a drill sends one all the way back."""
        self.missed += 1
        self.box, self.moved = 1 if drilled else max(self.box - 1, 1), day

    def find(self, day: date) -> None:
        self.found += 1
        if self.days_left(day) == 0:
            self.box, self.moved = self.box + 1, day


def missed_cards(rounds: Iterable[RoundRecord]) -> list[Card]:
    """Cards for a few words of each round: the most often missed first, then the longest."""
    cards: dict[str, Card] = {}
    passed_over: Counter[str] = Counter()  # the misses of words without a card
    for record in rounds:
        if not record.counts:
            continue
        day, drilled = record.ended.date(), record.deal.drilled
        missed = () if _given_up(record) else record.missed
        # A word that keeps escaping is the most useful. Among equals the round's own order holds.
        new = sorted((word for word in missed if word not in cards), key=lambda w: -_need(w, passed_over[w]))
        for word in {*new[:NEW_CARDS], *(word for word in new if word in drilled)}:
            cards[word] = Card(word, missed=passed_over.pop(word, 0))
        for word in missed:
            if word in cards:
                cards[word].miss(day, drilled=word in drilled)
            else:
                passed_over[word] += 1
        for word in cards.keys() & record.found:
            cards[word].find(day)
        for word in cards.keys() & drilled:
            cards[word].drilled = True
    return sorted(cards.values(), key=lambda card: (-card.missed, -len(card.word), card.word))


def _given_up(record: RoundRecord) -> bool:
    """Left within moments and hardly begun, so its words were never looked for."""
    found = len(record.found)
    return record.elapsed < min(_GLANCE_SECONDS, record.seconds) and found < _GLANCE_SHARE * (
        found + len(record.missed)
    )


def _need(word: str, misses: int) -> int:
    """By misses alone, the three-letter words that every board has would fill each drill."""
    return misses * (len(word) - 2)


def due_words(cards: Iterable[Card], today: date) -> list[str]:
    """In the order of drilling. Reviews take turns with the first box, which is never empty for long."""
    due = [card for card in cards if card.days_left(today) == 0]
    reviews = [card for card in due if card.box > 1 and (card.drilled or card.missed >= _HABIT)]
    reviews.sort(key=lambda card: (not card.drilled, card.moved))
    new = sorted((card for card in due if card.box == 1), key=lambda card: -_need(card.word, card.missed))
    turns = zip_longest(reviews, new)
    return [card.word for pair in turns for card in pair if card]
