"""A level's bests by moves and by pushes, the player's and the solver's, with those of its twins.

They come from the counts that were stored when each solution was replayed, so that a whole library is quick.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple

from engine.errors import PuzzleError
from engine.sokoban.level import Collection, Level, board_key
from engine.sokoban.library.records.known_levels import KnownLevels
from engine.sokoban.library.records.table import SOLVED, Finder, Kind, Record, Records
from engine.sokoban.play.twins import carry_over, starts_alike, twin_key
from engine.sokoban.results import Metric
from engine.sokoban.rules import count_pushes, require_solution
from engine.store import Store

# A score is packed, so that `min` breaks a tie by the other count.
_SHIFT = 31
_NONE = 1 << 2 * _SHIFT
_SELECT = f"""SELECT board, (SELECT twin FROM levels WHERE levels.board = records.board),
        min(iif(finder = 'player', move_count << {_SHIFT} | push_count, {_NONE})),
        min(iif(finder = 'player', push_count << {_SHIFT} | move_count, {_NONE})),
        min(iif(finder = 'solver', move_count << {_SHIFT} | push_count, {_NONE})),
        min(iif(finder = 'solver', push_count << {_SHIFT} | move_count, {_NONE})),
        min(iif(fewest_moves = 1, move_count, {_NONE})), min(iif(fewest_pushes = 1, push_count, {_NONE}))
    FROM records WHERE {SOLVED} AND push_count BETWEEN 0 AND move_count AND move_count < 1 << {_SHIFT}"""
_OF_LEVELS = """AND board IN (SELECT value FROM json_each(?)
    UNION SELECT board FROM levels WHERE twin IN (SELECT value FROM json_each(?)))"""

# The player's scores by moves and by pushes, the solver's, and the proven fewest moves and pushes.
_Scores = tuple[int, ...]
_UNSOLVED: _Scores = (_NONE,) * 6


class Best(NamedTuple):
    moves: int
    pushes: int
    proven: bool  # to be the fewest, in the count by which it is the best

    def score(self, metric: Metric) -> tuple[int, int]:
        return (self.moves, self.pushes) if metric is Metric.MOVES else (self.pushes, self.moves)


class Bests(NamedTuple):
    moves: Best
    pushes: Best

    def by(self, metric: Metric) -> Best:
        return self.moves if metric is Metric.MOVES else self.pushes


class Standing(StrEnum):
    IMPROVABLE = "can be improved"  # the solver has beaten the player
    PROVEN = "proven"  # by either count
    UNPROVEN = "still to prove"  # solved, and not proven by both


class LevelBests(NamedTuple):
    mine: Bests | None = None
    solver: Bests | None = None

    @property
    def solved_by(self) -> Finder | None:
        return Finder.PLAYER if self.mine else Finder.SOLVER if self.solver else None

    def better(self, metric: Metric) -> Best | None:
        """The solver's, unless the player's is as good."""
        best = self.solver.by(metric) if self.solver else None
        return (
            None if best and self.mine and self.mine.by(metric).score(metric) <= best.score(metric) else best
        )

    def fewest(self, metric: Metric) -> int | None:
        """If it is proven."""
        for bests in self:
            if bests and (best := bests.by(metric)).proven:
                return best.score(metric)[0]
        return None

    def stands(self, standing: Standing) -> bool:
        if standing is Standing.IMPROVABLE:
            return bool(self.mine and (self.better(Metric.MOVES) or self.better(Metric.PUSHES)))
        proofs = (self.fewest(Metric.MOVES) is not None) + (self.fewest(Metric.PUSHES) is not None)
        return proofs > 0 if standing is Standing.PROVEN else proofs < 2 and any(self)


@dataclass(frozen=True)
class Totals:
    levels: int
    solved: int  # by the player
    moves: int  # the sum of the player's fewest
    pushes: int
    improvable: int
    proven: int

    @classmethod
    def of(cls, levels: Sequence[LevelBests]) -> "Totals":
        mine = [one.mine for one in levels if one.mine]
        return cls(
            len(levels),
            len(mine),
            sum(one.moves.moves for one in mine),
            sum(one.pushes.pushes for one in mine),
            sum(one.stands(Standing.IMPROVABLE) for one in levels),
            sum(one.stands(Standing.PROVEN) for one in levels),
        )


class RecordBook:
    """What the store held when it was last read."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._scores: dict[str, _Scores] = {}  # by board key
        self._families: dict[str, list[str]] = {}  # the solved boards, by twin key
        self._known: dict[str, tuple[list[_Scores], LevelBests]] = {}  # with what each was worked out from

    def read(self, keys: Sequence[tuple[str, str]] | None = None) -> None:
        """Of all levels, or of those with these board keys and twin keys."""
        among = [json.dumps(column) for column in zip(*keys, strict=True)] if keys else []
        rows = self._store.read(f"{_SELECT} {_OF_LEVELS if among else ''} GROUP BY board", *among)
        self._scores, self._families = {row[0]: row[2:] for row in rows}, defaultdict(list)
        for row in rows:
            if row[1]:  # a board of format 1 has none until it is seen
                self._families[row[1]].append(row[0])

    def solved_keys(self) -> dict[str, Finder]:
        """Who has solved each board key and twin key; the player, if both have."""
        player, solver = Finder.PLAYER, Finder.SOLVER
        found = {board: player if scores[0] < _NONE else solver for board, scores in self._scores.items()}
        return found | {twin: min(map(found.__getitem__, boards)) for twin, boards in self._families.items()}

    def of(self, board: str, twin: str | None, level: Callable[[], Level]) -> LevelBests:
        """`level` is called only if a twin has been solved."""
        twins = [self._scores[other] for other in self._families.get(twin or "", ()) if other != board]
        held = [self._scores.get(board, _UNSOLVED), *twins]
        known = self._known.get(board)
        if not known or known[0] != held:
            scores = _least([held[0], *self._carried_over(level())]) if twins else held[0]
            known = self._known[board] = held, _unpacked(scores)
        return known[1]

    def pass_over_damage(self, level: Level) -> None:
        """Count only those of the level's own solutions that still replay."""
        own = sorted(self._solutions(level), key=lambda each: not each.proven)
        sound = [
            next(
                (each for each in ranked if each.finder is finder and replayed(level, each) is not None), None
            )
            for ranked in (sorted(own, key=partial(Record.score, metric=metric)) for metric in Metric)
            for finder in Finder
        ]
        self._scores[board_key(level)] = _least(_packed(each, each.moves) for each in sound if each)

    def _carried_over(self, level: Level) -> Iterator[_Scores]:
        """A twin's player may start elsewhere, so a proof of the fewest moves does not carry over."""
        for twin in KnownLevels(self._store).twins_of(level):
            for scores in self._scores_on(level, twin):
                yield (*scores[:4], _NONE, scores[5])

    def _scores_on(self, level: Level, twin: Level) -> Iterator[_Scores]:
        if starts_alike(twin, level):
            yield self._scores.get(board_key(twin), _UNSOLVED)
            return
        for record in self._solutions(twin):
            if moves := carry_over(record.snapshot.moves, twin, level):
                yield _packed(record, len(moves))

    def _solutions(self, level: Level) -> list[Record]:
        return [each for each in Records(self._store).of(level) if each.kind is Kind.SOLUTION]


