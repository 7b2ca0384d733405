"""An older store becomes one of today's format whole, or not at all."""

import json
import sqlite3
from contextlib import closing

import pytest

from engine.ruzzle.practice.history import History
from engine.sokoban import (
    Collection,
    Level,
    OwnLevels,
    Progress,
    load_collection,
    read_collection,
    write_collection,
)
from engine.sokoban.level import board_key
from engine.sokoban.play.symmetry import CLOCKWISE
from engine.store import Store, database
from engine.store.schema import MIGRATIONS
from tests.engine.ruzzle.practice.rounds import played

MICROBAN = load_collection("microban")
ELSEWHERE = Level(("#######", "#@$  .#", "#######"), title="Elsewhere")


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


@pytest.fixture
def path(restore):
    return restore("puzzletui.sqlite3")


@pytest.fixture
def with_a_lost_board(path):
    """As 0.1.0 would have stored a solution of a level from a file."""
    with closing(sqlite3.connect(path)) as db, db:
        for metric in ("pushes", "moves"):
            values = board_key(ELSEWHERE), metric
            db.execute("INSERT INTO solutions VALUES (?, 'player', ?, 'RRR', 3, 3, 0)", values)
    return path


def test_every_row_comes_through(path):
    queries = [f"SELECT * FROM {table}" for table in ("settings", "collections")]
    queries += [
        "SELECT list, rules, size, objective, board, value FROM top_boards",
        "SELECT id, board, sok FROM own_levels",
        "SELECT board, moves, made, helped_from FROM unfinished",
    ]
    before = [rows(path, query) for query in queries]
    solutions = set(rows(path, "SELECT board, finder, lurd FROM solutions"))
    Store(path).close()
    assert dump(path)[0] == len(MIGRATIONS)
    assert all(before) and [rows(path, query) for query in queries] == before
    assert sorted(rows(path, "SELECT board, finder, lurd FROM records")) == sorted(solutions)


@pytest.mark.parametrize("done", range(1, len(MIGRATIONS[1]) + 1))
def test_a_failure_after_any_step_leaves_format_1(path, monkeypatch, done):
    before = dump(path)
    with monkeypatch.context() as patch:
        failing = (*MIGRATIONS[1][:done], "SELECT no_such_column")
        patch.setattr(database, "MIGRATIONS", (MIGRATIONS[0], failing))
        with closing(database.connect(database.file_uri(path))) as db, pytest.raises(sqlite3.Error):
            database.migrate(db)
    assert dump(path) == before and before[0] == 1
    assert Progress(Store(path)).ticks(MICROBAN)[1] == "player"


def test_format_2_gains_the_rounds_or_stays_as_it_was(path, monkeypatch):
    migrate(path, monkeypatch, *MIGRATIONS[:2])
    before = dump(path)
    with pytest.raises(sqlite3.Error):
        migrate(path, monkeypatch, *MIGRATIONS[:2], (*MIGRATIONS[2], "SELECT no_such_column"))
    assert dump(path) == before and before[0] == 2
    migrate(path, monkeypatch, *MIGRATIONS[:3])
    version, lines = dump(path)
    assert (version, [line for line in lines if " rounds " not in line]) == (3, before[1])


@pytest.mark.parametrize(
    ("commit", "version"), [("30a94fb", 1), ("1bc6dbe", 2), ("dbea300", 3), ("ae469a6", 4)]
)
def test_own_levels_go_whole_into_the_first_collection(restore, commit, version):
    path = restore("puzzletui.sqlite3", commit)
    assert dump(path)[0] == version
    texts = rows(path, f"SELECT sok FROM own_levels ORDER BY {'id' if version == 1 else 'place'}")
    before = [read_collection(text).level(1) for (text,) in texts]
    Store(path).close()
    with closing(Store(path)) as store:
        (first,) = OwnLevels(store).collections().values()
    assert before and first == Collection(tuple(before), title="My levels")
    assert [(x.notes, x.snapshots) for x in first.levels] == [(x.notes, x.snapshots) for x in before]


