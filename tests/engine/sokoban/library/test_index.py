import gzip
import os
import sqlite3
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, strategies as st

from engine.sokoban import Collection, Finder, Level, Progress, load_collection
from engine.sokoban.library import indexer
from engine.sokoban.library.catalog import Catalog, open_source
from engine.sokoban.library.index import IndexEntry, LevelIndex
from engine.sokoban.library.indexer import Indexer
from engine.sokoban.library.listing import Listing, Matches
from engine.sokoban.library.query import Interval, Query
from engine.store import Store


def corridor(length, title):
    wall = "#" * (length + 5)
    return f"; {title}\n{wall}\n#@${' ' * length}.#\n{wall}\n\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "levels/deep/deeper").mkdir(parents=True)
    (tmp_path / "levels/a.xsb").write_text(corridor(1, "One") + corridor(2, "Two"))
    (tmp_path / "levels/deep/deeper/b.xsb.gz").write_bytes(gzip.compress(corridor(3, "Three").encode()))
    with zipfile.ZipFile(tmp_path / "levels/deep/pack.zip", "w") as archive:
        archive.writestr("in/c.xsb", corridor(4, "Four"))
    return tmp_path / "levels"


def titles(index):
    return sorted(level.title for source in index.collections() for level in index.levels(source, Query()))


def test_it_follows_new_changed_and_removed_files_and_reads_no_others(folder, tmp_path):
    def update():
        index = LevelIndex(tmp_path / "index")
        return Indexer(index, [str(folder)]).run().read, titles(index)

    assert update() == (3, ["Four", "One", "Three", "Two"])
    assert update() == (0, ["Four", "One", "Three", "Two"])
    before = (folder / "a.xsb").stat()
    (folder / "a.xsb").write_text(corridor(1, "Uno") + corridor(2, "Dos"))
    os.utime(folder / "a.xsb", ns=(before.st_atime_ns, before.st_mtime_ns + 1))
    (folder / "deep/pack.zip").unlink()
    (folder / "new.xsb").write_text(corridor(5, "Five"))
    assert update() == (2, ["Dos", "Five", "Three", "Uno"])


def test_another_release_reads_everything_again(folder, tmp_path, monkeypatch):
    index = LevelIndex(tmp_path / "index")
    Indexer(index, [str(folder)]).run()
    monkeypatch.setattr(indexer, "__version__", "another")
    assert Indexer(index, [str(folder)]).run().read == 3


def test_a_stopped_run_leaves_the_rest_for_the_next(folder, tmp_path, monkeypatch):
    index = LevelIndex(tmp_path / "index")
    job = Indexer(index, [str(folder)])
    monkeypatch.setattr(indexer, "load_collection", lambda source: job.stop() or load_collection(source))
    assert (job.run().read, job.progress.total) == (1, 3)
    assert Indexer(index, [str(folder)]).run().read == 2


def test_a_bad_file_is_listed_and_is_news_once(folder, tmp_path):
    (folder / "bad.zip").write_bytes(b"PK\x03\x04 cut")
    index, roots = LevelIndex(tmp_path / "index"), [str(folder), str(tmp_path / "gone")]
    bad, gone = Indexer(index, roots).run().problems
    assert "bad.zip" in bad
    assert "no such file" in gone
    assert Indexer(index, roots).run().problems == ()
    assert "damaged" in index.collections()[str(folder / "bad.zip")].problem
    assert len(titles(index)) == 4


@pytest.mark.parametrize("fault", ["garbage", "cut", "other tables", "a folder"])
def test_a_cache_that_cannot_be_used_is_no_error(folder, tmp_path, fault):
    path = tmp_path / "index"
    if fault == "garbage":
        path.write_bytes(b"x" * 9999)
    elif fault == "cut":
        Indexer(first := LevelIndex(path), [str(folder)]).run()
        first.file.close()
        path.write_bytes(path.read_bytes()[:6000])
    elif fault == "other tables":
        sqlite3.connect(path).execute("CREATE TABLE collections (other)").connection.close()
    else:
        path.mkdir()
    Indexer(index := LevelIndex(path), [str(folder)]).run()
    assert titles(index) == ["Four", "One", "Three", "Two"]
    assert Indexer(LevelIndex(path), [str(folder)]).run().read == (3 if fault == "a folder" else 0)


