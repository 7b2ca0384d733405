"""Every output replaces a file only if nothing in it is lost, or when told to, and never the store."""

import shutil
from contextlib import closing
from pathlib import Path

import click
import pytest

from engine.sokoban import Game, Progress, load_collection
from engine.storage.files import store_path
from engine.store import Store
from tests.tui.driving import until, until_shown
from tui.app import PuzzleApp
from tui.cli import ruzzle, sokoban

HALL = "#######\n#@$ . #\n#     #\n#######\n"
SHED = "######\n#@$ .#\n######\n"
RUNS = {
    "sokoban solve": ("out.sok", "microban --level 2"),
    "sokoban shorten": ("out.sok", "microban --level 2 rlrddLruulDuullddR"),
    "sokoban simplify": ("out.sok", "microban --level 1"),
    "sokoban generate": ("out.sok", "--size 5x5 --boxes 1 --count 1 --seed 1 --time-limit 0.2"),
    "sokoban convert": ("out.slc", "microban --level 2"),
    "sokoban picture": ("out.png", "microban --level 2"),
    "sokoban export": ("out.sok", ""),
    "ruzzle sheet": ("out.html", "ae/st"),
    "ruzzle history": ("out.csv", ""),
    "ruzzle merge": ("out.journal", "part.journal"),
}


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch, cli, no_saved_progress):
    monkeypatch.chdir(tmp_path)
    Path("mine.sok").write_text(f"Hall\n\n{HALL}\nSolution\nRR\n")
    assert cli("sokoban", "import", "mine.sok")[0] == 0


@pytest.fixture
def export(cli):
    return lambda name="out.sok": cli("sokoban", "export", "--output", name)


def test_every_command_with_an_output_is_tried_below():
    groups = [each for module in (sokoban, ruzzle) for each in vars(module).values()]
    with_output = {
        f"{group.name} {name}"
        for group in groups
        if isinstance(group, click.Group)
        for name in group.list_commands(None)
        if any("--output" in option.opts for option in group.get_command(None, name).params)
    }
    assert with_output == set(RUNS)


@pytest.mark.parametrize("command", RUNS)
def test_an_output_spares_notes_until_told_and_a_store_always(cli, command):
    name, arguments = RUNS[command]
    output = Path(name)
    if command == "ruzzle merge":
        cli("ruzzle", "prove", "--size", "2x2", "--journal", "part.journal")

    def run(*more):
        return cli(*command.split(), *arguments.split(), "--output", output, *more)

    output.write_text("Buy milk\n")
    status, _, errors = run()
    assert (status, "--overwrite" in errors, output.read_text()) == (2, True, "Buy milk\n")
    assert run("--overwrite")[0] == 0
    assert b"milk" not in output.read_bytes()

    store = store_path().read_bytes()
    for make in (output.symlink_to, output.hardlink_to, lambda path: shutil.copy(path, output)):
        output.unlink()
        make(store_path())
        status, _, errors = run("--overwrite")
        assert (status, "store" in errors, output.read_bytes()) == (2, True, store)


def test_an_export_spares_the_solvers_file(cli, export):
    cli("sokoban", "solve", "microban", "--level", "1-5", "--output", "out.sok")
    status, _, errors = export()
    assert (status, "5 levels, 5 solutions" in errors) == (2, True)
    assert len(load_collection("out.sok").levels) == 5


@pytest.mark.parametrize(
    ("before", "after", "lost"),
    [
        ("RR\n", "RR\n\nSolution\nduRR\n", "1 solution"),
        ("RR\n", "RR\n\nA start\ndr\n", "1 snapshot"),
        ("RR\n", "RR\nFound on the train\n", "1 solution"),
        ("\nSolution", "\nToo easy\n\nSolution", "notes of 1 level"),
        ("RR\n", f"RR\n\nShed\n\n{SHED}", "1 level"),
        ("Collection: ", "Lent by my aunt\nCollection: ", "collection's"),
    ],
)
def test_an_export_spares_a_backup_that_has_gained_something(export, before, after, lost):
    export()
    edited = Path("out.sok").read_text().replace(before, after)
    Path("out.sok").write_text(edited)
    status, _, errors = export()
    assert (status, lost in errors, Path("out.sok").read_text()) == (2, True, edited)


def test_a_backup_follows_a_growing_library_without_being_told(cli, export):
    level = load_collection("microban").level(2)
    for moves in ("rd", "rddLr", "rddLruulDuullddR"):
        game = Game(level)
        game.play(moves)
        with closing(Store()) as store:
            Progress(store).save_game(game)
        Path("more.sok").write_text(f"Collection: {moves}\n\n{SHED.replace('@', ' ' * len(moves) + '@')}")
        cli("sokoban", "import", "more.sok")
        assert export()[0] == 0
        assert moves in Path("out.sok").read_text()


async def test_the_app_asks_only_when_something_would_be_lost():
    output = Path("my-sokoban.sok")

    async def export(pilot):
        pilot.app.clear_notifications()
        await pilot.press("t", *"everything", "enter")
        await until_shown(pilot, output.name)
        await pilot.press("enter")

    async with PuzzleApp().run_test(notifications=True, size=(100, 30)) as pilot:
        await until_shown(pilot, "Microban 1")
        for _ in range(2):
            await export(pilot)
            await until_shown(pilot, "Exported")
        output.write_text(SHED)
        await export(pilot)
        await until_shown(pilot, "loses 1 level")
        await pilot.press("enter")
        assert output.read_text() == SHED
        await export(pilot)
        await until_shown(pilot, "loses 1 level")
        await pilot.press("down", "enter")
        await until(pilot, lambda: HALL in output.read_text())