def test_a_store_of_the_first_release_takes_rounds(path):
    record = played(found="cat")
    with closing(Store(path)) as store:
        assert History(store).rounds() == []
        History(store).add(record)
    assert History(Store(path)).rounds() == [record]


def test_export_finds_the_boards_that_it_can_and_counts_the_rest(with_a_lost_board, cli, tmp_path):
    out = tmp_path / "out.sok"
    status, _, errors = cli("sokoban", "export", "--output", out)
    assert (status, "1 level" in errors) == (0, True)
    assert {
        level.title: [each.text for each in level.snapshots] for level in load_collection(out).levels
    } == {
        "Microban 1": ["dlUrr*"],
        "Microban 2": ["rlrddLruulDuullddR"],
        "Microban 3": ["ruu*L"],
        "First": [],
        "Två [steg]": ["RR"],
    }
    (tmp_path / "found.xsb").write_text(write_collection(Collection((ELSEWHERE,))))
    with closing(Store()) as store:
        Progress(store).add_collection(tmp_path / "found.xsb", "Found")
    assert cli("sokoban", "export", "--output", out)[2] == ""
    assert [level.solutions for level in load_collection(out).levels if level == ELSEWHERE] == [("RRR",)]


def test_a_level_counts_for_its_twins_once_it_has_been_seen(with_a_lost_board):
    progress, twin = Progress(Store()), Collection((Level(CLOCKWISE.rows(ELSEWHERE.rows)),))
    assert progress.ticks(twin) == [None]
    assert progress.ticks(Collection((ELSEWHERE,))) == progress.ticks(twin) == ["player"]


def migrate(path, monkeypatch, *migrations):
    with monkeypatch.context() as patch, closing(database.connect(database.file_uri(path))) as db:
        patch.setattr(database, "MIGRATIONS", migrations)
        database.migrate(db)


@pytest.mark.parametrize(("version", "hits"), [(1, 0), (2, 0), (3, 7)])
def test_hits_are_reset_once_in_the_formats_that_inflated_them(path, monkeypatch, version, hits):
    migrate(path, monkeypatch, *MIGRATIONS[:version])
    assert rows(path, "SELECT max(hits) FROM top_boards") == [(7,)]
    with closing(Store(path)) as store:
        assert store.read("SELECT max(hits) FROM top_boards") == [(hits,)]
        store.write(("UPDATE top_boards SET hits = 2", ()))
    assert Store(path).read("SELECT max(hits) FROM top_boards") == [(2,)]


@pytest.mark.parametrize(
    ("settings", "top_board", "chosen"),
    [
        ({}, False, ""),
        ({"theme": "light", "ruzzle.lists": {"/mine.txt": "sv"}}, False, ""),
        ({"ruzzle.lists": {"english": "en"}}, False, "english"),
        ({"ruzzle.lists": {"english": "en"}, "ruzzle.list": ""}, False, "english"),
        ({"ruzzle.lists": {"english": "en"}, "ruzzle.list": 7}, False, "english"),
        ({"ruzzle.proven.1": {}}, False, "english"),
        ({}, True, "english"),
        ({"ruzzle.lists": b"\xff{", "ruzzle.list": b'"engl'}, True, "english"),
        ({"ruzzle.lists": {"english-game": "en"}}, True, ""),
        ({"ruzzle.lists": {"english": "en", "english-game": "en"}}, True, ""),
        ({"ruzzle.lists": {"english": "en"}, "ruzzle.list": "/mine.txt"}, True, "/mine.txt"),
    ],
)
def test_a_store_that_was_using_english_has_it_as_its_choice(
    tmp_path, monkeypatch, settings, top_board, chosen
):
    migrate(path := tmp_path / "store", monkeypatch, *MIGRATIONS[:3])
    with closing(sqlite3.connect(path)) as db, db:
        for name, value in settings.items():
            saved = value if isinstance(value, bytes) else json.dumps(value)
            db.execute("INSERT INTO settings VALUES (?, ?)", (name, saved))
        if top_board:
            db.execute("INSERT INTO top_boards VALUES ('', '', '2x2', 'words', 'ae/st', 25, 1)")
    assert Store(path).setting("ruzzle.list", "") == chosen
