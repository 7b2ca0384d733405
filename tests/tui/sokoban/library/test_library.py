from textual import events

from engine.sokoban import load_collection
from engine.storage.files import data_folder
from tests.engine.sokoban import oracle
from tests.tui.driving import until, until_shown
from tui.app import PuzzleApp

POST = "Any ideas?\r\r> ######\r> #@$ .#\r> ######\r"


async def paste(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await pilot.pause()


async def test_the_next_start_is_where_i_was(tmp_path):
    (tmp_path / "pair.xsb").write_text("; A\n######\n#@$ .#\n######\n\n; B\n#######\n#@$  .#\n#######\n")
    source = str(tmp_path / "pair.xsb")
    async with PuzzleApp([(source, load_collection(source))]).run_test() as pilot:
        await paste(pilot, "2r")
        await pilot.press("N")
        await paste(pilot, "r")
        await pilot.press("ctrl+t")
    async with PuzzleApp().run_test(size=(160, 50)) as pilot:
        await until_shown(pilot, "2/2 B", "✓ A", "1 of 2 solved")
        assert pilot.app.query_one("SokobanTab").state.game.moves == "R"
        assert not pilot.app.current_theme.dark
    (tmp_path / "pair.xsb").unlink()
    async with PuzzleApp().run_test(notifications=True) as pilot:
        await until_shown(pilot, "Microban 1", "such")


async def test_a_pasted_board_is_kept_solved_copied_and_exported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tui.widgets.clipboard._copy_to_system", lambda _: None)
    async with PuzzleApp().run_test(notifications=True) as pilot:
        await paste(pilot, POST)
        await until_shown(pilot, "1/1")
        await paste(pilot, "rru")
        await until_shown(pilot, "move 3")
        await paste(pilot, "Solution:\nrr")
        await pilot.press("t", *"my best", "enter")
        await until(pilot, lambda: pilot.app.clipboard == "RR")
        assert (data_folder() / "copied.txt").read_text() == "RR"
        await pilot.press("t", *"export", "enter")
        await until_shown(pilot, "My-levels.sok")
        await pilot.press("enter")
        await until(pilot, (tmp_path / "My-levels.sok").exists)
    (level,) = load_collection(tmp_path / "My-levels.sok").levels
    assert oracle.solves(level.rows, *level.solutions)


async def test_the_app_runs_on_a_damaged_store():
    data_folder().mkdir(parents=True)
    (data_folder() / "puzzletui.sqlite3").write_bytes(b"x" * 999)
    async with PuzzleApp().run_test(notifications=True) as pilot:
        await until_shown(pilot, "damaged", "Microban 1")
        await pilot.press("n")
        await until_shown(pilot, "2/155")
    assert (data_folder() / "puzzletui.sqlite3").read_bytes() == b"x" * 999


async def test_the_menu_runs_a_command_by_name():
    async with PuzzleApp().run_test() as pilot:
        await pilot.press("question_mark", *"previous level", "enter")
        await until_shown(pilot, "155/155")
