"""Tells which snapshots of an import's files the store has already, in whatever encoding it read them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.sokoban.formats.provenance import without_proofs
from engine.sokoban.level import Level, Snapshot, board_key
from engine.sokoban.library.records.known_levels import content_key
from engine.sokoban.library.records.table import Kind, Record, Records, as_snapshot, read_marks, saved_games
from engine.sokoban.library.transfer.descriptions import reread, same_bytes
from engine.store import Store

_REPEATS = 4  # of one snapshot in one level, that are tried for a record's hash
_Likeness = tuple[object, ...]  # all of a record but its title


class HeldRecords:
    """A record is known by the hash that it got in an import, or else by its text."""

    def __init__(self, store: Store, levels: Iterable[Level], encoding: str | None = None) -> None:
        snapshots = defaultdict[str, list[Snapshot]](list)
        for level in levels:
            if level.snapshots:
                snapshots[board_key(level)] += level.snapshots
        self.records = Records(store).of_boards(list(snapshots))
        self.misread: dict[int, Record] = {}  # by id, each with the files' text and hash
        self._keys = {record.imported for records in self.records.values() for record in records}
        self._snapshots, self._encoding, self._games = snapshots, encoding, saved_games(store)
        self._titled = defaultdict[tuple[_Likeness, str], list[Record]](list)
        self._renamed = defaultdict[_Likeness, list[Record]](list)

    def take_new(self, level: Level) -> Iterator[tuple[Snapshot, str]]:
        """Each with its hash. From then on they count as held."""
        if level.faults or not level.snapshots:
            return
        board, seen, keyed = board_key(level), Counter[Snapshot](), {}
        for snapshot in map(without_proofs, level.snapshots):  # one that has gained a proof is no other
            seen[snapshot] += 1
            keyed[_key(board, snapshot, seen[snapshot])] = snapshot
        taken = set[int]()
        if self._encoding:  # a misread record may stand beside the one that has the hash
            self._index(board)

        def free(records: Iterable[Record]) -> Iterator[Record]:
            return (each for each in records if each.id not in taken and each.imported not in keyed)

        for key, snapshot in keyed.items():
            if key in self._keys:
                continue
            self._keys.add(key)
            self._index(board)
            plain, finder, hinted = read_marks(snapshot)
            like = _likeness(board, plain, finder, hinted)
            # Renaming leaves only a hash of the old title, from which no misreading can be told.
            renamed = free(self._renamed.get(like, ()))
            renamed = (each for each in renamed if not plain.title.isascii() or _came_as(each, plain.title))
            if record := next(free(self._titled.get((like, plain.title), ())), None):
                text = plain
            elif record := next(renamed, None):
                text = replace(plain, title=record.snapshot.title)
            else:
                yield snapshot, key
                continue
            taken.add(record.id)
            if record.imported and text != record.snapshot:
                self.misread[record.id] = replace(record, snapshot=text, imported=key)

    def _index(self, board: str) -> None:
        """Once: its records by their text, as the files spell it."""
        if not (snapshots := self._snapshots.pop(board, None)):
            return
        records = self.records.get(board, [])
        imported = (record.snapshot for record in records if record.imported)
        lines = same_bytes(_texts(imported), _texts(snapshots), self._encoding)
        if game := self._games.get(board):
            plain, finder, hinted = read_marks(game)
            records = [*records, Record(plain, finder, Kind.SNAPSHOT, hinted=hinted)]
        for record in records:
            plain = read_marks(as_snapshot(record))[0]
            spelled = lines if record.imported else {}
            text = replace(plain, notes=reread(plain.notes, spelled))
            like, title = _likeness(board, text, record.finder, record.hinted), reread(plain.title, spelled)
            self._titled[like, title].append(record)
            if record.imported and not _came_as(record, plain.title):
                self._renamed[like].append(record)
            else:
                text = replace(text, title=title)
            if text != plain:
                self.misread[record.id] = replace(record, snapshot=text)


def _came_as(record: Record, title: str) -> bool:
    """Whether it was imported under this title."""
    return any(
        _key(record.board, replace(form, title=title), repeat) == record.imported
        for repeat in range(1, _REPEATS + 1)
        for form in (without_proofs(as_snapshot(record)), record.snapshot)
    )


def _key(board: str, snapshot: Snapshot, repeat: int) -> str:
    return content_key(board, snapshot.moves, snapshot.title, snapshot.notes, snapshot.current, repeat)


def _likeness(board: str, plain: Snapshot, finder: str, hinted: bool) -> _Likeness:
    return board, plain.moves, plain.current, plain.notes, finder, hinted


def _texts(snapshots: Iterable[Snapshot]) -> Iterator[str]:
    return (text for snapshot in snapshots for text in (snapshot.title, snapshot.notes))
