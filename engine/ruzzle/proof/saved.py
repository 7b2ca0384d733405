"""Finished proofs, kept in the store under their problem's key."""

import hashlib
import json
from typing import Any, NamedTuple

from engine.errors import PuzzleError
from engine.ruzzle.board import Board
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.rules import Objective
from engine.ruzzle.scoring import score_boards
from engine.store import Store

FORMAT = 2


class ProvenBest(NamedTuple):
    value: int
    boards: tuple[Board, ...]
    more_boards: bool


class SavedProof:
    """The place in the store for one problem's answer."""

    def __init__(self, store: Store, problem: BoardProblem) -> None:
        self._store, self._problem = store, problem
        self._name = f"ruzzle.proven.{FORMAT}.{problem.key}"
        self._old_name = _name_in_format_1(problem)

    def read(self) -> ProvenBest | None:
        if self._problem.left_out:  # the record is of fewer letters; its boards are on the leaderboard
            return None
        if "table of points" in self._problem._terms():  # the old name is that of the ordinary table's answer
            return self._read(self._name)
        return self._read(self._name) or self._read(self._old_name)

    def write(self, best: ProvenBest) -> None:
        self._store.set_setting(self._name, {**best._asdict(), "boards": list(map(str, best.boards))})

    def clear(self) -> None:
        for name in (self._old_name, self._name):
            if self._store.setting(name, {}):
                self._store.set_setting(name, {})

    def _read(self, name: str) -> ProvenBest | None:
        """A damaged record proves nothing."""
        saved: dict[str, Any] = self._store.setting(name, {})
        try:
            boards = tuple(Board(tuple(str(text).split("/"))) for text in saved["boards"])
            best = ProvenBest(int(saved["value"]), boards, bool(saved["more_boards"]))
        except (KeyError, TypeError, ValueError, OverflowError, PuzzleError):
            return None
        problem = self._problem
        if {board.size for board in boards} != {problem.size}:
            return None
        values = score_boards(boards, problem.lexicon, rules=problem.rules, objective=problem.objective)
        return best if set(values) == {best.value} else None


def _name_in_format_1(problem: BoardProblem) -> str:
    """As 0.1.0 named the same record. A hash cannot be turned into a key, so it is read where it lies."""
    lexicon, rules, constraints = problem.lexicon, problem.rules, problem.constraints
    values = map(rules.tile_value, lexicon.alphabet) if problem.objective is Objective.POINTS else ()
    parts = (
        (lexicon.fingerprint, rules.game, rules.shortest, rules.language, list(values)),
        (problem.size, problem.objective),
        (sorted(constraints.locked.items()), sorted(constraints.excluded), sorted(constraints.required)),
    )
    return f"ruzzle.proven.1.{hashlib.sha256(json.dumps(parts).encode()).hexdigest()}"
