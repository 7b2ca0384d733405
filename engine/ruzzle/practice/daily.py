"""The daily board. It follows from the date and the list's words alone, so any change here splits players.

Ratings play no part, since each player may rate a list from another file. Nor does `random`, whose methods
may change with Python's version.
"""

import hashlib
from bisect import bisect
from collections.abc import Iterator
from datetime import date
from itertools import accumulate, count, islice

from engine.ruzzle.board import Board
from engine.ruzzle.finder import find_words
from engine.ruzzle.practice.dealing import lay_bonus
from engine.ruzzle.practice.record import Deal, Origin
from engine.ruzzle.rules import Rules
from engine.ruzzle.words.lexicon import Lexicon

_TILES = 16
_CANDIDATES = 60
_LONG_WORD = 7  # a board with a word this long is preferred,
_WORDS = 120  # and then the one with nearest this many, which one sitting can finish


def daily_rules(language: str) -> Rules:
    return Rules(language=language, min_length=3)


def deal_daily(lexicon: Lexicon, day: date) -> Deal:
    """`lexicon` is the list as it was read, before the family filter and the player's rulings."""
    rules, numbers = daily_rules(lexicon.language), _numbers(day)
    totals = list(accumulate(lexicon.letter_counts))

    def draw() -> Board:
        letters = (
            lexicon.alphabet[bisect(totals, number % totals[-1])] for number in islice(numbers, _TILES)
        )
        return Board.from_letters("".join(letters))

    def merit(board: Board) -> tuple[int, int]:
        words = find_words(board, lexicon, rules=rules)
        return min(len(words[0].text), _LONG_WORD) if words else 0, -abs(len(words) - _WORDS)

    board = max([draw() for _ in range(_CANDIDATES)], key=merit)
    bonus = lay_bonus(board, rules, lambda cells, many: sorted(cells, key=lambda _: next(numbers))[:many])
    return Deal(board=board, bonus=bonus, origin=Origin.DAILY, day=day)


def _numbers(day: date) -> Iterator[int]:
    for turn in count():
        yield int.from_bytes(hashlib.sha256(f"daily 1 {day.isoformat()} {turn}".encode()).digest(), "big")
