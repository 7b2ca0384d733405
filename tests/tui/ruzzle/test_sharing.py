from dataclasses import replace

import pytest
from textual import events

from engine.ruzzle import Bonus, Rules, parse_board
from engine.ruzzle.sharing.share_text import SharedBoard, write_share_text
from engine.ruzzle.words.installed import lists_folder
from tests.engine.ruzzle.meanings.dictionaries import search_only, write_wordnet
from tests.tui.driving import screen_text, until, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp
from tui.widgets import clipboard


@pytest.fixture
def words(tmp_path, monkeypatch):
    search_only(tmp_path, monkeypatch)
    monkeypatch.setattr(clipboard, "_copy_to_system", lambda _: None)
    write_wordnet(tmp_path)
    (tmp_path / "Mine.txt").write_text("at\ntea\n")
    return str(tmp_path / "Mine.txt")


async def test_a_board_is_shared_from_the_tab_and_played_unseen(words):
    app = PuzzleApp(word_list=words)
    async with app.run_test(size=(80, 24), notifications=True) as pilot:
        tab = await ready(pilot)
        press(app, "i", *"t2e/ax", "escape")
        await until_shown(pilot, "TEA")
        press(app, "enter")
        await until_shown(pilot, "a [b]drink␛", "wiktionary.org/wiki/tea")
        press(app, "escape", "C", "i", "ctrl+u", "right", "ctrl+u")
        await until(pilot, lambda: app.clipboard and tab.state.board is None)
        app.post_message(events.Paste(app.clipboard.replace("t2e", "t2a")))
        await until_shown(pilot, "has a typo")
        app.post_message(events.Paste(f"Try\n{app.clipboard}"))
        await until_shown(pilot, "play the shared board")
        assert tab.state.board is None and "TEA" not in screen_text(app)
        press(app, "enter")
        await until(pilot, lambda: app.screen.session.playing)
        played = app.screen.session.round
        assert (str(played.board), played.bonus, len(played.words)) == ("te/ax", {(0, 0): Bonus.TL}, 2)
        sent = app.clipboard
        app.copy_to_clipboard("")
        press(app, "6", "0", "enter")
        await until_shown(pilot, "a [b]drink␛")
        assert app.clipboard == sent


async def test_a_shared_list_name_is_never_opened_as_a_path(words):
    lists_folder().mkdir(parents=True)
    (lists_folder() / "swedish.txt").write_text("tax\n")
    rules = Rules(language="sv", min_length=3)
    shared = SharedBoard(board=parse_board("te/ax"), rules=rules, word_list=words)
    app = PuzzleApp(word_list=words, shared=shared)
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "play the shared board", "3 letters or more")
        assert app.screen.session.setup.lexicon.name == "swedish.txt"
        assert any("is not here" in note.message for note in app._notifications)
        press(app, "escape")
        await until_shown(pilot, "Type or paste")
        app.query_one("BoardInput").value = write_share_text(
            replace(shared, rules=replace(rules, min_length=4))
        )
        await until_shown(pilot, "4 letters or more")
