"""Shows what is left of a puzzle, and gives its hints."""

from functools import partial

from engine.ruzzle import Square, Word
from engine.ruzzle.meanings.clue import clue_for
from tui.ruzzle.practice.session import PracticeSession
from tui.ruzzle.practice.side_panel import SidePanel
from tui.ruzzle.practice.tracing import TracingTiles
from tui.widgets.job_runner import JobRunner


class PuzzleController:
    def __init__(self, session: PracticeSession, side: SidePanel, tiles: TracingTiles) -> None:
        self.runner = JobRunner()
        self._session, self._side, self._tiles = session, side, tiles
        self._clues: dict[Word, str] = {}  # empty for a word that no dictionary has

    @property
    def hinted_path(self) -> tuple[Square, ...]:
        puzzle = self._session.puzzle
        return puzzle.hint.path if puzzle and puzzle.hint else ()

    def take_hint(self) -> None:
        if puzzle := self._session.puzzle:
            puzzle.take_hint()
            self._session.save()
            self.show()

    def show(self) -> None:
        puzzle = self._session.puzzle
        self._tiles.dim(puzzle.spent_tiles() if puzzle else ())
        if not puzzle:
            return
        clue = ""
        if (hint := puzzle.hint) and hint.with_meaning:
            if hint.word not in self._clues:
                family = self._session.options.family
                look_up = partial(clue_for, hint.word.spelling, puzzle.lexicon.language, family=family)
                self.runner.call(look_up, partial(self._learn, hint.word))
            elif not (clue := self._clues[hint.word]) and hint.at_meaning and hint.path != hint.word.path:
                self.take_hint()  # a letter instead
                return
        self._side.show_puzzle(puzzle, clue)
        if not self._side.input.value:
            self._tiles.trace(self.hinted_path)

    def _learn(self, word: Word, clue: str) -> None:
        self._clues[word] = clue
        self.show()
