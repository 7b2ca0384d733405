"""The stored solutions that shortening and optimal searches start from: of one level, or of all."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from importlib.resources import files

from engine.errors import PuzzleError
from engine.sokoban.formats.sources import bundled_collections, read_collection, read_source
from engine.sokoban.game import Game
from engine.sokoban.grid import Square
from engine.sokoban.level import Collection, Level, board_key
from engine.sokoban.library.index import LevelIndex
from engine.sokoban.library.indexer import fresh_sources
from engine.sokoban.library.records.known_levels import KnownLevel, KnownLevels
from engine.sokoban.library.records.own_levels import OwnLevels
from engine.sokoban.library.records.progress import Progress
from engine.sokoban.library.records.solutions import Origin, list_moves, listed_record
from engine.sokoban.library.records.table import Kind, Records
from engine.sokoban.play.twins import carry_over, twin_key
from engine.sokoban.results import Metric
from engine.sokoban.rules import walk_end
from engine.store import Store

_NO_COLLECTION = "Other levels"
_OWN = ":mine"
# The store's first format kept only a board's hash, so a board that was once bundled must stay at hand.
_RETIRED = ""
_SHARED_BESTS = 4  # more give the shortener more to combine, at a search each for every twin


@dataclass(frozen=True)
class StoredSolutions:
    """A level's own, its twins' and its file's. All replay; each tuple has the best first."""

    mine: tuple[str, ...]
    all: tuple[str, ...]  # with the solver's and the file's
    in_file: tuple[str, ...]  # only there: somebody else's, until they are imported


@dataclass(frozen=True)
class Start:
    label: str
    solutions: tuple[str, ...]  # the best first


@dataclass(frozen=True)
class SolvedLevel:
    collection: str  # its title
    number: int
    level: Level
    source: str  # or else the title again, if no source has it


def stored_solutions(store: Store, level: Level, metric: Metric) -> StoredSolutions:
    """Every solution that is known of the level. Whatever wants the best takes the first of `all`."""
    listed = [one for one in list_moves(store, level) if one.checked.kind is Kind.SOLUTION]
    kept = {one.checked.moves for one in listed if one.origin is not Origin.FILE}
    return StoredSolutions(
        _ranked((one.checked.moves for one in listed if one.mine), metric),
        _ranked((one.checked.moves for one in listed), metric),
        _ranked((one.checked.moves for one in listed if one.checked.moves not in kept), metric),
    )


def starts(store: Store, level: Level, game: Game | None, metric: Metric) -> list[Start]:
    """What the player may choose to shorten. No two have the same solutions."""
    stored = stored_solutions(store, level, metric)
    mine, labels = stored.mine, dict[tuple[str, ...], str]()
    if mine:
        labels[mine] = f"All {len(mine)} of mine"
        if game and game.won and not game.helped:
            labels[(game.moves,)] = "This game"
        bests = {min(mine, key=each.score): each for each in sorted(Metric, key=lambda m: m is not metric)}
        for best, each in bests.items():
            labels[(best,)] = "My best" if len(bests) == 1 else f"My best by {each}"
    if len(stored.all) > len(mine):
        counts = {
            "mine": len(mine),
            "the solver's": len(stored.all) - len(mine) - len(stored.in_file),
            "the file's": len(stored.in_file),
        }
        *others, last = (whose for whose, count in counts.items() if count)
        labels[stored.all] = (f"{', '.join(others)} and {last}" if others else last).capitalize()
    return [Start(label, solutions) for solutions, label in labels.items()]


def solved_levels(store: Store) -> tuple[list[SolvedLevel], int]:
    """Every level with a solution, by collection; and the number of which the store has only a hash."""
    boards = set(Records(store).solved_boards())
    place_boards(store, boards)
    known = KnownLevels(store)
    wanted = {board: each for board, each in known.all().items() if board in boards}
    found = dict(_in_collections(store, wanted))
    headings, counts = known.headings(), Counter[str]()
    for board, each in wanted.items():
        if board not in found:  # its file is gone, so its number there is not known
            heading = headings.get(each.heading or "")
            title = f"{_NO_COLLECTION}, of {heading.title}" if heading and heading.title else _NO_COLLECTION
            counts[title] += 1
            found[board] = SolvedLevel(title, counts[title], each.level, title)
    return list(found.values()), len(boards) - len(found)


