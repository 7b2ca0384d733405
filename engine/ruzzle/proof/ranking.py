"""The top boards of one problem: proven best, found earlier, or found by the search under way."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.errors import PuzzleError
from engine.ruzzle.board import BLOCKED, Board
from engine.ruzzle.optimize.leaderboard import Leaderboard
from engine.ruzzle.optimize.optimizer import OptimizerProgress, RankedBoard, rank_boards
from engine.ruzzle.problem import BoardProblem, distinct_boards
from engine.ruzzle.proof.prover import ProofResult
from engine.ruzzle.proof.published import PUBLISHED
from engine.ruzzle.rules import Objective
from engine.store import Store

FORMAT = 2

_SAVE_SECONDS = 2.0


class ProvenBest(NamedTuple):
    value: int
    boards: tuple[Board, ...]
    more_boards: bool
    published: bool = False  # not proven on this machine


class SavedProof:
    """The place in the store for one problem's answer."""

    def __init__(self, store: Store, problem: BoardProblem) -> None:
        self._store, self._problem = store, problem
        self._name = f"ruzzle.proven.{FORMAT}.{problem.key}"
        self._old_name = _name_in_format_1(problem)

    def read(self) -> ProvenBest | None:
        if self._problem.left_out:  # the record is of fewer letters; its boards are on the leaderboard
            return None
        if self._problem.constraints.beyond_proof:  # the old name would be that of a simpler problem
            return None
        if "table of points" in self._problem.terms():  # the old name is that of the ordinary table's answer
            return self._read(self._name)
        return self._read(self._name) or self._read(self._old_name)

    def write(self, best: ProvenBest) -> None:
        saved = {"value": best.value, "boards": list(map(str, best.boards)), "more_boards": best.more_boards}
        self._store.set_setting(self._name, saved)

    def clear(self) -> None:
        if self._problem.constraints.beyond_proof:
            return
        for name in (self._old_name, self._name):
            if self._store.setting(name, {}):
                self._store.set_setting(name, {})

    def _read(self, name: str) -> ProvenBest | None:
        return _scored_again(self._store.setting(name, {}), self._problem)


def published_best(problem: BoardProblem) -> ProvenBest | None:
    best = None if problem.left_out else _scored_again(PUBLISHED.get(problem.key, {}), problem)
    return best and best._replace(published=True)


def _scored_again(saved: dict[str, Any], problem: BoardProblem) -> ProvenBest | None:
    """A damaged record proves nothing."""
    try:
        boards = tuple(Board.from_stored(str(text)) for text in saved["boards"])
        best = ProvenBest(int(saved["value"]), boards, bool(saved["more_boards"]))
    except (KeyError, TypeError, ValueError, OverflowError, PuzzleError):
        return None
    if {board.size for board in boards} != {problem.size}:
        return None
    return best if set(problem.values(boards)) == {best.value} else None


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


class Ranking:
    """Under constraints it lists only boards found under them, but they too go to the leaderboard."""

    def __init__(self, store: Store, problem: BoardProblem) -> None:
        self.problem = problem
        self._leaderboard = Leaderboard(store, problem)
        self._saved_proof = SavedProof(store, problem)
        self.proven = self._saved_proof.read() or published_best(problem)
        self._constrained = bool(problem.constraints)
        self._earlier: Sequence[RankedBoard] = ()
        self._live: Sequence[RankedBoard] = ()
        self._saved: Sequence[RankedBoard] = ()
        self._saved_at = 0.0
        self.settle()

    @property
    def boards(self) -> Sequence[RankedBoard]:
        """Every board that is proven best, however many, and then the others of the top ten."""
        found = rank_boards((*self._earlier, *self._live), self.problem.constraints)
        if not (proven := self.proven):
            return found
        hits = {ranked.board: ranked.hits for ranked in found}
        best = (
            RankedBoard(board, proven.value, hits.get(board, 0))
            for board in distinct_boards(proven.boards, self.problem)
        )
        return (*best, *(ranked for ranked in found if ranked.value < proven.value))

    def note_proof(self, proof: ProofResult) -> None:
        """Call between searches. An unfinished proof has still found boards."""
        if proof.proven:
            self.proven = ProvenBest(proof.value, proof.boards, proof.more_boards)
            self._saved_proof.write(self.proven)
        self._live = rank_boards(RankedBoard(board, proof.value, 0) for board in proof.boards)
        self.settle()

    def note(self, progress: OptimizerProgress) -> None:
        """New boards are saved as the search goes, so that a crash loses little. Hits wait for `settle`."""
        self._live = progress.top
        if progress.seconds - self._saved_at >= _SAVE_SECONDS:
            boards = _without_hits(self._live)
            self._save([ranked for ranked in boards if ranked not in self._saved])
            self._saved, self._saved_at = boards, progress.seconds

    def settle(self) -> None:
        """Call between searches. It also takes in what another running copy has saved."""
        # Hits among a few allowed boards say nothing about all boards.
        self._save(_without_hits(self._live) if self._constrained else self._live)
        self._earlier = self.boards if self._constrained else self._leaderboard.read()
        self._live, self._saved, self._saved_at = (), (), 0.0

    def forget(self) -> None:
        if not self._constrained:
            self._leaderboard.clear()
        self._saved_proof.clear()
        self._earlier = self._live = ()
        self.proven = published_best(self.problem)

    def _save(self, boards: Sequence[RankedBoard]) -> None:
        """A board of another shape is no answer to the leaderboard's problem."""
        self._leaderboard.add(ranked for ranked in boards if BLOCKED not in ranked.board.letters)


def _without_hits(boards: Sequence[RankedBoard]) -> list[RankedBoard]:
    return [replace(ranked, hits=0) for ranked in boards]
