import sqlite3
from contextlib import closing

import pytest
from textual import events

from engine.ruzzle.preferences import Preferences
from engine.sokoban import Collection, Level, Progress, read_collection
from engine.sokoban.library.records.table import Records
from engine.storage.files import data_folder
from engine.store import Store
from engine.store.mirror import MirroredStore
from tests.tui.driving import until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.library.autosave import Autosave

LEVEL = Level(("######", "#@$ .#", "######"), title="Short")
OPENED = [("-", Collection((LEVEL,)))]


@pytest.fixture
def lock(monkeypatch):
    monkeypatch.setattr("engine.store._BUSY_SECONDS", 0.01)
    monkeypatch.setattr("engine.store._RETRY_SECONDS", 0)
    store = Store()
    store.set_setting("ruzzle.size", "3x3")
    store.set_setting("ruzzle.lists", {"/mine.txt": "sv"})
    store.close()
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield other


async def win(pilot):
    pilot.app.post_message(events.Paste("rr"))
    await until(pilot, lambda: pilot.app.query_one("SokobanTab").state.game.won)


def saved_solutions():
    return {(best.finder, best.solution) for best in Progress(Store()).best(LEVEL)}


@pytest.mark.parametrize("another_write", [False, True])
async def test_a_win_is_saved_by_itself_once_the_lock_has_gone(lock, monkeypatch, another_write):
    monkeypatch.setattr("tui.app._SAVE_RETRY_SECONDS", 0.05)
    async with PuzzleApp(OPENED).run_test(notifications=True) as pilot:
        await win(pilot)
        await until(pilot, lambda: pilot.app._was_unsaved)
        lock.rollback()
        if another_write:
            pilot.app.store.set_setting("ruzzle.size", "2x2")
        await until_shown(pilot, "All is saved now")
        assert saved_solutions() == {("player", "RR")}
    assert pilot.app.unsaved_report() == []


async def test_a_win_that_is_unsaved_at_the_end_is_reported_and_comes_back(lock):
    async with PuzzleApp(OPENED).run_test() as pilot:
        await win(pilot)
    headline, kept = pilot.app.unsaved_report()
    assert "not saved" in headline and "locked" in headline and "1 solution" in kept
    async with PuzzleApp(OPENED).run_test():
        pass  # still locked, so the file must stay
    lock.rollback()
    async with PuzzleApp(OPENED).run_test():
        assert saved_solutions() == {("player", "RR")}
    assert not any((data_folder() / "unsaved").iterdir())


async def test_a_rescued_win_keeps_its_hints(lock):
    async with PuzzleApp(OPENED).run_test() as pilot:
        pilot.app.query_one(Autosave)._state.game.note_hint()
        await win(pilot)
    lock.rollback()
    async with PuzzleApp(OPENED).run_test():
        assert [record.hinted for record in Records(Store()).of(LEVEL)] == [True]


async def test_a_win_that_no_file_can_take_is_printed(lock):
    (data_folder() / "unsaved").touch()
    async with PuzzleApp(OPENED).run_test() as pilot:
        await win(pilot)
    (level,) = read_collection("\n".join(pilot.app.unsaved_report())).levels
    assert (level, level.solutions) == (LEVEL, ("RR",))


def test_defaults_do_not_replace_preferences_that_could_not_be_read(lock):
    store = MirroredStore()
    preferences = Preferences.load(store)
    preferences.languages["english"] = "en"
    preferences.save(store)
    lock.rollback()
    store.close()
    assert Preferences.load(Store()) == Preferences(
        size=(3, 3), languages={"/mine.txt": "sv", "english": "en"}
    )
