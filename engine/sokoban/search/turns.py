"""Several searches on one thread."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.sokoban.jobs.puzzle import Move
from engine.sokoban.results import Status
from engine.sokoban.search.worker import Answer, Worker


@dataclass
class Turn:
    worker: Worker
    share: float = 1.0  # of the slices, against the others' shares
    due: float = 0.0  # the lowest goes next; a slice adds the inverse of the share
    needed: bool = False  # if it runs out of memory, so do they all


class TakingTurns(Worker):
    """One that gives up or runs out of memory leaves its turns to the others. The first shows progress."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self._workers, self._turns = [turn.worker for turn in turns], list(turns)

    def advance(self) -> Answer | None:
        turn = min(self._turns, key=lambda each: each.due)
        turn.due += 1 / turn.share
        try:
            answer = turn.worker.advance()
        except MemoryError:
            answer = Answer(Status.MEMORY)
        self.nodes = sum(worker.nodes for worker in self._workers)
        self.memory_bytes = sum(each.worker.memory_bytes for each in self._turns)
        self.phase, self.best = self._workers[0].phase, self._workers[0].best
        full = answer is not None and answer.status is Status.MEMORY
        if full or turn.worker.given_up:
            if turn.needed or len(self._turns) == 1:
                return Answer(Status.MEMORY)
            self._turns.remove(turn)
            turn.worker.close()
            self._turns[0].worker.inherit_memory(turn.worker)
            return None
        return answer

    def moves_to_best(self) -> list[Move]:
        return next(filter(None, (worker.moves_to_best() for worker in self._workers)), [])

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
            worker.take_lead = Worker.take_lead  # a cycle would keep their tables until Python next collects
