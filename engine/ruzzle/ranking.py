"""The top boards of one problem: proven best, found earlier, or found by the search under way."""

from collections.abc import Sequence
from dataclasses import replace

from engine.ruzzle.optimize.leaderboard import Leaderboard, rank_boards
from engine.ruzzle.optimize.records import OptimizerProgress, RankedBoard
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.proof.records import ProofResult
from engine.ruzzle.proof.saved import ProvenBest, SavedProof
from engine.store import Store

_SAVE_SECONDS = 2.0


class Ranking:
    """Under constraints it lists only boards found under them, but they too go to the leaderboard."""

    def __init__(self, store: Store, problem: BoardProblem) -> None:
        self.problem = problem
        self._leaderboard = Leaderboard.for_problem(store, problem)
        self._saved_proof = SavedProof(store, problem)
        self.proven = self._saved_proof.read()
        self._constrained = bool(problem.constraints)
        self._earlier: Sequence[RankedBoard] = ()
        self._live: Sequence[RankedBoard] = ()
        self._saved: Sequence[RankedBoard] = ()
        self._saved_at = 0.0
        self.settle()

    @property
    def boards(self) -> Sequence[RankedBoard]:
        """Every board that is proven best, however many, and then the others of the top ten."""
        found = rank_boards((*self._earlier, *self._live))
        if not (proven := self.proven):
            return found
        hits = {ranked.board: ranked.hits for ranked in found}
        best = (RankedBoard(board, proven.value, hits.get(board, 0)) for board in proven.boards)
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
            self._leaderboard.add(ranked for ranked in boards if ranked not in self._saved)
            self._saved, self._saved_at = boards, progress.seconds

    def settle(self) -> None:
        """Call between searches. It also takes in what another running copy has saved."""
        # Hits among a few allowed boards say nothing about all boards.
        self._leaderboard.add(_without_hits(self._live) if self._constrained else self._live)
        self._earlier = self.boards if self._constrained else self._leaderboard.read()
        self._live, self._saved, self._saved_at = (), (), 0.0

    def forget(self) -> None:
        if not self._constrained:
            self._leaderboard.clear()
        self._saved_proof.clear()
        self._earlier = self._live = ()
        self.proven = None


def _without_hits(boards: Sequence[RankedBoard]) -> list[RankedBoard]:
    return [replace(ranked, hits=0) for ranked in boards]
