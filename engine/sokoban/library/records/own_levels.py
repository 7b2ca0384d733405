"""The player's own collections, each in the player's order. An index counts from 0, within a collection."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from engine.errors import PuzzleError
from engine.sokoban.formats.joining import merge_levels, merge_notes
from engine.sokoban.formats.sok.reader import read_text
from engine.sokoban.formats.sok.writer import write_collection
from engine.sokoban.level import Collection, Level, LevelError, board_key
from engine.sokoban.library.records.known_levels import describe_level, storable
from engine.store import Statement, Store

FIRST_OWN = 1  # the collection that is always there
UNTOUCHED = Collection((), title="My levels")  # the first one, until it is used

_ANY_LEVEL = Level(("#####", "#@$.#", "#####"), title="1")
_END = "(SELECT coalesce(max(place), 0) + 1 FROM own_levels)"
_ADD = f"""INSERT INTO own_levels (board, sok, collection, place) VALUES (?, ?, ?, {_END})
    ON CONFLICT (board) DO UPDATE SET sok = excluded.sok"""
_TRANSFER = f"UPDATE own_levels SET collection = ?, place = {_END} WHERE board = ?"
_REPLACE = "UPDATE OR REPLACE own_levels SET board = ?, sok = ? WHERE board = ?"
_HEADINGS = """SELECT id, CAST(title AS TEXT), CAST(author AS TEXT), CAST(notes AS TEXT)
    FROM own_collections ORDER BY id"""
_LEVELS = """SELECT board, CAST(sok AS TEXT),
    iif(collection IN (SELECT id FROM own_collections), collection, ?)
    FROM own_levels ORDER BY place, id"""

Place = tuple[int, int]  # a collection's id, and an index in it
_Row = tuple[Place, str, Level]  # with the board key under which it is stored


class OwnLevels:
    """Every change but `add` can be undone. A level is found by its board, which one collection holds."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._undos: list[Callable[[], Place]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    def headings(self) -> dict[int, Collection]:
        """The collections by id, oldest first, without their levels."""
        return {FIRST_OWN: UNTOUCHED} | {
            key: Collection((), title=title or "", author=author or "", notes=notes or "")
            for key, title, author, notes in self._store.read(_HEADINGS)
        }

    def stored(self) -> dict[int, Collection]:
        """With their levels."""
        rows = self._rows()
        return {
            key: replace(heading, levels=tuple(level for place, _, level in rows if place[0] == key))
            for key, heading in self.headings().items()
        }

    def collections(self) -> dict[int, Collection]:
        """As a file would give them: a level with no author has its collection's."""
        return {
            key: replace(one, levels=tuple(replace(x, author=x.author or one.author) for x in one.levels))
            for key, one in self.stored().items()
        }

    def collection(self) -> Collection:
        """All of them, end to end."""
        every = list(self.collections().values())
        levels = tuple(level for one in every for level in one.levels)
        return replace(UNTOUCHED if every[1:] else every[0], levels=levels)

    def levels(self) -> tuple[Level, ...]:
        return self.collection().levels

    def find(self, board: str) -> Level | None:
        return next((level for _, _, level in self._rows() if board_key(level) == board), None)

    def titled(self, title: str) -> int:
        headings = self.headings()
        if (key := _titled(headings, title)) is None:
            titles = ", ".join(one.title for one in headings.values())
            raise LevelError(f"you have no collection {title!r}, only {titles}")
        return key

    def place(self, level: Level) -> Place:
        return self._found([level])[0][0]

    def add(self, *levels: Level, into: int = FIRST_OWN) -> int:
        """Returns the first one's index.

        A board that is there already keeps its place, notes and moves, and gains what is new.
        """
        held, statements = {board: level for _, board, level in self._rows()}, []
        for level in levels:
            board = board_key(level)
            held[board] = _joined(held[board], level) if board in held else level
            statements.append(_add(held[board], into))
        self._store.write(*statements)
        return next((place[1] for place, board, _ in self._rows() if board == board_key(levels[0])), 0)

    def save_over(self, old: Level, new: Level) -> Place:
        """It keeps the old one's place and notes, and its moves if the board is the same."""
        if board_key(old) == board_key(new):
            return self._edit([old], lambda held: replace(held, title=new.title, author=new.author))
        return self._edit([old], lambda held: replace(new, notes=merge_notes(held.notes, new.notes)))

    def rename(self, level: Level, title: str) -> Place:
        return self._edit([level], lambda held: replace(held, title=_one_line(title)))

    def set_author(self, levels: Sequence[Level], author: str) -> Place:
        return self._edit(levels, lambda held: replace(held, author=_one_line(author)))

    def set_notes(self, level: Level, notes: str) -> Place:
        return self._edit([level], lambda held: held if notes == held.notes else replace(held, notes=notes))

    def move(self, level: Level, to: int) -> Place:
        """The index stops at either end."""
        ((before, board, _),) = self._found([level])
        self._store.write(*self._ordering([((before[0], max(to, 0)), board, level)]))
        if (after := self.place(level)) != before:
            self._undos.append(lambda: self._put_back([(before, board, level)]))
        return after

    def transfer(self, levels: Sequence[Level], to: int) -> Place:
        """To the end of another collection. Returns the place that the first of them had."""
        rows = self._found(levels)
        self._heading(to)
        self._store.write(*((_TRANSFER, (to, board)) for _, board, _ in rows))
        self._undos.append(lambda: self._put_back(rows))
        return rows[0][0]

    def delete(self, levels: Sequence[Level]) -> Place:
        """Returns the place that the first of them had. Their records stay."""
        rows = self._found(levels)
        self._store.write(*map(_delete, rows))
        self._undos.append(lambda: self._put_back(rows))
        return rows[0][0]

    def create(self, title: str) -> int:
        """Returns the new, empty collection's id."""
        heading = self._checked(None, Collection((), title=title))
        insert = "INSERT INTO own_collections (title, author, notes) VALUES (?, '', '')"
        self._store.write((insert, (heading.title,)))
        key = self.titled(heading.title)
        self._undos.append(lambda: self._dissolve(key, keep_levels=True))
        return key

    def describe(
        self, key: int, *, title: str | None = None, author: str | None = None, notes: str | None = None
    ) -> Place:
        """Change what a collection says of itself."""
        old = self._heading(key)
        new = Collection(
            (),
            title=old.title if title is None else title,
            author=old.author if author is None else author,
            notes=old.notes if notes is None else notes,
        )

        def write(heading: Collection) -> Place:
            self._store.write(_set_heading(key, self._checked(key, heading)))
            return key, 0

        place = write(new)
        self._undos.append(lambda: write(old))
        return place

    def delete_collection(self, key: int, *, keep_levels: bool = True) -> Place:
        """The levels that are kept go to the end of the first collection."""
        heading, rows = self._heading(key), [row for row in self._rows() if row[0][0] == key]
        if key == FIRST_OWN:
            raise LevelError(f"{heading.title} takes new levels, so it cannot be deleted")

        def restore() -> Place:
            headings = self.headings()  # another copy of the app may have taken the id, or the title
            home = _titled(headings, heading.title) or (max(headings) + 1 if key in headings else key)
            if home not in headings:
                self._store.write(_set_heading(home, heading))
            self._put_back([((home, index), board, level) for (_, index), board, level in rows])
            return home, 0

        place = self._dissolve(key, keep_levels=keep_levels)
        self._undos.append(restore)
        return place

    def undo(self) -> Place:
        """Returns the place of what it put right."""
        return self._undos.pop()()

    def restoring(self, backups: Iterable[Sequence[Collection]]) -> tuple[list[Statement], int]:
        """What adds the collections of backups to those with their titles, and how many levels are new.

        A board that is here already stays as and where it is.
        """
        stored, statements = self.stored(), []
        headings = {key: replace(one, levels=()) for key, one in stored.items()}
        boards = {board_key(level) for one in stored.values() for level in one.levels}
        before, unused = len(boards), stored[FIRST_OWN] == UNTOUCHED
        for backup in backups:
            for at, one in enumerate(backup):
                key = _titled(headings, one.title) or (FIRST_OWN if unused and not at else max(headings) + 1)
                unused &= key != FIRST_OWN
                held = headings.get(key, one)
                notes = merge_notes(held.notes, one.notes) if held.notes else one.notes
                headings[key] = Collection((), title=one.title, author=held.author or one.author, notes=notes)
                statements.append(_set_heading(key, headings[key]))
                statements += (_add(level, key) for level in one.levels if board_key(level) not in boards)
                boards.update(map(board_key, one.levels))
        return statements, len(boards) - before

    def _heading(self, key: int) -> Collection:
        if not (heading := self.headings().get(key)):
            raise LevelError("the collection has been deleted")
        return heading

    def _checked(self, key: int | None, heading: Collection) -> Collection:
        """As it will read back from a file."""
        heading = replace(heading, title=_one_line(heading.title), author=_one_line(heading.author))
        # In a file with no level, a board in the notes would be read as one.
        text = write_collection(replace(heading, levels=(_ANY_LEVEL,)))
        heading = replace(read_text(storable(text)), levels=())
        if not heading.title:
            raise LevelError("a collection needs a title")
        if _titled(self.headings(), heading.title) not in (None, key):
            raise LevelError(f"you have a collection {heading.title!r} already")
        return heading

    def _dissolve(self, key: int, *, keep_levels: bool) -> Place:
        rows = [row for row in self._rows() if row[0][0] == key]
        self._store.write(
            *((_TRANSFER, (FIRST_OWN, row[1])) if keep_levels else _delete(row) for row in rows),
            ("UPDATE own_levels SET collection = ? WHERE collection = ?", (FIRST_OWN, key)),  # unreadable
            ("DELETE FROM own_collections WHERE id = ?", (key,)),
        )
        return FIRST_OWN, 0

    def _put_back(self, rows: Sequence[_Row]) -> Place:
        held = {board for _, board, _ in self._rows()}
        missing = (_add(level, place[0]) for place, board, level in rows if board not in held)
        self._store.write(*missing, *self._ordering(rows))
        return rows[0][0] if rows else (FIRST_OWN, 0)

    def _ordering(self, rows: Sequence[_Row]) -> list[Statement]:
        """Put these boards, which are in order, at these places."""
        moved = {board for _, board, _ in rows}
        boards = {place[0]: list[str]() for place, _, _ in rows}
        for (key, _), board, _ in self._rows():
            if key in boards and board not in moved:
                boards[key].append(board)
        for (key, index), board, _ in rows:
            boards[key].insert(index, board)
        return [
            ("UPDATE own_levels SET collection = ?, place = ? WHERE board = ?", (key, *pair))
            for key, ordered in boards.items()
            for pair in enumerate(ordered, 1)
        ]

    def _edit(self, levels: Sequence[Level], change: Callable[[Level], Level]) -> Place:
        changes = [(held, change(held)) for _, _, held in self._found(levels)]
        place = self._replace(changes)
        self._undos.append(lambda: self._replace([(new, old) for old, new in changes]))
        return place

    def _replace(self, changes: Sequence[tuple[Level, Level]]) -> Place:
        """An old board's records stay with it."""
        rows, statements = self._found([old for old, _ in changes]), list[Statement]()
        places = {board: place for place, board, _ in self._rows()}
        keys = {board_key(level): board for _, board, level in rows}
        for before, after in changes:
            old, new = keys[board_key(before)], board_key(after)
            if new != old and new in places:
                title, number = self._heading(places[new][0]).title, places[new][1] + 1
                raise LevelError(f"{title} has this board already, as level {number}")
            statements += (_REPLACE, (new, _sok(after), old)), describe_level(after)
        self._store.write(*statements)
        return rows[0][0]

    def _found(self, levels: Sequence[Level]) -> list[_Row]:
        """In their stored order."""
        rows = {board_key(row[2]): row for row in self._rows()}
        for level in levels:
            if board_key(level) not in rows:
                raise LevelError(f"{level.title or 'the level'} is no longer in My levels")
        return sorted((rows[board] for board in set(map(board_key, levels))), key=lambda row: row[0])

    def _rows(self) -> list[_Row]:
        rows, sizes = [], dict[int, int]()
        for board, sok, key in self._store.read(_LEVELS, FIRST_OWN):
            with suppress(PuzzleError):
                rows.append(((key, sizes.get(key, 0)), board, read_text(sok or "").level(1)))
                sizes[key] = sizes.get(key, 0) + 1
        return rows


def _titled(headings: Mapping[int, Collection], title: str) -> int | None:
    wanted = _one_line(title).casefold()
    return next((key for key, one in headings.items() if one.title.casefold() == wanted), None)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _set_heading(key: int, heading: Collection) -> Statement:
    words = map(storable, (heading.title, heading.author, str(heading.notes)))
    return "INSERT OR REPLACE INTO own_collections VALUES (?, ?, ?, ?)", (key, *words)


def _joined(kept: Level, new: Level) -> Level:
    return replace(merge_levels(kept, new), title=new.title or kept.title, author=new.author or kept.author)


def _add(level: Level, into: int) -> Statement:
    return _ADD, (board_key(level), _sok(level), into)


def _delete(row: _Row) -> Statement:
    return "DELETE FROM own_levels WHERE board = ?", (row[1],)


def _sok(level: Level) -> str:
    return storable(write_collection(Collection((level,))))
