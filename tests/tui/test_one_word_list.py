"""The app, the commands and the API mean the same list, and advice leads back to it."""

import json
import shlex
from contextlib import closing

import pytest

from engine.ruzzle import Rules, family_friendly, find_words, list_for_language, load_lexicon, parse_board
from engine.ruzzle.preferences import Preferences
from engine.ruzzle.sharing.share_text import SharedBoard, write_share_text
from engine.ruzzle.words import installed
from engine.ruzzle.words.player import Ruling, write_ruling
from engine.store import Store, database
from tests.promises.screen import open_app
from tui.cli.ruzzle import commands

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
    assert {*runs, "lists", "history", "frequencies"} == set(commands.list_commands(None))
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


async def test_a_store_that_was_using_english_keeps_it(cli, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", database.MIGRATIONS[:3])
        with closing(Store()) as store:
            store.set_entry("ruzzle.lists", "english", "en")
            write_ruling(store, "english", "plane", Ruling.BLOCKED)
    async with open_app() as user:
        await user.press("f3", "list: english(?!-)")
        await user.press(f"'{BOARD}'", "1,363")
    assert count(cli, "--my-words") == 1363


@pytest.mark.parametrize("chosen", [None, *COUNTS])
def test_my_words_follows_what_the_app_blocked(cli, chosen):
    with closing(Store()) as store:
        preferences = Preferences.load(store)
        preferences.source = chosen or preferences.source
        preferences.save(store)
        write_ruling(store, preferences.source, "plane", Ruling.BLOCKED)
    assert count(cli, "--my-words") == COUNTS[preferences.source] - 1
    assert count(cli) == COUNTS["english-game"]


@pytest.fixture
def other_lists(tmp_path, monkeypatch):
    """One that is installed, and one that the app has read as Swedish and blocked a word of."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(installed, "SYSTEM_FOLDERS", {"system": [str(tmp_path / "dict")]})
    (tmp_path / "dict").mkdir()
    (tmp_path / "dict" / "italian").write_text("cosa\ncaso\nsa\n")
    wide = "\n".join(f"{letter}a" for letter in "abcdefghijklmnopqrstuvwxyzáčďéěíňóřšťúůýž")
    (tmp_path / "dict" / "wide").write_text(wide, encoding="utf-8")
    (tmp_path / "dict" / "german").write_bytes(b"")
    (tmp_path / "mine.txt").write_text("idé\ndö\nde\nid\n", encoding="utf-8")
    with closing(Store()) as store:
        store.set_entry("ruzzle.lists", str(tmp_path / "mine.txt"), "sv")
        write_ruling(store, str(tmp_path / "mine.txt"), "id", Ruling.BLOCKED)


@pytest.mark.parametrize(
    "options",
    [
        "--dict english",
        "--dict english --family",
        "--language it",
        "--dict wide",
        "--dict mine.txt --language sv",
        "--dict mine.txt --language sv --my-words",
    ],
)
@pytest.mark.usefixtures("other_lists")
def test_a_journal_brings_its_list_or_names_it(cli, options):
    def value(*arguments):
        status, out, err = cli("ruzzle", *arguments, "--json")
        assert status != 2, err
        return json.loads(out)["value"]

    prove = ["prove", "--size", "2x2", "--jobs", 1, "--journal", "journal"]
    best = value(*prove, *options.split())
    for command in (prove, ["merge", "journal"], ["check", "journal", "--jobs", 1]):
        assert value(*command) == best
        status, _, err = cli("ruzzle", *command, "--dict", "english-game")
        assert status == 2
        assert value(*command, *shlex.split(err.partition(": give ")[2])) == best


def test_a_part_says_how_to_merge_it(cli, tmp_path):
    (words := tmp_path / "my list.txt").write_text("idé\ndö\n", encoding="utf-8")
    options = ["--dict", words, "--language", "sv", "--journal", tmp_path / "journal"]
    _, _, err = cli("ruzzle", "prove", "--size", "2x2", "--jobs", 1, "--part", "1/1", *options)
    assert cli(*shlex.split(err.split("`")[1])[1:], tmp_path / "journal")[0] == 0


@pytest.mark.parametrize("family", [True, False])
@pytest.mark.parametrize("name", COUNTS)
def test_the_advice_for_a_shared_board_gives_its_words(cli, name, family):
    board, rules = parse_board("slut/qaiz/eros/tnag"), Rules(game="boggle", min_length=2)
    text = write_share_text(SharedBoard(board=board, rules=rules, word_list=name, family=family))
    advised = shlex.split(cli("ruzzle", "words", text)[2].partition("Here, give ")[2])
    lexicon = family_friendly(load_lexicon(name)) if family else load_lexicon(name)
    words = json.loads(cli("ruzzle", "words", *advised, "--json")[1])["words"]
    assert {word["tiles"] for word in words} == {
        word.text for word in find_words(board, lexicon, rules=rules)
    }
