"""The library as it is listed: the catalog's collections in order, with what the index knows of each."""

import math
import os
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import accumulate
from pathlib import Path

from engine.sokoban.library.catalog import Catalog
from engine.sokoban.library.index import IndexedLevel, LevelIndex
from engine.sokoban.library.query import Query, fold
from engine.sokoban.library.records.bests import LevelBests, Standing

_COLLECTIONS_IN_VIEW = 128  # a screen of matches may take each line from another collection


@dataclass(frozen=True, slots=True)
class ListedCollection:
    source: str
    root: str  # the folder or archive that holds it, or else its own source
    title: str
    author: str = ""
    size: int | None = None  # None until it is indexed
    solved: int = 0
    matches: int = 0  # of its levels, in the search that listed it
    notices: tuple[str, ...] = ()
    problem: str = ""

    def titled(self, query: Query) -> bool:
        """Whether its title alone has every word."""
        title = fold(self.title)
        return all(word in title for word in query.words)


class Listing:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.index = catalog.index
        self.collections: list[ListedCollection] = []
        self._revision = -1
        self._marked: Standing | None = None  # whose boards the index has

    @property
    def stale(self) -> bool:
        return self._revision != self.index.revision

    def refresh(self) -> None:
        """The recent come first, then those that are no files, then the rest, each of these two by progress.

        Files that could not be read come last.
        """
        self._revision, self._marked = self.index.revision, None
        self._catalog.records.read()
        self.index.mark_solved(self._catalog.records.solved_keys())
        listed: dict[str, ListedCollection] = {}
        for collection in self._all():
            listed.setdefault(collection.source, collection)
        recent = {source: at for at, source in enumerate(self._catalog.recent())}

        def rank(one: ListedCollection) -> tuple[float, ...]:
            filed, progress = os.path.isabs(one.root), one.solved / (one.size or 1)  # noqa: PTH117 (quicker)
            return bool(one.problem), recent.get(one.source, math.inf), filed, -progress

        self.collections = sorted(listed.values(), key=rank)

    def bests(self, level: IndexedLevel) -> LevelBests:
        return self._catalog.records.of(level.board, level.twin, partial(self.index.board, level))

    def search(self, query: Query) -> list[ListedCollection]:
        """First those whose title matches, even if not indexed, and then those that match whole."""
        if not query:
            return self.collections
        if query.standing and query.standing is not self._marked:
            self._mark(query.standing)
        counts = self.index.match_counts(query)
        found = [
            replace(one, matches=counts.get(one.source, 0))
            for one in self.collections
            if one.source in counts or (not one.size and not query.filtered and one.titled(query))
        ]
        return sorted(
            found, key=lambda one: (bool(one.problem), not one.titled(query), one.matches != one.size)
        )

    def _mark(self, standing: Standing) -> None:
        book, index, self._marked = self._catalog.records, self.index, standing
        index.mark_standing(
            {
                board
                for board, twin, source, number in index.solved_keys()
                if book.of(board, twin, partial(index.board_at, source, number)).stands(standing)
            }
        )

    def _all(self) -> Iterator[ListedCollection]:
        members, known, solved = self.index.members(), self.index.collections(), self.index.solved_counts()
        for root, root_title in self._catalog.titles().items():
            for source in members.get(root, [root]):
                title = root_title if source == root else Path(source).stem
                if one := known.get(source):
                    facts = one.author, one.size, solved.get(source, 0), one.size, one.notices, one.problem
                    yield ListedCollection(source, root, one.title or title, *facts)
                else:
                    yield ListedCollection(source, root, title)


class Matches:
    """The matching levels of some collections, end to end. Only those asked for are fetched."""

    def __init__(self, index: LevelIndex, collections: Sequence[ListedCollection], query: Query) -> None:
        self.collections = collections
        self._starts = [0, *accumulate(collection.matches for collection in collections)]
        self._levels = lru_cache(_COLLECTIONS_IN_VIEW)(lambda source: index.levels(source, query))

    def __len__(self) -> int:
        return self._starts[-1]

    def at(self, position: int) -> tuple[ListedCollection, IndexedLevel] | None:
        """None also if the level has left the index since the search."""
        if not 0 <= position < len(self):
            return None
        which = bisect_right(self._starts, position) - 1
        collection, offset = self.collections[which], position - self._starts[which]
        levels = self._levels(collection.source)
        return (collection, levels[offset]) if offset < len(levels) else None

    def position(self, source: str, number: int) -> int | None:
        """Of that level, or else of the nearest match in its collection, looking on before back."""
        for collection, start in zip(self.collections, self._starts, strict=False):
            if collection.source == source and collection.matches:
                before = sum(level.number < number for level in self._levels(source))
                return start + min(before, collection.matches - 1)
        return None


class MatchesByDifficulty(Matches):
    """The same levels, easiest first. Equals keep their order, and those with no rating come last."""

    def __init__(self, index: LevelIndex, collections: Sequence[ListedCollection], query: Query) -> None:
        super().__init__(index, collections, query)
        difficulties = [math.inf] * len(self)
        for collection, start in zip(collections, self._starts, strict=False):
            rated = index.difficulties(collection.source, query)[: collection.matches]
            for position, difficulty in enumerate(rated, start):
                if difficulty is not None:
                    difficulties[position] = difficulty
        self._order = sorted(range(len(self)), key=difficulties.__getitem__)

    def at(self, position: int) -> tuple[ListedCollection, IndexedLevel] | None:
        return super().at(self._order[position]) if 0 <= position < len(self) else None

    def position(self, source: str, number: int) -> int | None:
        plain = super().position(source, number)
        return None if plain is None else self._order.index(plain)