def level_bests(store: Store, levels: Sequence[Level], *, replay: bool = False) -> list[LevelBests]:
    """With `replay`, a solution that has been damaged in the store does not count."""
    if not store.read("SELECT 1 FROM records LIMIT 1"):
        return [LevelBests()] * len(levels)
    book, keys = RecordBook(store), [(board_key(level), twin_key(level)) for level in levels]
    book.read(keys)
    for level in levels if replay else ():
        book.pass_over_damage(level)
    return [book.of(*key, partial(levels.__getitem__, index)) for index, key in enumerate(keys)]


def collection_bests(store: Store, collection: Collection) -> list[LevelBests]:
    """The store also learns those of its boards of which it had only the hash."""
    KnownLevels(store).place(collection.levels)
    return level_bests(store, collection.levels)


def replayed(level: Level, record: Record) -> str | None:
    """The moves with their pushes in upper case, or None if the record is damaged."""
    solution = _solution(level, record.snapshot.moves)
    sound = solution is not None and (len(solution), count_pushes(solution)) == (record.moves, record.pushes)
    return solution if sound else None


@lru_cache(maxsize=8)  # the open level's bests are asked for often
def _solution(level: Level, moves: str) -> str | None:
    try:
        return require_solution(level, moves).solution
    except PuzzleError:
        return None


def _packed(record: Record, moves: int) -> _Scores:
    pushes, none = record.pushes, (_NONE, _NONE)
    own = moves << _SHIFT | pushes, pushes << _SHIFT | moves
    return (
        *(own + none if record.finder is Finder.PLAYER else none + own),
        moves if Metric.MOVES in record.proven else _NONE,
        pushes if Metric.PUSHES in record.proven else _NONE,
    )


def _least(scores: Iterable[_Scores]) -> _Scores:
    return tuple(map(min, zip(_UNSOLVED, *scores, strict=True)))


def _unpacked(scores: _Scores) -> LevelBests:
    """A proof is of a count, so it holds for every solution that ties, unless one is shorter."""
    my_moves, my_pushes, its_moves, its_pushes, *proofs = scores
    fewest_moves, fewest_pushes = min(my_moves, its_moves) >> _SHIFT, min(my_pushes, its_pushes) >> _SHIFT

    def bests(by_moves: int, by_pushes: int) -> Bests | None:
        if by_moves == _NONE:
            return None
        moves, with_pushes = divmod(by_moves, 1 << _SHIFT)
        pushes, with_moves = divmod(by_pushes, 1 << _SHIFT)
        return Bests(
            Best(moves, with_pushes, moves == fewest_moves == proofs[0]),
            Best(with_moves, pushes, pushes == fewest_pushes == proofs[1]),
        )

    return LevelBests(bests(my_moves, my_pushes), bests(its_moves, its_pushes))
