import json

import pytest

from engine.store import Store
from tests.engine.ruzzle.test_alphabets import CZECH
from tests.tui.driving import screen_text, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp

LEFT_OUT = "leaves out Ď Ě Ň Ř Š Ť Ů Ž"


@pytest.fixture
def source(tmp_path):
    """Forty letters, all equally common, so a search leaves out the last eight in code order."""
    words = [letter * 3 for letter in CZECH if letter != "q"]
    (path := tmp_path / "list.txt").write_text("\n".join(words), encoding="utf-8")
    return str(path)


def test_every_command_that_searches_names_the_letters_left_out(source, tmp_path, cli):
    journal = str(tmp_path / "journal")
    for command in (
        ["optimize", "--size", "2x2", "--boards", "100"],
        ["prove", "--size", "2x2", "--estimate", "--samples", "2"],
        ["prove", "--size", "2x2", "--journal", journal],
        ["merge", journal],
        ["check", journal, "--samples", "1"],
    ):
        code, text, _ = cli("ruzzle", *command, "--dict", source)
        assert code == 0
        assert LEFT_OUT in text
        assert "Proven" not in text
        assert "not finished" not in text
        record = json.loads(cli("ruzzle", *command, "--dict", source, "--json")[1])
        assert (record["left_out"], record.get("proven", False)) == ("ďěňřšťůž", False)


async def test_the_app_names_them_and_claims_no_proof(source):
    Store().set_setting("ruzzle.size", "2x2")
    async with PuzzleApp(word_list=source).run_test(size=(100, 30)) as pilot:
        await ready(pilot)
        press(pilot.app, "f12")
        await until_shown(pilot, "Best found: 1 word", "c change the goal", LEFT_OUT)
        press(pilot.app, "escape", "s")
        await until_shown(pilot, "running", LEFT_OUT)
        assert "proven" not in screen_text(pilot.app).lower()
