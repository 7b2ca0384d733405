from random import Random

import pytest

from engine.jobs import Limits
from engine.sokoban import Collection, Finder, Level, Metric, Progress, load_collection
from engine.sokoban.library.catalog import Catalog
from engine.sokoban.library.improving import Improvement, LibraryImprover
from engine.sokoban.library.index import IndexEntry, LevelIndex
from engine.sokoban.library.listing import Listing
from engine.sokoban.library.query import Query
from engine.sokoban.library.records.bests import Standing, level_bests
from engine.sokoban.library.records.solutions import list_moves
from engine.sokoban.library.transfer.rescue import Rescue
from engine.sokoban.play.twins import carry_over
from engine.store import Store


def hall(row):
    return Level(("#" * len(row), row, "#" * len(row)))


# Three twins, of which the last starts further off, and two other levels.
HALLS = [hall(row) for row in ("# @$ .#", "#. $@ #", "#@ $ .#", "# @$  .#", "# @$.#")]
SHORTEST = ["RR", "LL", "rRR", "RRR", "R"]


def wasteful(at, detours):
    return SHORTEST[at][:-1] + ("rl" if at == 1 else "lr") * detours + SHORTEST[at][-1]


def listed(store):
    catalog = Catalog(store, ())
    catalog.index = LevelIndex(store.path.with_name("index"))
    catalog.index.put("microban", "", IndexEntry.of(Collection(tuple(HALLS))))
    (listing := Listing(catalog)).refresh()
    return listing


def numbers(listing, standing):
    listing.search(query := Query(standing=standing))
    return [level.number for level in listing.index.levels("microban", query)]


@pytest.mark.parametrize("seed", range(6))
def test_the_bests_are_those_of_the_replayed_solutions_wherever_they_are_asked_for(seed):
    random, store = Random(seed), Store()
    listing, played = listed(store), []
    for _ in range(5):
        at, detours = random.randrange(4), random.randrange(3)
        optimal = random.choice([None, Metric.PUSHES, None if detours else Metric.MOVES])
        moves, finder = wasteful(at, detours), random.choice(list(Finder))
        Progress(store).record(HALLS[at], moves, finder, optimal=optimal)
        played.append((moves, HALLS[at], finder))
        bests = level_bests(store, HALLS)
        listing.refresh()
        assert bests == level_bests(store, HALLS, replay=True)
        assert bests == [listing.bests(level) for level in listing.index.levels("microban", Query())]
        beaten, proven = [], []
        for number, (level, its) in enumerate(zip(HALLS, bests, strict=True), 1):
            carried = [(carry_over(moves, twin, level), finder) for moves, twin, finder in played]
            for metric in Metric:
                mine, solver = (
                    min(
                        (metric.score(moves) for moves, finder in carried if moves and finder is whose),
                        default=None,
                    )
                    for whose in Finder
                )
                assert (its.mine and its.mine.by(metric).score(metric)) == mine
                assert (its.solver and its.solver.by(metric).score(metric)) == solver
                beaten += [number] * bool(mine and solver and solver < mine)
            proven += [number] * any(one.proven for one in list_moves(store, level))
        assert numbers(listing, Standing.IMPROVABLE) == sorted(set(beaten))
        assert set(numbers(listing, Standing.PROVEN)) >= set(proven)
        assert 5 not in numbers(listing, Standing.PROVEN) + numbers(listing, Standing.UNPROVEN)


@pytest.mark.parametrize("prove", [False, True])
def test_all_that_is_listed_and_solved_is_improved_and_stays_mine(prove):
    store = Store()
    Progress(store).record(HALLS[3], wasteful(3, 2), Finder.PLAYER)
    index = listed(store).index
    levels, limits = index.levels("microban", Query()), Limits(seconds=5, threads=1)
    job = LibraryImprover(
        store, index, levels, Metric.MOVES, prove=prove, rescue=Rescue(store), limits=limits
    )
    assert job.run() == Improvement(total=1, done=1, shorter=1, proven=prove)
    bests = level_bests(store, HALLS)
    assert (bests[3].mine.moves, bests[3].solver.moves) == ((7, 3, False), (3, 3, prove))
    assert [one.solved_by for one in bests] == [None, None, None, Finder.PLAYER, None]


def test_recent_collections_come_first_then_the_bundled_and_then_the_rest_by_progress(tmp_path):
    store, files = Store(), [str(tmp_path / name) for name in ("recent", "begun", "done", "untouched")]
    catalog = Catalog(store, ())
    catalog.index = LevelIndex(store.path.with_name("index"))
    for file, levels in zip(files, (HALLS[4:], HALLS[3:], HALLS[3:4], HALLS[:1]), strict=True):
        Progress(store).add_collection(tmp_path / file, "")
        catalog.index.put(file, "", IndexEntry.of(Collection(tuple(levels))))
    catalog.index.put(
        "microban2", "", IndexEntry.of(Collection((HALLS[3], *load_collection("microban").levels)))
    )
    Progress(store).record(HALLS[3], "RRR", Finder.PLAYER)
    for source in (files[0], "sasquatch", files[0]):
        catalog.keep_place(source, 0)
    (listing := Listing(catalog)).refresh()
    sources = [one.source for one in listing.collections]
    assert sources[:3] == [files[0], "sasquatch", "microban2"]
    assert sources[-3:] == [files[2], files[1], files[3]]
