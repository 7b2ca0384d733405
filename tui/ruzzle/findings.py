"""The top boards under one setup and goal: those found earlier, and those of the search under way."""

from collections.abc import Sequence
from dataclasses import replace

from engine.ruzzle import Leaderboard, OptimizerProgress, ProofResult, RankedBoard, rank_boards
from engine.store import Store
from tui.ruzzle.optimizer.goal import Goal
from tui.ruzzle.proof.verdicts import SavedVerdict, Verdict
from tui.ruzzle.setup import Setup

_SAVE_SECONDS = 2.0


class Findings:
    """Under constraints it lists only boards found under them, but they too go to the leaderboard."""

    def __init__(self, store: Store, setup: Setup, goal: Goal) -> None:
        self._leaderboard = Leaderboard(
            store, setup.lexicon, rules=setup.rules, size=setup.size, objective=goal.objective
        )
        self._saved_verdict = SavedVerdict(store, setup, goal)
        self.verdict = self._saved_verdict.read()
        self._constrained = bool(goal.constraints)
        self._earlier: Sequence[RankedBoard] = ()
        self._live: Sequence[RankedBoard] = ()
        self._saved: Sequence[RankedBoard] = ()
        self._saved_at = 0.0
        self.settle()

    @property
    def boards(self) -> Sequence[RankedBoard]:
        """Every board that is proven best, however many, and then the others of the top ten."""
        found = rank_boards((*self._earlier, *self._live))
        if not (verdict := self.verdict):
            return found
        hits = {ranked.board: ranked.hits for ranked in found}
        best = (RankedBoard(board, verdict.value, hits.get(board, 0)) for board in verdict.boards)
        return (*best, *(ranked for ranked in found if ranked.value < verdict.value))

    def note_proof(self, proof: ProofResult) -> None:
        """Call between searches. An unfinished proof has still found boards."""
        if proof.proven:
            self.verdict = Verdict(proof.value, proof.boards, proof.more_boards)
            self._saved_verdict.write(self.verdict)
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
        if self.verdict:
            self._saved_verdict.write(None)
        self._earlier = self._live = ()
        self.verdict = None


def _without_hits(boards: Sequence[RankedBoard]) -> list[RankedBoard]:
    return [replace(ranked, hits=0) for ranked in boards]
