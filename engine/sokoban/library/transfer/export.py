"""Writes out what the store has: for one collection, or for every level with something of the player's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from engine.errors import FileError
from engine.sokoban.formats.allowance import IMPORT_SCALE
from engine.sokoban.formats.conversion import write_as, write_levels
from engine.sokoban.formats.joining import merge_notes
from engine.sokoban.formats.provenance import without_proofs
from engine.sokoban.formats.sok.writer import write_collection
from engine.sokoban.formats.sources import fits_limits
from engine.sokoban.level import Collection, Level, Snapshot, board_key
from engine.sokoban.library.records.known_levels import KnownLevels
from engine.sokoban.library.records.own_levels import OwnLevels
from engine.sokoban.library.records.starts import place_boards
from engine.sokoban.library.records.table import Finder, Kind, Record, Records, as_snapshot, saved_games
from engine.sokoban.library.transfer.own_collections import with_contents
from engine.store import Store

_TITLE = "My Sokoban library"
# A file with no level is no SOK file. An import passes over this one, which has no moves and is not listed.
_PLACEHOLDER = Level(("#####", "#@$.#", "#####"), title="Placeholder: the collections are empty")


@dataclass(frozen=True)
class Exported:
    levels: int  # with none, no file was written
    solutions: int
    snapshots: int
    unplaced: int  # levels left out, because the store has only a hash of their boards
    oversized: bool  # whether the file is past what an import reads


def export_library(store: Store, path: Path, *, overwrite: bool = False) -> Exported:
    """As SOK: the own collections, and each level with a record or a game of the player's."""
    if path.suffix.lower() in (".slc", ".xsb"):
        raise FileError(f"{path}: only SOK holds solutions and snapshots, so name a .sok file")
    store.require_readable()
    library, unplaced = _library(store)
    text = write_collection(library)
    if library.levels:
        write_levels(path, text, overwrite=overwrite)
    solutions = sum(len(level.solutions) for level in library.levels)
    snapshots = sum(len(level.snapshots) for level in library.levels) - solutions
    oversized = not fits_limits(text.encode(errors="replace"), library, IMPORT_SCALE)
    return Exported(len(library.levels), solutions, snapshots, unplaced, oversized)


def export_collection(
    collection: Collection, store: Store, path: Path, *, source: str, overwrite: bool = False
) -> tuple[str, ...]:
    """With the store's records for its levels. Returns what the format could not keep."""
    store.require_readable()
    records = Records(store).of_boards([board_key(level) for level in collection.levels])
    levels = tuple(_with_records(level, records.get(board_key(level), ())) for level in collection.levels)
    return convert_collection(replace(collection, levels=levels), path, source=source, overwrite=overwrite)


def convert_collection(
    collection: Collection, path: Path, *, source: str, overwrite: bool = False
) -> tuple[str, ...]:
    """As SLC or XSB if the path says so, and else as SOK. `source` is where the collection was read from."""
    text, dropped = write_as(collection, path.suffix if path.suffix.lower() in (".slc", ".xsb") else ".sok")
    if dropped and str(path.resolve()) == source:
        raise FileError(f"writing over {path} would lose {', '.join(dropped)}; choose another name")
    write_levels(path, text, overwrite=overwrite)
    return dropped


def _library(store: Store) -> tuple[Collection, int]:
    """And the number of levels that cannot be placed."""
    records, games = Records(store).all(), saved_games(store)
    collections = list(OwnLevels(store).stored().values())
    own = {board_key(level): level for collection in collections for level in collection.levels}
    wanted = {board for board, kept in records.items() if any(map(_is_players, kept))} | games.keys()
    place_boards(store, wanted)
    known = KnownLevels(store).all()
    groups: dict[str | None, dict[str, Level]] = defaultdict(dict)
    for board, each in known.items():
        if board in wanted and (each.heading or board not in own):
            groups[each.heading][board] = each.level
    for board, level in own.items():
        if board in wanted and board in known and (heading := known[board].heading):
            groups[heading][board] = replace(known[board].level, snapshots=level.snapshots)
        else:
            groups[None][board] = level
    headings, parts = KnownLevels(store).headings(), []
    for key, group in groups.items():
        levels = (_with_records(level, records.get(b, ()), games.get(b)) for b, level in group.items())
        parts.append(replace(headings.get(key or "", Collection(())), levels=tuple(levels)))
    backup = with_contents(_joined(parts), collections)
    if backup.notes and not backup.levels:
        backup = replace(backup, levels=(_PLACEHOLDER,))
    return backup, len(wanted - known.keys() - own.keys())


def _is_players(record: Record) -> bool:
    """Also what the solver had a part in, once the player has saved, named or imported it."""
    chosen = record.kind is not Kind.SOLUTION or record.snapshot.title or record.imported
    return record.finder is Finder.PLAYER or bool(chosen)


def _with_records(level: Level, records: Sequence[Record], game: Snapshot | None = None) -> Level:
    held = {without_proofs(snapshot): at for at, snapshot in enumerate(level.snapshots)}
    snapshots = list(level.snapshots)
    for snapshot in map(as_snapshot, records):
        if (at := held.get(without_proofs(snapshot))) is None:
            snapshots.append(snapshot)
        else:  # it may have been proven since
            snapshots[at] = replace(snapshots[at], notes=merge_notes(snapshots[at].notes, snapshot.notes))
    if game and game not in snapshots:
        snapshots.append(game)
    return replace(level, snapshots=tuple(snapshots))


def _joined(parts: Sequence[Collection]) -> Collection:
    """A file has one heading. That of a lone collection stays as it was; several go into the notes."""
    if len(parts) == 1:
        return replace(parts[0], title=parts[0].title or _TITLE)
    levels, paragraphs = list[Level](), []
    for part in parts:
        first, last = len(levels) + 1, len(levels) + len(part.levels)
        levels += part.levels
        if part.title:
            span = f"Level {first} is" if first == last else f"Levels {first}-{last} are"
            credit = f", by {part.author}" if part.author else ""
            paragraphs.append(f"{span} from {part.title}{credit}.\n{part.notes}".rstrip("\n"))
    return Collection(tuple(levels), title=_TITLE, notes="\n\n".join(paragraphs))
