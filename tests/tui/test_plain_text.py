"""What people's files and pastes hold is shown as text."""

import csv
import io
from dataclasses import replace

from textual import events

from engine.ruzzle import find_words, load_lexicon, parse_board
from tests.tui.driving import burst, screen_text, until_shown
from tui.app import PuzzleApp
from tui.ruzzle.words.view import as_csv

RAW, SHOWN = "[b]\x1b[31m", "[b]␛[31m"


async def test_a_file_name_in_a_field_a_list_a_border_and_a_toast(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / f"{RAW}.sok").write_text("#####\n#@$.#\n#####")
    (tmp_path / f"{RAW}.txt").write_text("cat\nact\n")
    async with PuzzleApp().run_test(size=(120, 30), notifications=True) as pilot:
        for opening, name, expected in [
            (["o"], f"{RAW}.sok", "1/1"),
            (["o"], f"{RAW}.gone", "no such file"),
            (["f3", "f9"], f"{RAW}.txt", f"list: {SHOWN}.txt"),
        ]:
            pilot.app.clear_notifications()  # the last toast would hide the next text until it expires
            await burst(pilot, *opening)
            pilot.app.post_message(events.Paste(name))
            await until_shown(pilot, name.replace(RAW, SHOWN))
            assert "\x1b" not in screen_text(pilot.app)
            await burst(pilot, "enter")
            await until_shown(pilot, expected, SHOWN)
            assert "\x1b" not in screen_text(pilot.app)


def test_a_usage_error_quotes_an_argument_as_text(cli):
    status, _, error = cli("sokoban", "list", "microban", RAW)
    assert status == 2 and SHOWN in error


def test_no_exported_cell_starts_a_formula(tmp_path):
    (tmp_path / "list").write_text("cat\n")
    (cat,) = find_words(parse_board("ca/tx"), load_lexicon(tmp_path / "list"))
    words = [replace(cat, spelling=f"{sign}cat") for sign in "=+-@\t\r"]
    rows = list(csv.reader(io.StringIO(as_csv(words, with_points=True).decode("utf-8-sig"), newline="")))
    assert [row[0] for row in rows[1:]] == [f"'{word.spelling}" for word in words]
