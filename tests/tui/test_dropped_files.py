import os
import re
import shlex

import pytest
from hypothesis import given, strategies as st
from textual import events

from engine.sokoban import load_collection
from tests.tui.driving import until, until_shown
from tui.app import PuzzleApp
from tui.terminal.paths import dropped_paths, typed_path

pytestmark = pytest.mark.skipif(os.name != "posix", reason="writes paths as POSIX terminals do")


def escaped(path):
    return re.sub(r"([^\w/.])", r"\\\1", str(path)) + " "


FORMS = [escaped, lambda path: shlex.quote(str(path)), lambda path: path.as_uri() + "\r\n"]


@given(st.text("aå字 '\"\\%#?&$()41", min_size=1, max_size=8), st.sampled_from(FORMS))
def test_every_form_of_a_name(tmp_path, name, form):
    path = tmp_path / f"{name}.xsb"
    assert typed_path(form(path)) == str(path)
    path.touch()
    assert dropped_paths(form(path)) == dropped_paths(str(path)) == [str(path)]
    assert dropped_paths(f"{form(path)} {form(path)}") == [str(path)] * 2


@pytest.mark.parametrize(
    "text", ["rr", "2(ud)R", "#@$.#", "// mine\n#@$.#", "ab/cd", "../..", "'", " ", "\0"]
)
def test_other_text_is_no_file(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rr").touch()
    assert dropped_paths(text) == []


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        (r"C:\My Levels\a.xsb", [r"C:\My Levels\a.xsb"]),
        (r'"C:\My Levels\a.xsb" D:\b.xsb', [r"C:\My Levels\a.xsb", r"D:\b.xsb"]),
        (r"& 'C:\Bob''s\a.xsb'", [r"C:\Bob's\a.xsb"]),
        ("file:///C:/My%20Levels/a.xsb", [r"C:\My Levels\a.xsb"]),
        ("file://server/share/a.xsb", [r"\\server\share\a.xsb"]),
    ],
)
def test_the_forms_on_windows(monkeypatch, text, paths):
    monkeypatch.setattr("tui.terminal.paths._WINDOWS", True)
    assert dropped_paths(text) == paths


async def drop(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await pilot.pause()


async def test_a_dropped_file_opens_wherever_it_lands(tmp_path):
    files = [tmp_path / f"My Levels {n}.xsb" for n in range(4)]
    for n, path in enumerate(files):
        path.write_text(f"; Level-{n}\n######\n#@$ .#\n######\n")
    (words := tmp_path / "my words.txt").write_text("eat\ntea\n")
    async with PuzzleApp().run_test(notifications=True) as pilot:
        for n, keys in enumerate([(), ("e",), ("f3",), ("o", "x")]):
            await pilot.press(*keys)
            await drop(pilot, FORMS[n % 3](files[n]))
            if "o" in keys:
                await pilot.press("enter")
            await until_shown(pilot, f"1/1 Level-{n}")
        await pilot.press("t", *"export", "enter")
        await drop(pilot, escaped(tmp_path / "new one.sok"))
        await pilot.press("enter")
        await until(pilot, (tmp_path / "new one.sok").exists)
        assert load_collection(tmp_path / "new one.sok").levels[0].title == "Level-3"
        await drop(pilot, escaped("/no such.xsb") + escaped(files[0]))
        await until_shown(pilot, "/no such.xsb: no such file", "1/1 Level-0")
        await pilot.press("f3")
        await drop(pilot, escaped(words))
        tab = pilot.app.query_one("RuzzleTab")
        await until(pilot, lambda: tab.state.setup and tab.state.setup.source == str(words))
        assert tab.query_one("BoardInput").value == ""
