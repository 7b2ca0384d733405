"""Takes the solutions and snapshots of collections into the store, as the player's own."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.errors import FileError, PuzzleError
from engine.files import read_file
from engine.sokoban import Collection, Level, Snapshot
from engine.sokoban.formats.allowance import IMPORT_SCALE
from engine.sokoban.formats.archives import MAX_FILE_BYTES
from engine.sokoban.formats.sources import fits_limits, read_source
from engine.sokoban.library.known_levels import (
    KnownLevel,
    KnownLevels,
    board_key,
    content_key,
    describe_level,
    heading_key,
    import_level,
    set_heading,
)
from engine.sokoban.library.record_text import as_snapshot, read_marks, saved_games
from engine.sokoban.library.records import Kind, Record, Records, add_record
from engine.sokoban.library.solutions import check
from engine.sokoban.progress import remember_collection
from engine.sokoban.rules import count_pushes
from engine.store import Statement, Store


@dataclass
class Imported:
    levels: int = 0  # that got something new
    solutions: int = 0
    snapshots: int = 0
    known: int = 0  # solutions and snapshots that the store had already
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
    imported = import_collections(store, list(collections.values()), also=files)
    return replace(imported, problems=problems + imported.problems, notices=notices)


def import_collections(
    store: Store, collections: Sequence[Collection], *, also: Sequence[Statement] = ()
) -> Imported:
    """In one transaction, with `also`. Raises if the store cannot save."""
    store.retry()
    _require_saving(store)
    batch = _Batch(store, collections)
    for collection in collections:
        batch.add(collection)
    store.write(*batch.statements, *also)
    _require_saving(store)
    KnownLevels(store).place(level for collection in collections for level in collection.levels)
    return batch.imported


def count_new(store: Store, collection: Collection) -> tuple[int, int]:
    """The solutions and the snapshots that an import would add. Nothing is checked."""
    held = _Held(store, collection.levels)
    solves = [level.is_solution(new) for level in collection.levels for new, _ in held.take_new(level)]
    return solves.count(True), solves.count(False)


class _Held:
    """Tells which of a level's snapshots the store has already."""

    def __init__(self, store: Store, levels: Iterable[Level]) -> None:
        self._records = Records(store).of_boards([board_key(level) for level in levels if level.snapshots])
        self._games = saved_games(store)
        self._keys = {record.imported for records in self._records.values() for record in records}

    def take_new(self, level: Level) -> Iterator[tuple[Snapshot, str]]:
        """Each with its hash. From then on they count as held."""
        if level.faults or not level.snapshots:
            return
        board, seen = board_key(level), Counter[Snapshot]()
        # What an export wrote has no hash in the store, and is known by its text.
        written = Counter([*map(as_snapshot, self._records.get(board, ())), self._games.get(board)])
        for snapshot in level.snapshots:
            seen[snapshot] += 1
            parts = snapshot.moves, snapshot.title, snapshot.notes, snapshot.current
            key = content_key(board, *parts, seen[snapshot])
            if key not in self._keys and seen[snapshot] > written[snapshot]:
                self._keys.add(key)
                yield snapshot, key


class _Batch:
    """Gathers the statements of one import."""

    def __init__(self, store: Store, collections: Sequence[Collection]) -> None:
        self.statements: list[Statement] = []
        self.imported = Imported()
        self._held = _Held(store, (level for collection in collections for level in collection.levels))
        self._levels = KnownLevels(store).all()
        self._headings = KnownLevels(store).headings()

    def add(self, collection: Collection) -> None:
        heading, levels_before = heading_key(collection), self.imported.levels
        for number, level in enumerate(collection.levels, 1):
            if level.snapshots:
                self._add_level(level, heading, f"{collection.title}, level {number}")
        old = self._headings.get(heading)
        if old or self.imported.levels > levels_before:
            notes = _merged(old.notes if old else "", collection.notes)
            self._headings[heading] = replace(collection, levels=(), notes=notes)
            self.statements.append(set_heading(self._headings[heading]))

    def _add_level(self, level: Level, heading: str, place: str) -> None:
        if level.faults:
            self.imported.problems.append(f"{place} is left out, with its moves: {level.faults[0]}")
            return
        board, new = board_key(level), list(self._held.take_new(level))
        self.imported.known += len(level.snapshots) - len(new)
        self.imported.levels += bool(new)
        for snapshot, key in new:
            self.statements.append(add_record(board, self._record(level, snapshot, key, place)))
        known = self._levels.get(board)
        if known and known.heading:
            described = _described_by_both(known.level, level)
            self._levels[board] = replace(known, level=described)
            self.statements += [describe_level(described)] if described is not known.level else []
        elif new:
            self._levels[board] = KnownLevel(level, heading)
            self.statements.append(import_level(level, heading))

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


def _described_by_both(old: Level, new: Level) -> Level:
    """A board has one title and author, so those of a second copy go into its notes."""
    notes = _merged(old.notes, new.notes)
    for name, first, second in (("titled", old.title, new.title), ("credited to", old.author, new.author)):
        if first and second and first != second:
            notes = _merged(notes, f"Also {name}: {second}")
    title, author = old.title or new.title, old.author or new.author
    if (title, author, notes) == (old.title, old.author, old.notes):
        return old
    return Level(old.rows, title=title, author=author, notes=notes)


def _merged(old: str, new: str) -> str:
    """Notes with every line of both."""
    if not old or old == new:
        return new
    old_lines, new_lines = old.split("\n"), new.split("\n")
    known = {"", *old_lines}
    if not (missing := [line for line in new_lines if line not in known]):
        return old
    return new if known <= {"", *new_lines} else "\n".join([old, *missing])


def _require_saving(store: Store) -> None:
    if store.problem or not store.saved:
        raise FileError(f"the import is not saved: {store.problem or 'the store cannot be written'}")