def library_starts(store: Store, levels: Sequence[Level], metric: Metric) -> list[tuple[str, ...]]:
    """For each level, its own solutions and the best of its twins' among these levels; the best first.

    So every solution is started from, and the work grows with the number of twins, not with its square.
    """
    records, starts = Records(store).all(), []
    families = defaultdict[str, list[int]](list)
    for index, level in enumerate(levels):
        listed = (listed_record(level, record).checked for record in records.get(board_key(level), ()))
        starts.append([checked.moves for checked in listed if checked.kind is Kind.SOLUTION])
        families[twin_key(level)].append(index)
    for family in (family for family in families.values() if len(family) > 1):
        held = ((moves, levels[index]) for index in family for moves in starts[index])
        shared = _worth_sharing(held, levels[family[0]], metric)
        for index in family:
            starts[index] += filter(None, (carry_over(moves, twin, levels[index]) for moves, twin in shared))
    return [_ranked(solutions, metric) for solutions in starts]


def _worth_sharing(
    held: Iterable[tuple[str, Level]], first: Level, metric: Metric
) -> list[tuple[str, Level]]:
    """The best few, and the best after each first push, since twins differ in the walk to that."""
    on_first: dict[str, tuple[str, Level]] = {}
    for moves, twin in sorted(held, key=lambda each: metric.score(each[0])):
        if carried := carry_over(moves, twin, first):
            on_first.setdefault(carried, (moves, twin))
    openings: dict[tuple[Square, str], str] = {}
    for moves in sorted(on_first, key=lambda each: metric.score(each.lstrip("lurd"))):
        pushing = moves.lstrip("lurd")
        openings.setdefault((walk_end((0, 0), moves.removesuffix(pushing)), pushing[:1]), moves)
    return [on_first[moves] for moves in dict.fromkeys([*list(on_first)[:_SHARED_BESTS], *openings.values()])]


def _in_collections(store: Store, wanted: Mapping[str, KnownLevel]) -> Iterator[tuple[str, SolvedLevel]]:
    """Each board's first place. The index saves reading the files that it knows."""
    boards, index = set(wanted), LevelIndex()
    with closing(index.file):
        for root in _roots(store):
            if not boards:
                return
            fresh = None if root in (_OWN, _RETIRED) else fresh_sources(index, root)
            for source in fresh or ():
                for board, number, title, heading in index.places(source):
                    if board in boards:
                        boards.remove(board)
                        level = replace(wanted[board].level, title=title)
                        yield board, SolvedLevel(heading, number, level, source)
            for source, collection in () if fresh else _collections_in(store, root).items():
                for number, level in enumerate(collection.levels, 1):
                    if (board := board_key(level)) in boards and not level.faults:
                        boards.remove(board)
                        yield board, SolvedLevel(collection.title, number, level, source or collection.title)


def _ranked(solutions: Iterable[str], metric: Metric) -> tuple[str, ...]:
    return tuple(sorted(dict.fromkeys(solutions), key=metric.score))


def place_boards(store: Store, boards: set[str]) -> None:
    """Look for the boards of which format 1 kept only a hash."""
    known, collections = KnownLevels(store), collections_at_hand(store)
    while boards - known.boards() and (collection := next(collections, None)):
        known.place(collection.levels)


def collections_at_hand(store: Store) -> Iterator[Collection]:
    """My levels, the bundled ones and the player's files. Each is read only when it is asked for."""
    return (collection for root in _roots(store) for collection in _collections_in(store, root).values())


def _roots(store: Store) -> list[str]:
    return [_OWN, *bundled_collections(), *map(str, Progress(store).collections()), _RETIRED]


def _collections_in(store: Store, root: str) -> dict[str, Collection]:
    """By source."""
    if root == _OWN:
        return {root: OwnLevels(store).collection()}
    if root == _RETIRED:
        return {root: read_collection(files("levels").joinpath("retired.xsb").read_bytes(), encoding="utf-8")}
    with suppress(PuzzleError):
        return read_source(root).collections
    return {}
