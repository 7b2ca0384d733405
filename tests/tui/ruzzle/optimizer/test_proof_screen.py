from itertools import product

import pytest

from engine.ruzzle import Board, Constraints, Objective, find_words, load_lexicon
from engine.storage.files import data_folder
from engine.store import Store
from tests.tui.driving import screen_text, until, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp
from tui.ruzzle.optimizer.goal import Goal


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "few.txt"
    path.write_text("cat\ncats\nat\nset\ntea\nsea\neat\nace\n")
    return str(path)


async def test_a_small_board_is_proven_listed_and_remembered(source):
    lexicon = load_lexicon(source)
    boards = {
        Board.from_letters("".join(tiles), columns=3).canonical() for tiles in product("acest", repeat=6)
    }
    values = {board: len(find_words(board, lexicon)) for board in boards}
    most = max(values.values())
    best = sorted(board for board in boards if values[board] == most)
    assert len(best) > 10
    Store().set_setting("ruzzle.size", "2x3")
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        await ready(pilot)
        assert "proven" not in screen_text(pilot.app)
        press(pilot.app, "f12")
        await until_shown(pilot, f"Proven best: {most} words, on {len(best)} boards", "100% of")
        (journal,) = (data_folder() / "proofs").glob("*.journal")
        await until_shown(pilot, f"Journal: {journal.name}")
        press(pilot.app, "enter")
        await until_shown(pilot, "proven best", str(best[0]).upper())
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        await until_shown(pilot, "proven best", "✓")
        press(pilot.app, "z")
        await until_shown(pilot, f"▸ Optimizer · 2x3 · proven best {most}")
        assert [ranked.board for ranked in tab.state.search.top_boards] == best
        tab.runner.set_problem(tab.state.search.setup, Goal(Objective.POINTS))
        await until(pilot, lambda: "proven" not in screen_text(pilot.app))


async def test_twl06_shows_the_published_board_and_says_so(reference):
    async with PuzzleApp(word_list=str(reference / "words" / "twl06.txt")).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        await until_shown(pilot, "1,212", "proven best, from the published result")
        press(pilot.app, "f12")
        await until_shown(pilot, "Proven best: 1,212 words, on 1 board", "published result.", "checks it")
        press(pilot.app, "enter")
        await until(pilot, lambda: "Proof ·" not in screen_text(pilot.app))
        await until_shown(pilot, "1,212 words")
        tab.runner.set_problem(tab.state.search.setup, Goal(Objective.POINTS))
        await until(pilot, lambda: not {"proven", "published"} & set(screen_text(pilot.app).split()))


async def test_a_free_4x4_warns_and_can_be_stopped_and_resumed():
    async with PuzzleApp(word_list="english").run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        press(pilot.app, "f12")
        await until_shown(pilot, "dozens of core", "c lock tiles")
        for shown in ("s stop", "s resume", "s stop"):
            press(pilot.app, "s")
            await until_shown(pilot, shown)
        press(pilot.app, "escape")
        await until(pilot, lambda: "Proof ·" not in screen_text(pilot.app))
        assert tab.state.search.proven_value is None
        assert "proven" not in screen_text(pilot.app)


async def test_required_words_are_refused_and_the_goal_can_be_mended(source):
    Store().set_setting("ruzzle.size", "2x2")
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        tab.runner.set_problem(tab.state.search.setup, Goal(constraints=Constraints(required=("cat",))))
        press(pilot.app, "f12")
        await until_shown(pilot, "No proof", "equired")
        press(pilot.app, "c")
        await until_shown(pilot, "▌Objective")
        press(pilot.app, "ctrl+r", "enter")
        await until_shown(pilot, "Proven best")