@pytest.fixture(scope="module")
def searched(tmp_path_factory):
    """A listing, and its collections with the numbers of the levels solved."""
    store = Store(tmp_path_factory.mktemp("store") / "store")
    catalog = Catalog(store, ())
    catalog.index = LevelIndex(store.path.with_name("index"))
    collections = {name: load_collection(name) for name in ("microban", "sasquatch", "article")}
    Indexer(catalog.index, list(collections)).run()
    mirrored = Level(tuple(f"{row:9}"[::-1].rstrip() for row in collections["microban"].level(44).rows))
    Progress(store).record(mirrored, "L", Finder.PLAYER)
    Progress(store).record(collections["microban"].level(2), "rddLruulDuullddR", Finder.SOLVER)
    (listing := Listing(catalog)).refresh()
    return listing, collections


BOUNDS = st.builds(Interval, st.integers(0, 12), st.none() | st.integers(0, 30))
WORDS = st.lists(st.sampled_from(["MICRO", "skinner", "1", "44", "duh", "squat", "%", "'", "_"]), max_size=2)


@given(WORDS, st.booleans(), st.just(Interval()) | BOUNDS, st.just(Interval()) | BOUNDS)
def test_a_search_finds_what_a_plain_scan_does(searched, words, unsolved, size, boxes):
    def within(value, bounds):
        return value in range(bounds.least, 999 if bounds.most is None else bounds.most + 1)

    listing, collections = searched
    expected = {
        (name, number)
        for name, one in collections.items()
        for number, level in enumerate(one.levels, 1)
        if all(w.lower() in f"{one.title} {one.author} {level.title} {level.author}".lower() for w in words)
        and within(max(level.height, level.width), size)
        and within(level.box_count, boxes)
        and not (unsolved and (level.problems or (name, number) == ("microban", 44)))
    }
    query = Query(" ".join(words), unsolved, size, boxes)
    matches = Matches(listing.index, listing.search(query), query)
    found = [matches.at(position)[1] for position in range(len(matches))]
    assert sorted((level.source, level.number) for level in found) == sorted(expected)


def test_a_solved_twin_counts_and_the_solver_does_not(searched):
    listing, collections = searched
    assert {one.source: one.solved for one in listing.collections if one.solved} == {"microban": 1}
    level = collections["microban"].level(44)
    (twin,) = listing.index.twins(Level(level.rows[::-1]))
    assert (twin.source, twin.number, twin.solved_by) == ("microban", 44, Finder.PLAYER)
    assert listing.index.board(twin).rows == level.rows


def test_case_and_accents_do_not_count_and_odd_names_are_kept(tmp_path):
    index, level = LevelIndex(tmp_path / "index"), load_collection("microban").level(1)
    index.put(
        "/a\udcff", "", IndexEntry.of(Collection((replace(level, author="François\udcff"),), title="ПРИВЕТ"))
    )
    assert index.match_counts(Query("francois привет")) == {"/a\udcff": 1}
    assert index.match_counts(Query("\udcfe\0 x")) == {}


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("7", (7, 7)),
        ("3-5", (3, 5)),
        ("5 - 3", (3, 5)),
        ("-5", (0, 5)),
        ("20+", (20, None)),
        ("20-", (20, None)),
    ],
)
def test_bounds_as_typed(text, bounds):
    assert Interval.parse(text) == Interval(*bounds)
    assert Interval.parse(f"{text}x") is None


def test_the_one_file_of_a_zip_opens_at_once_and_a_folder_is_left_to_the_index(folder):
    opened = [open_source(str(path)) for path in (folder / "deep/pack.zip", folder)]
    (member, collection), whole = Catalog(Store(), opened).given
    assert (member, collection.levels[0].title) == (f"{folder}/deep/pack.zip/in/c.xsb", "Four")
    assert whole == (str(folder), None)
