import csv
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from engine.ruzzle.practice.history import History
from engine.store import Store
from tests.engine.ruzzle.practice.rounds import BOARD, played
from tests.tui.driving import until, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp

OUTPUT = Path("ruzzle-rounds.csv")


def keep(*records):
    with closing(Store()) as store:
        for record in records:
            History(store).add(record)


def exported(column):
    return [row[column] for row in csv.DictReader(OUTPUT.read_text("utf-8-sig").splitlines())]


async def test_a_round_is_deleted_and_the_rest_exported(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    Path("few.txt").write_text("cat\ncats\nat\nsit\nits\n")
    keep(replace(played("cat sit"), list_name="=1+1"), played("at", day=1), played("cats", day=2))
    async with PuzzleApp(word_list="few.txt").run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        tab.practice.show(tab.state.setup, BOARD, {})
        for keys, shown in [
            ("", "on the clock"),
            ("9", "Rounds (3)"),
            ("down delete", "Keep it"),
            ("down enter", "Rounds (2)"),
            ("e", "Export 2 rounds"),
        ]:
            press(pilot.app, *keys.split())
            await until_shown(pilot, shown)
        press(pilot.app, "enter")
        await until(pilot, OUTPUT.exists)
    assert (exported("words"), exported("list")[0]) == (["cat sit", "cats"], "'=1+1")

    keep(played("its", day=3))
    assert cli("ruzzle", "history", "--output", OUTPUT)[0] == 0
    assert exported("words") == ["cat sit", "cats", "its"]
    with closing(Store()) as store:
        History(store).delete(History(store).rounds()[0])
    assert (cli("ruzzle", "history", "--output", OUTPUT)[0], len(exported("words"))) == (2, 3)
