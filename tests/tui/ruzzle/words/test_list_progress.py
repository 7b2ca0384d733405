import sys
import threading

import pytest

from engine.ruzzle import load_lexicon
from engine.ruzzle.words import cache
from tests.tui.driving import until, until_shown
from tests.tui.ruzzle.driving import ready
from tui.app import PuzzleApp
from tui.cli.ruzzle import display
from tui.ruzzle.words import list_controller


@pytest.fixture
def dic(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    (tmp_path / "[b]tiny.aff").write_text("SFX S Y 1\nSFX S 0 s .\n")
    (tmp_path / "[b]tiny.dic").write_text("1\ncat/S\n")
    return str(tmp_path / "[b]tiny.dic")


@pytest.mark.parametrize("terminal", [True, False])
def test_a_command_shows_progress_only_on_a_terminal(dic, monkeypatch, capsys, terminal):
    monkeypatch.setattr(display, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    assert "cats" in display.load_with_progress(dic, None)
    out, err = capsys.readouterr()
    assert not out
    assert "[b]tiny.dic: adding affixes" in err if terminal else not err


async def test_the_tab_shows_progress_and_gives_up_a_list_that_is_replaced(dic, monkeypatch):
    given_up = threading.Event()

    def endless(source, language, progress):
        try:
            while not given_up.wait(0.01):
                progress("adding affixes", 0.43)
        finally:
            given_up.set()

    async with PuzzleApp(word_list=dic).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        monkeypatch.setattr(list_controller, "load_lexicon", endless)
        tab.lists.load(dic)
        await until_shown(pilot, "adding affixes 43%")
        monkeypatch.setattr(list_controller, "load_lexicon", load_lexicon)
        tab.lists.load(dic)
        await until(pilot, lambda: given_up.is_set() and not tab.state.reading_list)
        await until_shown(pilot, "[b]tiny.dic")
