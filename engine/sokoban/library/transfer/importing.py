"""Takes the solutions and snapshots of collections into the store: the player's, unless they are marked."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.errors import FileError, PuzzleError
from engine.sokoban.formats.allowance import IMPORT_SCALE
from engine.sokoban.formats.archives import MAX_FILE_BYTES
from engine.sokoban.formats.sources import fits_limits, read_source
from engine.sokoban.level import Collection, Level, Snapshot, board_key
from engine.sokoban.library.records.known_levels import (
    KnownLevel,
    KnownLevels,
    describe_level,
    heading_key,
    import_level,
    move_heading,
    set_heading,
)
from engine.sokoban.library.records.own_levels import OwnLevels
from engine.sokoban.library.records.progress import remember_collection
from engine.sokoban.library.records.solutions import check, file_proofs
from engine.sokoban.library.records.table import (
    Kind,
    Record,
    add_record,
    mark_proven,
    mend_record,
    read_marks,
)
from engine.sokoban.library.transfer.descriptions import Described, described, is_same_heading, mended
from engine.sokoban.library.transfer.held_records import HeldRecords
from engine.sokoban.library.transfer.own_collections import split_contents
from engine.sokoban.rules import count_pushes
from engine.storage.files import read_file
from engine.store import Statement, Store


@dataclass
class Imported:
    levels: int = 0  # that got something new
    solutions: int = 0
    snapshots: int = 0
    known: int = 0  # solutions and snapshots that the store had already
    mended: int = 0  # solutions, snapshots, levels and headings whose text was in another encoding
    own_levels: int = 0  # that a backup put into the own collections
    invalid: list[str] = field(default_factory=list)  # kept and marked: where each is, and its problem
    problems: list[str] = field(default_factory=list)  # what could not be read, and was left out
    notices: list[str] = field(default_factory=list)  # what a reader guessed


def import_sources(store: Store, sources: Iterable[str], *, encoding: str | None = None) -> Imported:
    """One bad file does not stop the rest. Those that hold moves, and can be opened, join the library."""
    collections, problems, notices = dict[str, Collection](), [], []
    for source in sources:
        try:
            read = read_source(source, encoding=encoding, scale=IMPORT_SCALE)
        except PuzzleError as error:
            problems.append(str(error))
            continue
        collections |= read.collections
        problems += read.problems
        notices += [f"{source}: {notice}" for notice in read.notices]
    notices += [f"{source}: {text}" for source, each in collections.items() for text in each.notices]
    files = [
        remember_collection(Path(source), collection.title)
        for source, collection in collections.items()
        if any(level.snapshots for level in collection.levels) and _can_be_opened(Path(source), collection)
    ]
    imported = import_collections(store, list(collections.values()), encoding=encoding, also=files)
    return replace(imported, problems=problems + imported.problems, notices=notices)


def import_collections(
    store: Store,
    collections: Sequence[Collection],
    *,
    encoding: str | None = None,
    also: Sequence[Statement] = (),
) -> Imported:
    """In one transaction, with `also`. Raises if the store cannot save.

    If their `encoding` was named, they mend the text that an earlier import read in another.
    """
    store.retry()
    _require_saving(store)
    split = [split_contents(collection) for collection in collections]
    collections = [plain for plain, _, _ in split]
    batch = _Batch(store, collections, encoding)
    restoring, batch.imported.own_levels = OwnLevels(store).restoring([own for _, own, _ in split])
    batch.imported.problems += (problem for _, _, problems in split for problem in problems)
    for collection in collections:
        batch.add(collection)
    store.write(*batch.statements(), *restoring, *also)
    _require_saving(store)
    KnownLevels(store).place(level for collection in collections for level in collection.levels)
    return batch.imported


def count_new(store: Store, collection: Collection) -> tuple[int, int]:
    """The solutions and the snapshots that an import would add. Nothing is checked."""
    held = HeldRecords(store, collection.levels)
    solves = [level.is_solution(new) for level in collection.levels for new, _ in held.take_new(level)]
    return solves.count(True), solves.count(False)


class _Batch:
    """Gathers the statements of one import. What has many copies is written once, at the end."""

    def __init__(self, store: Store, collections: Sequence[Collection], encoding: str | None) -> None:
        self.imported = Imported()
        self._encoding = encoding
        self._held = HeldRecords(store, (level for each in collections for level in each.levels), encoding)
        self._levels, self._headings = KnownLevels(store).all(), KnownLevels(store).headings()
        self._statements: list[Statement] = []
        self._level_copies = defaultdict[str, list[Level]](list)
        self._heading_copies = defaultdict[str, list[Collection]](list)
        self._proofs = {  # the store's hold for a new solution that ties
            (board, metric, record.score(metric)[0])
            for board, records in self._held.records.items()
            for record in records
            for metric in record.proven
        }

    def add(self, collection: Collection) -> None:
        heading, levels_before = self._heading_of(collection), self.imported.levels
        for number, level in enumerate(collection.levels, 1):
            if level.snapshots:
                self._add_level(level, heading, f"{collection.title}, level {number}")
        if heading in self._headings or self.imported.levels > levels_before:
            self._headings.setdefault(heading, replace(collection, levels=()))
            self._heading_copies[heading].append(collection)

    def statements(self) -> list[Statement]:
        statements = [*self._statements, *(mark_proven(*proof) for proof in self._proofs)]
        for record in self._held.misread.values() if self._encoding else ():
            statements += mend_record(record)
            self.imported.mended += 1
        for board, copies in self._level_copies.items():
            old = self._levels[board].level
            if (new := self._described(old, copies)) != old or new.notes != old.notes:
                statements.append(describe_level(new))
        for key, collections in self._heading_copies.items():
            heading = self._described(self._headings[key], collections)
            if (new_key := heading_key(heading)) != key:
                statements += move_heading(key, new_key)
                heading = described(self._headings.get(new_key, heading), [heading])
            self._headings[new_key] = heading
            statements.append(set_heading(heading))
        return statements

    def _described(self, held: Described, copies: Sequence[Described]) -> Described:
        if self._encoding and (right := mended(held, copies, self._encoding)) is not held:
            self.imported.mended += 1
            held = right
        return described(held, copies)

    def _heading_of(self, collection: Collection) -> str:
        """Its key; that of an earlier import, if that read its title or author in another encoding."""
        if not (collection.title + collection.author).isascii():
            known = (self._levels.get(board_key(level)) for level in collection.levels if level.snapshots)
            for key in dict.fromkeys(each.heading for each in known if each and each.heading):
                if key in self._headings and is_same_heading(self._headings[key], collection, self._encoding):
                    return key
        return heading_key(collection)

    def _add_level(self, level: Level, heading: str, place: str) -> None:
        if level.faults:
            self.imported.problems.append(f"{place} is left out, with its moves: {level.faults[0]}")
            return
        board, new = board_key(level), list(self._held.take_new(level))
        self.imported.known += len(level.snapshots) - len(new)
        self.imported.levels += bool(new)
        for snapshot, key in new:
            self._statements.append(add_record(board, self._record(level, snapshot, key, place)))
        self._proofs.update((board, *proof) for proof in file_proofs(level).items())
        known = self._levels.get(board)
        if known and known.heading:
            self._level_copies[board].append(level)
        elif new:
            self._levels[board] = KnownLevel(level, heading)
            self._statements.append(import_level(level, heading))

    def _record(self, level: Level, snapshot: Snapshot, key: str, place: str) -> Record:
        checked = check(level, snapshot)
        if checked.problem:
            name = snapshot.title or "untitled moves"
            self.imported.invalid.append(f"{place}, {name}: {checked.problem}")
        self.imported.solutions += checked.kind is Kind.SOLUTION
        self.imported.snapshots += checked.kind is Kind.SNAPSHOT
        plain, finder, hinted = read_marks(snapshot)
        moves, pushes = len(checked.moves), count_pushes(checked.moves)
        return Record(plain, finder, checked.kind, moves=moves, pushes=pushes, hinted=hinted, imported=key)


def _can_be_opened(path: Path, collection: Collection) -> bool:
    """Whether it is a file within the usual limits."""
    try:
        return path.is_file() and fits_limits(read_file(path, MAX_FILE_BYTES), collection)
    except PuzzleError:
        return False


def _require_saving(store: Store) -> None:
    if store.problem or not store.saved:
        raise FileError(f"the import is not saved: {store.problem or 'the store cannot be written'}")
