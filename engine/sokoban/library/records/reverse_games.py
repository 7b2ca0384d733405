"""Each level's unfinished reverse game. It is a snapshot with a fixed title, so it is listed and exported."""

from engine.sokoban.level import Level, Snapshot, board_key
from engine.sokoban.library.records.known_levels import add_level
from engine.sokoban.library.records.table import (
    REVERSE_TITLE,
    Finder,
    Kind,
    Record,
    Records,
    add_record,
    drop_reverse_game,
    set_aside_reverse_game,
)
from engine.sokoban.reverse.game import ReverseGame
from engine.sokoban.reverse.notation import as_snapshot, resume
from engine.store import Statement, Store


class ReverseGames:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._records = Records(store)
        self._seen: dict[str, str] = {}  # each board's game, as last read or kept here

    def unfinished(self, level: Level) -> ReverseGame | None:
        record = self._unfinished(level)
        self._seen[board_key(level)] = record.snapshot.moves if record else ""
        return resume(level, record.snapshot)[0] if record else None

    def keep(self, game: ReverseGame) -> None:
        """In place of the level's last. A game with no pull is not worth keeping."""
        level, snapshot = game.level, as_snapshot(game, REVERSE_TITLE)
        record = Record(snapshot, Finder.PLAYER, Kind.SNAPSHOT, moves=game.moves_made, pushes=game.pulls_made)
        added = [add_level(level), add_record(board_key(level), record)] if game.has_pulls else []
        self._store.write(*self._forgetting(level), *added)
        self._seen[board_key(level)] = snapshot.moves

    def forget(self, level: Level) -> None:
        self._store.write(*self._forgetting(level))

    def set_aside(self, level: Level, successor: Snapshot) -> bool:
        """Give the unfinished game another title before it is replaced, unless it is kept already."""
        if not (record := self._unfinished(level)):
            return False
        self._seen[board_key(level)] = record.snapshot.moves
        others = [other.snapshot for other in self._records.of(level) if other.id != record.id]
        steps = resume(level, record.snapshot)[0].history
        for other in (successor, *others, *level.snapshots):
            if other.reverse and resume(level, other)[0].history[: len(steps)] == steps:
                return False
        self._store.write(set_aside_reverse_game(board_key(level)))
        return True

    def _unfinished(self, level: Level) -> Record | None:
        for record in reversed(self._records.of(level)):
            own = record.kind is Kind.SNAPSHOT and record.imported is None
            if own and record.snapshot.reverse and record.snapshot.title == REVERSE_TITLE:
                return record
        return None

    def _forgetting(self, level: Level) -> list[Statement]:
        """A stored game that was not resumed here, because of a lock or another copy, is set aside."""
        board = board_key(level)
        return [drop_reverse_game(board, self._seen.pop(board, "")), set_aside_reverse_game(board)]
