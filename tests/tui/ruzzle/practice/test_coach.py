import math
import time

import pytest

from engine.ruzzle import Board, BoardError, Bonus, Difficulty, Rules, load_lexicon
from engine.ruzzle.practice.history import History
from engine.ruzzle.practice.record import Origin
from engine.ruzzle.preferences import NO_LIMIT, PracticeOptions
from engine.store import Store
from tests.engine.ruzzle.oracle import lexicon_of
from tests.engine.ruzzle.practice.rounds import BOARD, FEW, played
from tests.tui.driving import until, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp
from tui.ruzzle.practice.progress_screen import Report
from tui.ruzzle.practice.session import PracticeSession
from tui.ruzzle.setup import Setup

SETUP = Setup("few", FEW, Rules(), (3, 3))


@pytest.fixture
def few(tmp_path):
    (path := tmp_path / "few.txt").write_text("cat\ncats\nat\nsit\nits\n")
    return str(path)


async def test_a_round_is_kept_replayed_drilled_and_studied(few):
    async with PuzzleApp(word_list=few).run_test(size=(80, 24)) as pilot:

        async def step(keys, *shown):
            press(pilot.app, *keys.split())
            await until_shown(pilot, *shown)

        tab = await ready(pilot)
        tab.practice.show(tab.state.setup, BOARD, {(0, 0): Bonus.DW})
        await step("", "2 minutes on the clock")
        await step("1", "The game's own")
        await step("n o enter", "No time limit")
        await step("enter", "Left, by length", "0 of 5 common words")
        await step("c a t enter 6", "Your first of this kind")
        await step("5", "0 of 5 common words")
        await step("c a t s enter s i t enter 6", "A replay sets no bests")
        await step("9", "Rounds (2)", "replay", "Points  12 ", "Longest CAT ", "CATS", "-S ", "★")
        await step("d", "0 of 3 drilled")
        await step("s i t enter 6", "Drilled (3)", "SIT ✓", "CATS ✗")
        await step("9", "Rounds (3)", "●····")
        await step("end enter", "5 words")
        await until(pilot, lambda: tab.state.board == BOARD)
        assert (tab.state.bonus, len(pilot.app.screen_stack)) == ({(0, 0): Bonus.DW}, 1)
        press(pilot.app, "ctrl+z")
        await until(pilot, lambda: tab.state.board is None)
        press(pilot.app, "ctrl+shift+z")
        await until(pilot, lambda: tab.state.board == BOARD)
        await step("f10", "No time limit")
        await step("enter", "Replay", "0 of 5 common words")
        await step("a t enter", "1 of 5 common words")
    rounds = History(Store()).rounds()  # the last was under way as the app quit, and waits
    assert [each.found for each in rounds] == [("cat",), ("cats", "sit"), ("sit",)]
    assert {each.seconds for each in rounds} == {math.inf}


def session_of(setup, *records):
    session = PracticeSession(setup, Store(), time.monotonic)
    for record in records:
        session.history.add(record)
    return session


def test_the_options_are_remembered_and_nonsense_is_passed_over():
    options = PracticeOptions(Store())
    options.set_time(NO_LIMIT)
    options.set_difficulty(Difficulty.HARD)
    dealt = session_of(SETUP).deal()
    assert (dealt.round.seconds, dealt.deal.origin, dealt.deal.difficulty) == (math.inf, Origin.DEALT, "hard")
    options.set_time(-7)
    options.set_difficulty("brutal")
    assert (PracticeOptions(Store()).seconds(Rules(game="boggle")), PracticeOptions(Store()).difficulty) == (
        180,
        "normal",
    )


def test_a_past_round_is_replayed_with_its_own_list_and_rules(few):
    board = Board(("cat", "(it).s"))
    record = played("cat", board=board, lexicon=load_lexicon(few), source=few, rules=Rules(game="boggle"))
    again = session_of(Setup("other", lexicon_of(["dog"]), Rules(), (4, 4)), record).replay(record)
    assert (again.replay, again.round.board, again.round.rules.game) == (True, board, "boggle")
    assert [word.text for word in again.round.words] == ["cats", "cat"]


def test_other_languages_and_words_outside_the_list_are_not_coached():
    session = session_of(SETUP, played("at", rules=Rules(language="nl")))
    with pytest.raises(BoardError, match="No word is due"):
        session.drill()
    session.history.add(played("at"))
    report = Report.read(session.history, Setup("less", FEW.edited(blocked=["cats"]), Rules(), (3, 3)))
    assert [(card.word, card.missed) for card in report.cards] == [("cat", 1), ("its", 1), ("sit", 1)]
    assert (len(report.rounds), report.endings) == (2, [])
