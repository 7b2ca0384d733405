import threading

from engine.errors import PuzzleError
from tests.tui.driving import screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.terminal.keyboard import TypeAheadApp
from tui.widgets.file_picker import FilePicker
from tui.widgets.job_runner import JobRunner
from tui.widgets.picker import Choice, Picker


class Host(TypeAheadApp):
    def compose(self):
        yield JobRunner()


async def test_picker_narrows_and_shows_labels_as_text():
    chosen = []
    choices = [Choice(n, f"[bold]item {n}\x1b[2J") for n in range(5000)]
    async with Host().run_test() as pilot:
        await pilot.app.push_screen(Picker("Pick", choices, current=4000), chosen.append)
        await until_shown(pilot, "▌[bold]item 4000␛[2J")
        await pilot.press("9", "9", "9", "down", "enter")
    assert chosen == [1999]


async def test_file_picker_walks_into_a_folder(tmp_path, monkeypatch):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets" / "mine.xsb").touch()
    monkeypatch.chdir(tmp_path)
    chosen = []
    async with Host().run_test() as pilot:
        await pilot.app.push_screen(FilePicker("Open", []), chosen.append)
        await pilot.press("enter", "enter")
        await until_shown(pilot, "mine.xsb")
        await pilot.press("enter")
    assert [(tmp_path / path).resolve() for path in chosen] == [tmp_path / "sets" / "mine.xsb"]


async def test_a_late_result_is_dropped():
    results, release, returned = [], threading.Event(), threading.Event()

    def slow():
        release.wait()
        returned.set()
        return "late"

    async with Host().run_test() as pilot:
        runner = pilot.app.query_one(JobRunner)
        runner.call(slow, results.append)
        runner.call(lambda: (release.set(), returned.wait(), "fresh")[2], results.append)
        await until(pilot, lambda: not runner.busy)
        await pilot.pause()
    assert results == ["fresh"]


async def test_a_failure_is_shown_as_text():
    def fail():
        raise PuzzleError("[red]no such list")

    async with Host().run_test(notifications=True) as pilot:
        pilot.app.query_one(JobRunner).call(fail, print)
        await until_shown(pilot, "no such list")
        assert "[red]no such list" in screen_text(pilot.app)


async def test_muted_text_on_the_cursors_line_has_the_colour_of_the_rest():
    async with Host().run_test() as pilot:
        await pilot.app.push_screen(Picker("Pick", [Choice(n, "label", "detail") for n in range(2)]))
        await until_shown(pilot, "▌label")
        lines = pilot.app.screen.query_one("LineList")
        colours = [{part.style.color for part in lines.render_line(y) if part.text.strip()} for y in (0, 1)]
    assert list(map(len, colours)) == [1, 2]


async def test_a_toast_shows_its_last_word_wherever_its_lines_break():
    async with PuzzleApp().run_test(size=(80, 24), notifications=True) as pilot:
        for length in range(33, 38):
            pilot.app.clear_notifications()
            pilot.app.notify(f"{'x' * length} y {'z' * 32} E{length}")
            await until(pilot, lambda length=length: f"E{length}" in screen_text(pilot.app), seconds=4)
