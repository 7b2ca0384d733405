"""What has been proven, kept between runs under the exact question."""

import hashlib
import json
from typing import Any, NamedTuple

from engine.errors import PuzzleError
from engine.ruzzle import Board, Objective, score_boards
from engine.store import Store
from tui.ruzzle.optimizer.goal import Goal
from tui.ruzzle.setup import Setup

_FORMAT = 1


class Verdict(NamedTuple):
    value: int
    boards: tuple[Board, ...]
    more_boards: bool


class SavedVerdict:
    """The place in the store for one question's answer."""

    def __init__(self, store: Store, setup: Setup, goal: Goal) -> None:
        rules, constraints = setup.rules, goal.constraints
        values = map(rules.tile_value, setup.lexicon.alphabet) if goal.objective == Objective.POINTS else ()
        question = (
            (setup.lexicon.fingerprint, rules.game, rules.shortest, rules.language, list(values)),
            (setup.size, goal.objective),
            (sorted(constraints.locked.items()), sorted(constraints.excluded), sorted(constraints.required)),
        )
        self._store, self._setup, self._objective = store, setup, goal.objective
        self._name = f"ruzzle.proven.{_FORMAT}.{hashlib.sha256(json.dumps(question).encode()).hexdigest()}"

    def read(self) -> Verdict | None:
        """A damaged record proves nothing."""
        saved: dict[str, Any] = self._store.setting(self._name, {})
        try:
            boards = tuple(Board(tuple(str(text).split("/"))) for text in saved["boards"])
            verdict = Verdict(int(saved["value"]), boards, bool(saved["more_boards"]))
        except (KeyError, TypeError, ValueError, OverflowError, PuzzleError):
            return None
        setup = self._setup
        if {board.size for board in boards} != {setup.size}:
            return None
        values = score_boards(boards, setup.lexicon, rules=setup.rules, objective=self._objective)
        return verdict if set(values) == {verdict.value} else None

    def write(self, verdict: Verdict | None) -> None:
        saved = {**verdict._asdict(), "boards": list(map(str, verdict.boards))} if verdict else {}
        self._store.set_setting(self._name, saved)
