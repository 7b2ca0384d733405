"""For a long run, set PUZZLETUI_MONKEY_SEEDS=100-140 and PUZZLETUI_MONKEY_BURSTS=500."""

import os
from pathlib import Path

import pytest

from engine.errors import FileError, PuzzleError
from engine.sokoban.formats.collection_files import collection_files
from engine.storage.files import FileWriter
from tests.tui.driving import burst, until
from tests.tui.monkey import LEVELS, NASTY, Monkey
from tui.app import PuzzleApp
from tui.widgets import job_runner
from tui.widgets.file_picker import path_choices

FIRST, LAST = map(int, os.environ.get("PUZZLETUI_MONKEY_SEEDS", "0-3").split("-"))
BURSTS = int(os.environ.get("PUZZLETUI_MONKEY_BURSTS", "8"))
OPENINGS = [
    ["g", *"153", "enter", "s"],  # the solver runs
    ["f3", "f4", "f5"],  # the optimizer runs
    ["e"],
    ["f3", "f4", "f10"],
    ["o", *"levels.sok", "enter"],
    ["f3", "f9", *"words.txt", "enter", "f4", "f12"],
    ["a"],
    ["f3", "f4", "escape", "c"],
    ["f3", *"ab/cd", "f7", "ctrl+g"],  # the search is for another size than the rules
    ["f3", *"tea/rsn", "f7", "f12"],
    ["e", "s", "enter", "o", "tab", " "],  # among My levels, in the library
]


@pytest.fixture
def cage(tmp_path, monkeypatch):
    """Random keys can export, browse and copy: none of that may reach beyond this folder."""

    def inside(path):
        return Path(os.path.realpath(Path(path).expanduser())).is_relative_to(tmp_path.resolve())

    def write_inside(path):
        if not Path(os.path.normpath(path)).is_relative_to(tmp_path.resolve()):
            raise FileError(f"cannot write {path}")
        return FileWriter(path)

    def choices_inside(typed):
        return [choice for choice in path_choices(typed) if inside(choice.value)]

    def files_inside(source):
        if not inside(source):
            raise FileError(f"cannot read {source}")
        return collection_files(source)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("tui.widgets.file_picker.path_choices", choices_inside)
    monkeypatch.setattr("tui.sokoban.library.browser.search.path_choices", choices_inside)
    monkeypatch.setattr("engine.sokoban.library.catalog.collection_files", files_inside)
    monkeypatch.setattr("engine.storage.outputs.FileWriter", write_inside)
    monkeypatch.setattr("tui.widgets.clipboard._copy_to_system", lambda _: None)
    for name in ("levels.sok", "[b]\x1b[31m.sok"):
        Path(name).write_text(LEVELS, encoding="utf-8")
    for name in ("words.txt", "[b]\x1b[31m.txt"):
        Path(name).write_text(f"cat\ndog\nat\ntea\neat\n=sum\n{NASTY}\n", encoding="utf-8")


@pytest.fixture
def surprises(monkeypatch):
    """Faults in background work, which the app shows as a toast and survives."""
    errors, describe = [], job_runner._describe

    def noting(error):
        if not isinstance(error, PuzzleError):
            errors.append(error)
        return describe(error)

    monkeypatch.setattr(job_runner, "_describe", noting)
    return errors


@pytest.mark.every_frame
@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
async def test_random_input_never_crashes_or_hangs_the_app(seed, cage, surprises):
    app = PuzzleApp()
    async with app.run_test(notifications=True) as pilot:
        await burst(pilot, *OPENINGS[seed % len(OPENINGS)])
        await Monkey(app, seed).play(BURSTS)
        assert app.return_code is None, "the app ended by itself"
        await burst(pilot, "ctrl+q")
        await until(pilot, lambda: app.return_code == 0)
    if surprises:
        raise surprises[0]
