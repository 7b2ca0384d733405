"""Scores the long runs of plain lines in a file of boards, in compiled code from the text to the report."""

import string
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from engine.ruzzle.board import Size, neighbour_masks
from engine.ruzzle.languages import fold
from engine.ruzzle.rules import Objective, Rules
from engine.ruzzle.scoring import make_scorer
from engine.ruzzle.words.lexicon import Lexicon

_BLOCK_LINES = 2500  # fewer share out better among threads, but cost more calls


@dataclass(frozen=True, slots=True)
class Block:
    """Plain lines of one shape, by their place in the file's UTF-8."""

    start: int
    end: int
    lines: int
    size: Size


class PlainLines:
    """Safe to share between threads."""

    def __init__(self, text: str, lexicon: Lexicon, rules: Rules, objective: Objective) -> None:
        from engine.ruzzle.kernels.words.line_scorer import LineScorer

        self.data = text.encode()
        lexicon = lexicon.narrowed()
        self._setting = lexicon, rules, objective
        self._thread = threading.local()
        self._masks = cache(neighbour_masks)
        # Any other letter needs the full reader: Turkish I, one left out, or a tile with no value.
        codes = {
            letter: lexicon.encode(letter.lower())[0]
            for letter in string.ascii_letters
            if fold(letter, rules.language) == letter.lower()
            and set(rules.spelling(letter.lower())).isdisjoint(lexicon.left_out)
            and not (objective is Objective.POINTS and rules.unvalued(letter.lower()))
        }
        self._kernel = LineScorer(self.data, codes)

    def blocks(self, fewest: int) -> Iterator[Block]:
        """Each run of `fewest` lines or more, cut into blocks."""
        end = 0
        while run := self._kernel.next_run(end, fewest):
            end, count, length, size = run
            for done in range(0, count, _BLOCK_LINES):
                lines = min(count - done, _BLOCK_LINES)
                start, end = end, end + lines * length
                yield Block(start, end, lines, size)

    def report(self, block: Block, *, as_json: bool) -> str:
        """A line for each board, with its value."""
        lexicon, rules, objective = self._setting
        if not hasattr(self._thread, "scorer_for"):
            self._thread.scorer_for = cache(lambda played: make_scorer(lexicon, played, objective))
        scorer = self._thread.scorer_for(rules.for_size(block.size))
        scorer.set_shape(self._masks(block.size))
        report: str = self._kernel.report(scorer, block.start, block.lines, as_json)
        return report
