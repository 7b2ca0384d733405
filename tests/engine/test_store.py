import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import PureWindowsPath

import pytest

from engine.store import Store, StoreError
from engine.store.database import file_uri
from engine.store.mirror import MirroredStore


@pytest.fixture
def path(tmp_path):
    store = Store(tmp_path / "store")
    store.set_setting("kept", "yes")
    store.close()
    return tmp_path / "store"


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)


def overwrite_pages(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))


@pytest.mark.parametrize(
    ("spoil", "cause", "kept"),
    [
        (lambda path: path.write_bytes(b"not a database, but my notes" * 9), "damaged", ""),
        (overwrite_pages, "damaged", ""),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"R PRIMARY", b"R PRYMARY")), "damaged", ""),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer", ""),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "another program", ""),
        (lambda path: path.chmod(0o444), "read-only", "yes"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(path, spoil, cause, kept):
    spoil(path)
    before = path.read_bytes()
    if kept:
        assert Store(path).setting("kept", "") == kept
    else:
        with pytest.raises(StoreError, match=cause):
            Store(path).setting("kept", "")
    store = MirroredStore(path)
    store.set_setting("new", 1)
    assert (store.setting("new", 0), store.setting("kept", "")) == (1, kept)
    store.close()
    assert cause in store.problem
    assert str(path) in store.problem
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_made(path):
    assert "cannot be opened" in Store(path / "inside-a-file").problem


def test_a_write_that_meets_a_lock_goes_with_the_next(path, monkeypatch):
    monkeypatch.setattr("engine.store._BUSY_SECONDS", 0.01)
    problems = []
    store = Store(path, on_problem=problems.append)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        store.set_setting("first", 1)
        with pytest.raises(StoreError, match="locked"):
            store.setting("kept", "")
    store.set_setting("second", 2)
    assert "locked" in problems[0]
    assert [Store(path).setting(name, 0) for name in ("first", "second")] == [1, 2]


def test_on_a_full_disk_the_file_stays_whole_and_new_work_waits_for_room(path):
    before, problems, long = path.read_bytes(), [], "x" * 50_000
    store = Store(path, on_problem=problems.append)
    store.read("PRAGMA max_page_count = 1")
    store.set_setting("list", [long])
    store.set_setting("list", [*store.setting("list", []), "second"])
    assert path.read_bytes() == before
    assert len(problems) == 1 and "full" in problems[0]
    store._db.execute("PRAGMA max_page_count = 1000")
    store.close()
    assert Store(path).setting("list", []) == [long, "second"]


def test_two_programs_write_at_once_and_being_killed_loses_nothing(tmp_path):
    script = """if True:
        import os, pathlib, sys
        from engine.store import Store
        store = Store(pathlib.Path(sys.argv[1]))
        for n in range(20):
            store.set_setting(f"{sys.argv[2]}{n}", n)
        os.kill(os.getpid(), 9)"""
    for program in [subprocess.Popen([sys.executable, "-c", script, tmp_path / "s", name]) for name in "ab"]:
        assert program.wait() == -9
    store = Store(tmp_path / "s")
    assert [store.setting(f"{name}{n}", -1) for name in "ab" for n in range(20)] == [*range(20)] * 2


@pytest.mark.parametrize("new", [False, True])
def test_a_lock_at_the_start_only_delays_saving(path, monkeypatch, new):
    monkeypatch.setattr("engine.store._BUSY_SECONDS", 0.01)
    if new:
        path.unlink()
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        store = MirroredStore(path)
        store.set_setting("first", 1)
        assert "locked" in store.problem
        assert (store.setting("first", 0), store.saved) == (1, False)
    store.retry()
    assert (store.problem, store.saved) == (None, True)
    assert (Store(path).setting("first", 0), store.setting("kept", "")) == (1, "" if new else "yes")


def test_a_folder_that_comes_back_is_saved_to(path):
    store = Store(path / "store")
    store.set_setting("first", 1)
    path.unlink()
    store.close()
    assert store.saved
    assert Store(path / "store").setting("first", 0) == 1


def test_an_entry_changes_without_losing_those_that_could_not_be_read(path, monkeypatch):
    monkeypatch.setattr("engine.store._BUSY_SECONDS", 0.01)
    Store(path).set_setting("drawings", {"a": 1, "b": 2, "c": 3})
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        store = Store(path)
        store.set_entry("drawings", "a", [4])
        store.set_entry("drawings", "b", None)
    store.close()
    assert list(Store(path).setting("drawings", {}).items()) == [("c", 3), ("a", [4])]


def test_invalid_utf8_spoils_only_its_own_value(path):
    Store(path).set_setting("other", 1)
    path.write_bytes(path.read_bytes().replace(b'"yes"', b'\xffyes"'))
    store = Store(path)
    assert (store.setting("kept", "default"), store.setting("other", 0)) == ("default", 1)
    store.set_setting("kept", "again")
    assert (store.problem, Store(path).setting("kept", "")) == (None, "again")


def test_windows_paths_name_no_host():
    assert file_uri(PureWindowsPath(r"\\server\share\my data\s")) == "file:////server/share/my%20data/s"
    assert file_uri(PureWindowsPath(r"C:\100%\s")) == "file:///C:/100%25/s"


@pytest.mark.skipif(sys.platform == "win32", reason="only POSIX reads //tmp/x as a local path")
def test_sqlite_opens_a_unc_path(path):
    with closing(sqlite3.connect(file_uri(PureWindowsPath(f"/{path}")), uri=True)) as db:
        assert db.execute("SELECT name FROM settings").fetchall() == [("kept",)]


def test_a_name_with_the_signs_of_a_uri(tmp_path):
    path = tmp_path / "å #1 %41" / "store"
    Store(path).set_setting("first", 1)
    assert path.is_file()


def test_a_closed_store_is_not_an_empty_one(path):
    store = Store(path)
    store.close()
    with pytest.raises(StoreError, match="closed"):
        store.setting("kept", "")


def test_a_mirror_follows_other_writers_and_answers_during_a_lock(path, monkeypatch):
    monkeypatch.setattr("engine.store._BUSY_SECONDS", 0.01)
    store = MirroredStore(path)
    Store(path).set_setting("theirs", 1)
    assert store.setting("theirs", 0) == 1
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        store.set_setting("mine", 2)
        assert [store.setting("kept", ""), store.setting("theirs", 0), store.setting("mine", 0)] == [
            "yes",
            1,
            2,
        ]
        with pytest.raises(StoreError, match="locked"):
            store.require_readable()
    Store(path).set_setting("theirs", 3)
    assert [store.setting("theirs", 0), store.setting("mine", 0), store.saved] == [3, 2, False]


@pytest.mark.parametrize("fault", ["old", "no JSON"])
def test_an_unfit_sqlite_is_named_and_touches_no_file(tmp_path, monkeypatch, fault):
    class WithoutJson(sqlite3.Connection):
        def execute(self, query, *values):
            return super().execute(query.replace("json_", "absent_"), *values)

    if fault == "old":
        monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    else:
        monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=WithoutJson))
    path = tmp_path / "store"
    for use in (Store(path).require_readable, partial(MirroredStore, path)):
        with pytest.raises(StoreError, match=r"needs SQLite 3\.32\.0 or later, with JSON.*this Python has 3"):
            use()
    assert not path.exists()
