import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from engine.store import Store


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
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer", ""),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "another program", ""),
        (lambda path: path.chmod(0o444), "read-only", "yes"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(path, spoil, cause, kept):
    spoil(path)
    before = path.read_bytes()
    store = Store(path)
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
        assert store.setting("kept", "unreadable") == "unreadable"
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
