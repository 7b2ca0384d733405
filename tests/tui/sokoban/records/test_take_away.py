from pathlib import Path

import pytest

from engine.sokoban import Finder, read_collection
from tests.tui.driving import burst, until, until_shown
from tests.tui.sokoban.library.test_library import paste
from tests.tui.sokoban.modes.test_coaching import app_on, play
from tests.tui.sokoban.pictures.test_pictures import HALL, positions, replay


async def test_pictures_of_the_position_and_of_a_solution(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with app_on(f"Hall\n\n{HALL}\nSolution\nduRR\n").run_test(notifications=True) as pilot:
        _, state = play(pilot, "Rd")
        await burst(pilot, "t", *"png", "enter", *"hand", "enter", "enter")
        await until(pilot, Path("Hall.png").exists)
        await until_shown(pilot, "Saved the picture")
        await burst(pilot, "t", *"gif", "enter", "enter", "enter")
        await until(pilot, Path("Hall.gif").exists)
    assert positions("Hall.png", state.level, dark=False) == list(replay(state.level, "Rd"))[-1:]
    assert positions("Hall.gif", state.level) == list(replay(state.level, "duRR"))


@pytest.mark.parametrize("kept_before", [False, True])
async def test_a_level_and_its_solution_are_copied_and_pasted_together(monkeypatch, kept_before):
    monkeypatch.setattr("tui.widgets.clipboard._copy_to_system", lambda _: None)
    async with app_on(f"Hall\n\n{HALL}").run_test() as pilot:
        tab, state = play(pilot, "")
        if kept_before:
            await paste(pilot, f"Hall\n\n{HALL}\nDrawn on a train\n")
        state.progress.record(state.level, "RR", Finder.SOLVER)
        await burst(pilot, "t", "down", "enter")
        await until(pilot, lambda: pilot.app.clipboard)
        (copied,) = read_collection(pilot.app.clipboard).levels
        assert (copied.rows, copied.solutions) == (state.level.rows, ("RR",))
        assert "solver" in copied.snapshots[0].notes
        await paste(pilot, pilot.app.clipboard)
        await until(pilot, lambda: state.level.solutions == ("RR",))
        assert (tab.library.collection.title, "train" in state.level.notes) == ("My levels", kept_before)
