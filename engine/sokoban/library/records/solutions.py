"""A level's solutions and snapshots, each replayed and named for where it comes from."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto

from engine.errors import PuzzleError
from engine.sokoban.formats.provenance import PROVEN, proven_counts, without_proofs
from engine.sokoban.game import Game
from engine.sokoban.level import Level, Snapshot, board_key
from engine.sokoban.library.records.known_levels import KnownLevels
from engine.sokoban.library.records.table import Finder, Kind, Record, Records, as_snapshot, read_marks
from engine.sokoban.play.counts import Counts, count_moves
from engine.sokoban.play.twins import carry_over
from engine.sokoban.results import Metric, SolveResult, Status
from engine.sokoban.rules import verify
from engine.store import Store


class Origin(Enum):
    STORE = auto()
    TWIN = auto()
    FILE = auto()


@dataclass(frozen=True)
class Checked:
    kind: Kind
    moves: str  # as far as they are legal, with the pushes in upper case
    problem: str | None = None


@dataclass(frozen=True)
class ListedMoves:
    """A solution or a snapshot in a level's list."""

    label: str
    snapshot: Snapshot
    checked: Checked
    origin: Origin
    _: KW_ONLY
    record: Record | None = None  # a twin's own, if it was carried over
    twin: Level | None = None
    proven: tuple[Metric, ...] = ()  # by which it is optimal

    @property
    def mine(self) -> bool:
        return bool(self.record and self.record.finder is Finder.PLAYER)

    @property
    def hinted(self) -> bool:
        return self.record.hinted if self.record else read_marks(self.snapshot)[2]

    @property
    def counts(self) -> Counts:
        """A snapshot's are up to its current move."""
        end = self.snapshot.current if self.checked.kind is Kind.SNAPSHOT else None
        return count_moves(self.checked.moves[:end])

    @property
    def result(self) -> SolveResult:
        """Of a solution."""
        optimal = next(iter(self.proven), None)
        return SolveResult(status=Status.SOLVED, solution=self.checked.moves, optimal=optimal)

    def game(self, level: Level) -> Game:
        """A snapshot at its current move, or a solution at its start. The rest can be redone."""
        game, solves = Game(level), self.checked.kind is Kind.SOLUTION
        # Like pasted moves, a game saved in a file is taken to be the player's, unless it says otherwise.
        finder = self.record.finder if self.record else read_marks(self.snapshot)[1]
        game.play(self.checked.moves, by_solver=finder is Finder.SOLVER or (solves and not self.record))
        current = 0 if solves else self.snapshot.current
        if current is not None:
            game.seek(current)
        game.hinted = self.hinted
        return game


def check(level: Level, snapshot: Snapshot) -> Checked:
    """A reverse snapshot is taken as it is."""
    if snapshot.reverse:
        return Checked(Kind.SNAPSHOT, snapshot.moves)
    try:
        replay = verify(level, snapshot.moves)
    except PuzzleError as error:
        return Checked(Kind.INVALID, "", str(error))
    unfinished = snapshot.current is not None and snapshot.current < len(snapshot.moves)
    if replay.valid and not unfinished:
        return Checked(Kind.SOLUTION, replay.solution)
    if replay.moves == len(snapshot.moves) and not level.is_solution(snapshot):
        return Checked(Kind.SNAPSHOT, replay.solution)
    return Checked(Kind.SOLUTION if replay.valid else Kind.INVALID, replay.solution, replay.problem)


def file_proofs(level: Level) -> dict[Metric, int]:
    """The fewest pushes and moves, as far as the notes of the level's solutions prove them."""
    if not any(PROVEN in snapshot.notes for snapshot in level.snapshots):
        return {}
    replayed = ((check(level, snapshot), snapshot.notes) for snapshot in level.snapshots)
    solutions = [(checked.moves, notes) for checked, notes in replayed if checked.kind is Kind.SOLUTION]
    return proven_counts(board_key(level), solutions)


def list_moves(store: Store, level: Level) -> list[ListedMoves]:
    """Solutions first: the player's, the solver's and the file's, each from the fewest pushes."""
    records = Records(store).of(level)
    listed = [listed_record(level, record) for record in records]
    known = {one.checked.moves for one in listed if one.mine}
    for one in _carried_over(store, level):
        if one.checked.moves not in known:
            known.add(one.checked.moves)
            listed.append(one)
    return sorted([*listed, *_in_file(level, records)], key=_rank)


def listed_record(level: Level, record: Record) -> ListedMoves:
    checked = check(level, record.snapshot)
    if record.kind is Kind.SNAPSHOT and checked.moves.lower() == record.snapshot.moves.lower():
        checked = Checked(Kind.SNAPSHOT, checked.moves)  # whatever it has been named
    elif record.kind is not Kind.SNAPSHOT and checked.kind is Kind.SNAPSHOT:
        problem = verify(level, checked.moves).problem if not record.snapshot.reverse else None
        checked = Checked(Kind.INVALID if problem else Kind.SOLUTION, checked.moves, problem)
    snapshot = without_proofs(record.snapshot)
    proven = tuple(each for each in Metric if each in record.proven)
    return ListedMoves(_label(record), snapshot, checked, Origin.STORE, record=record, proven=proven)


def _carried_over(store: Store, level: Level) -> Iterator[ListedMoves]:
    for twin in KnownLevels(store).twins_of(level):
        for record in Records(store).of(twin):
            if record.kind is Kind.SOLUTION and (moves := carry_over(record.snapshot.moves, twin, level)):
                snapshot = replace(without_proofs(record.snapshot), moves=moves, current=None)
                checked = Checked(Kind.SOLUTION, moves)
                # A twin's player may start elsewhere, so a proof of the fewest moves does not carry over.
                proven = tuple(record.proven & {Metric.PUSHES})
                yield ListedMoves(
                    _label(record), snapshot, checked, Origin.TWIN, record=record, twin=twin, proven=proven
                )


def _in_file(level: Level, records: list[Record]) -> Iterator[ListedMoves]:
    """But for those that have been imported."""
    imported = {record.snapshot.moves for record in records if record.imported}
    exported = {without_proofs(as_snapshot(record)) for record in records}
    proofs = file_proofs(level)
    for snapshot in map(without_proofs, level.snapshots):
        if snapshot.moves not in imported and snapshot not in exported:
            label = snapshot.title or ("Solution" if level.is_solution(snapshot) else "Snapshot")
            checked = check(level, snapshot)
            ties = (metric for metric, count in proofs.items() if metric.score(checked.moves)[0] == count)
            proven = tuple(ties) if checked.kind is Kind.SOLUTION else ()
            yield ListedMoves(label, snapshot, checked, Origin.FILE, proven=proven)


def _label(record: Record) -> str:
    if record.snapshot.title:
        return record.snapshot.title
    if record.kind is Kind.SNAPSHOT:
        return "Snapshot"
    return "My solution" if record.finder is Finder.PLAYER else "The solver's solution"


def _rank(one: ListedMoves) -> tuple[int, ...]:
    kind = [Kind.SOLUTION, Kind.INVALID, Kind.SNAPSHOT].index(one.checked.kind)
    score = (one.counts.pushes, one.counts.moves) if one.checked.kind is Kind.SOLUTION else ()
    return kind, not one.mine, one.origin is Origin.FILE, *score
