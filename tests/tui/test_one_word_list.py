"""The app, the commands and the API mean the same list, and advice leads back to it."""

import json
from contextlib import closing

import pytest

from engine.ruzzle import find_words, list_for_language, load_lexicon, parse_board
from engine.ruzzle.words.player_words import Ruling, write_ruling
from engine.store import Store
from tests.promises.screen import open_app
from tui.cli.ruzzle import commands
from tui.ruzzle.preferences import Preferences

BOARD, COUNTS = "SEROPITSLANESERG", {"english": 1364, "english-game": 1399}


def count(cli, *options):
    return json.loads(cli("ruzzle", "words", BOARD, "--json", *options)[1])["count"]


def test_with_nothing_chosen_every_command_and_the_api_take_the_game_list(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "boards").write_text(BOARD)
    small = ["--size", "2x2", "--jobs", 1, "--seed", 1]
    runs = {
        "words": [BOARD],
        "score": ["boards"],
        "deal": ["--seed", 1, "--share"],
        "sheet": [BOARD, "--output", "sheet.html"],
        "optimize": [*small, "--time-limit", 0.1],
        "prove": [*small, "--journal", "journal"],
        "merge": ["journal"],
        "check": ["journal", "--jobs", 1],
    }
    assert {*runs, "lists"} == set(commands.list_commands(None))
    said = {name: cli("ruzzle", name, *arguments)[1] for name, arguments in runs.items()}
    said["sheet"] = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert str(COUNTS["english-game"]) in said.pop("score")
    assert [name for name, text in said.items() if "english-game" not in text] == []
    assert json.loads(cli("ruzzle", "lists", "--json")[1].splitlines()[0])["name"] == "english-game"
    for lexicon in (
        load_lexicon(),
        load_lexicon(language="en"),
        load_lexicon(list_for_language("en").source),
    ):
        assert len(find_words(parse_board(BOARD), lexicon)) == COUNTS["english-game"]
    assert count(cli) == count(cli, "--language", "en") == count(cli, "--my-words") == COUNTS["english-game"]


async def test_the_app_takes_it_too_whatever_was_proven_in_the_shell(cli):
    assert cli("ruzzle", "prove", "--size", "2x2", "--jobs", 1, "--dict", "english")[0] == 0
    async with open_app() as user:
        await user.press("f3", "list: english-game")
        await user.press(f"'{BOARD}'", "1,399")


@pytest.mark.parametrize("chosen", [None, *COUNTS])
def test_my_words_follows_what_the_app_blocked(cli, chosen):
    with closing(Store()) as store:
        preferences = Preferences.load(store)
        preferences.source = chosen or preferences.source
        preferences.save(store)
        write_ruling(store, preferences.source, "plane", Ruling.BLOCKED)
    assert count(cli, "--my-words") == COUNTS[preferences.source] - 1
    assert count(cli) == COUNTS["english-game"]
