"""No command takes a store that it cannot read for an empty one."""

import sqlite3
from contextlib import closing

import pytest

from engine.sokoban import Finder, Level, OwnLevels, Progress
from engine.store import Store
from tui.cli import sokoban

LEVEL = Level(("#######", "#@$  .#", "#######"), title="Short")
NEEDS = {"convert": "--output out.sok", "generate": "--work 1", "picture": "--output out.png"}
WITHOUT_SOURCES = {"export": "--output out.sok", "import": "microban"}
COMMANDS = [
    *(
        f"sokoban {name} {WITHOUT_SOURCES.get(name) or 'mine'} {NEEDS.get(name, '')}"
        for name in sokoban.commands.list_commands(None)
    ),
    "sokoban shorten --library",
    "mine",
    "ruzzle lists",
    "ruzzle words ab/cd --language sv",
    *(
        f"ruzzle {command} {option}"
        for command in ("words ab/cd", "deal", "optimize --size 2x2", "prove --size 2x2", "score boards.txt")
        for option in ("--my-words", "--my-values")
    ),
]


@pytest.fixture(params=["locked", "damaged", "newer"])
def cause(request, monkeypatch, tmp_path):
    monkeypatch.setattr("engine.store._BUSY_SECONDS", 0)
    monkeypatch.setattr("engine.store._RETRY_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "boards.txt").write_text("ab/cd\n")
    with closing(Store()) as store:
        OwnLevels(store).add(LEVEL)
        Progress(store).record(LEVEL, "RRR", Finder.PLAYER)
    if request.param == "damaged":
        store.path.write_bytes(b"x" * 999)
    with closing(sqlite3.connect(store.path)) as other:
        if request.param != "damaged":
            other.execute("BEGIN EXCLUSIVE" if request.param == "locked" else "PRAGMA user_version = 99")
        yield request.param


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_that_needs_it_names_the_cause_and_writes_nothing(cli, cause, command, tmp_path):
    status, output, errors = cli(*command.split())
    assert (status, output) == (2, "")
    assert cause in errors
    assert not list(tmp_path.glob("out.*"))


@pytest.mark.parametrize("command", ["sokoban solve microban --level 1", "ruzzle words ae/st"])
def test_other_commands_go_on(cli, cause, command):
    status, output, _ = cli(*command.split())
    assert status == 0 and output


def test_a_lock_at_any_read_of_an_export_leaves_the_backup_whole(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.store._BUSY_SECONDS", 0)
    with closing(Store()) as store:
        OwnLevels(store).add(LEVEL)
        Progress(store).record(LEVEL, "RRR", Finder.PLAYER)
    out, read, reads, locked_at = tmp_path / "out.sok", Store.read, 0, 0

    def read_meeting_a_lock(store, *query):
        nonlocal reads
        reads += 1
        with closing(sqlite3.connect(store.path)) as other:
            if reads == locked_at:
                other.execute("BEGIN EXCLUSIVE")
            return read(store, *query)

    monkeypatch.setattr(Store, "read", read_meeting_a_lock)
    assert cli("sokoban", "export", "--output", out)[0] == 0
    backup, count = out.read_bytes(), reads
    assert count > 3
    for locked_at in range(1, count + 1):
        reads = 0
        status, _, errors = cli("sokoban", "export", "--output", out)
        assert (status, "locked" in errors, out.read_bytes()) == (2, True, backup), locked_at
