"""The puzzles under way, in a setting of the store. Each belongs to the very words of its list."""

import json
import math
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from engine.errors import PuzzleError
from engine.ruzzle.board import Board
from engine.ruzzle.practice.puzzle import Puzzle
from engine.ruzzle.practice.record import Deal
from engine.ruzzle.rules import Rules
from engine.ruzzle.words.lexicon import Lexicon
from engine.store import Store

_DAMAGE = (PuzzleError, KeyError, ValueError, TypeError, AttributeError, OverflowError)


@dataclass(frozen=True, kw_only=True)
class SavedPuzzle:
    deal: Deal
    rules: Rules
    found: tuple[str, ...]
    hints: dict[str, int]
    elapsed: float
    left: int  # targets
    saved: float  # Unix time


class SavedPuzzles:
    def __init__(self, store: Store, lexicon: Lexicon) -> None:
        """`lexicon` is the list as it was read, so that a ruling or the family filter loses no puzzle."""
        self._store, self._setting = store, f"ruzzle.puzzles.v1.{lexicon.language}.{lexicon.fingerprint}"

    def waiting(self) -> list[SavedPuzzle]:
        """The latest first. A damaged one is passed over."""
        puzzles = []
        for entry in self._store.setting(self._setting, dict[str, Any]()).values():
            with suppress(*_DAMAGE):
                puzzles.append(_read(entry))
        return sorted(puzzles, key=lambda puzzle: -puzzle.saved)

    def find(self, board: Board, rules: Rules) -> SavedPuzzle | None:
        key = _key(board, rules)
        return next((each for each in self.waiting() if _key(each.deal.board, each.rules) == key), None)

    def keep(self, puzzle: Puzzle, deal: Deal) -> None:
        """It replaces any puzzle that was never begun. Words that another running copy has found stay."""
        key, found = _key(puzzle.board, puzzle.rules), [word.text for word in puzzle.found]
        for other in self.waiting():
            if _key(other.deal.board, other.rules) == key:
                found = list(dict.fromkeys([*other.found, *found]))
            elif not (other.found or other.hints):
                self.forget(other.deal.board, other.rules)
        entry = {
            **deal.stored(),
            "day": deal.day and deal.day.isoformat(),
            "rules": asdict(puzzle.rules),
            "found": " ".join(found),
            "hints": puzzle.hints,
            "elapsed": puzzle.elapsed,
            "left": len(puzzle.left),
            "saved": time.time(),
        }
        self._store.set_entry(self._setting, key, entry)

    def forget(self, board: Board, rules: Rules) -> None:
        self._store.set_entry(self._setting, _key(board, rules), None)


def _key(board: Board, rules: Rules) -> str:
    """What decides a puzzle's words, given the list."""
    return json.dumps([str(board), rules.game, rules.shortest])


def _read(entry: dict[str, Any]) -> SavedPuzzle:
    deal = Deal.from_stored(entry, date.fromisoformat(entry["day"]) if entry["day"] else None)
    if not 0 <= entry["elapsed"] < math.inf:
        raise ValueError("the time spent makes no sense")
    return SavedPuzzle(
        deal=deal,
        rules=Rules(**entry["rules"]),
        found=tuple(entry["found"].split()),
        hints={word: max(int(steps), 1) for word, steps in entry["hints"].items()},
        elapsed=entry["elapsed"],
        left=int(entry["left"]),
        saved=float(entry["saved"]),
    )
