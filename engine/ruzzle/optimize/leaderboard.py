"""The top boards that searches have found, kept between runs."""

from collections.abc import Iterable
from typing import Unpack

from engine.ruzzle.board import Board
from engine.ruzzle.errors import BoardError
from engine.ruzzle.optimize.optimizer import TOP_BOARDS, RankedBoard
from engine.ruzzle.problem import BoardProblem, ProblemOptions, as_problem
from engine.ruzzle.words.lexicon import Lexicon
from engine.store import Store

_PROBLEM = "list = ? AND rules = ? AND size = ? AND objective = ?"
_RANKED = f"FROM top_boards WHERE {_PROBLEM} ORDER BY value DESC, board LIMIT {TOP_BOARDS}"
_ADD = """INSERT INTO top_boards VALUES (?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (list, rules, size, objective, board) DO UPDATE SET hits = hits + excluded.hits"""
_TRIM = f"DELETE FROM top_boards WHERE {_PROBLEM} AND board NOT IN (SELECT board {_RANKED})"


class Leaderboard:
    """The ten of one problem, whatever its constraints. Several running copies can add to it at once."""

    def __init__(
        self, store: Store, lexicon: Lexicon | BoardProblem, **options: Unpack[ProblemOptions]
    ) -> None:
        problem = as_problem(lexicon, options)
        self._store, self._size, terms = store, problem.size, problem.terms()
        # The store has a column for each part of the problem's key, so that its rows can be read by eye.
        scoring = " ".join(map(str, (terms["game"], terms["minimum length"], *terms["set of tile values"])))
        if "table of points" in terms:
            scoring += f" {terms['table of points']}"
        words = " ".join(terms[name] for name in ("word list", "set of common words") if name in terms)
        self._key = (words, scoring, "{}x{}".format(*terms["size"]), terms["objective"])

    def read(self) -> tuple[RankedBoard, ...]:
        """Highest first. A damaged row is passed over."""
        boards = []
        for text, value, hits in self._store.read(f"SELECT board, value, hits {_RANKED}", *self._key):
            try:
                ranked = RankedBoard(Board.from_stored(str(text)), int(value), int(hits))
            except (BoardError, TypeError, ValueError, OverflowError):
                continue
            if ranked.board.size == self._size:
                boards.append(ranked)
        return tuple(boards)

    def add(self, found: Iterable[RankedBoard]) -> None:
        """Rotations and reflections are one board, and hits add to those that it has."""
        additions = []
        for ranked in found:
            if ranked.board.size != self._size:
                raise BoardError(f"{ranked.board} is not a {self._key[2]} board")
            additions.append((_ADD, (*self._key, str(ranked.board.canonical()), ranked.value, ranked.hits)))
        if additions:
            self._store.write(*additions, (_TRIM, self._key * 2))

    def clear(self) -> None:
        self._store.write((f"DELETE FROM top_boards WHERE {_PROBLEM}", self._key))
