import json

from engine.ruzzle import frequency_file
from tests.tui.driving import until, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp


async def test_the_app_and_the_commands_share_the_file(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PUZZLETUI_HOME", str(tmp_path / "home"))
    (tmp_path / "swedish.txt").write_text("hus\nrus\n")
    (tmp_path / "zz").write_text("hus 900\nrus 1\n")
    words = "ruzzle", "words", "hu/sr", "--dict", "swedish.txt", "--common", "--json"
    assert "ruzzle frequencies" in cli(*words)[2]
    async with PuzzleApp(word_list="swedish.txt").run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        press(pilot.app, "f9", *"common", "enter")
        await until_shown(pilot, "Swedish word frequencies")
        press(pilot.app, "z", "z", "enter")
        await until(pilot, lambda: tab.state.setup.lexicon.rates_commonness)
    assert [each["word"] for each in json.loads(cli(*words)[1])["words"]] == ["hus"]
    assert cli("ruzzle", "frequencies", "--forget", "--language", "sv")[0] == 0
    assert (cli(*words)[0], frequency_file("sv")) == (2, None)
    assert cli("ruzzle", "frequencies", "zz", "--language", "sv")[0] == cli(*words)[0] == 0
