import pytest

from engine.store import Store
from tests.tui.driving import burst, screen_text, until, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp
from tui.ruzzle.optimizer.panel import OptimizerPanel
from tui.ruzzle.optimizer.summary_line import SummaryLine
from tui.ruzzle.state import RuzzleState
from tui.ruzzle.words.panel import WordsPanel

TAB_HEIGHT = 22  # at 80x24, without the top bar and the footer


@pytest.fixture
def app(tmp_path):
    (tmp_path / "few.txt").write_text("cat\ncats\nat\nset\n")
    return PuzzleApp(word_list=str(tmp_path / "few.txt"))


async def until_heights(pilot, words, optimizer):
    panels = pilot.app.query_one(WordsPanel), pilot.app.query_one(OptimizerPanel)
    await until(pilot, lambda: [panel.region.height for panel in panels] == [words, optimizer])


async def test_an_idle_optimizer_is_a_line_with_a_key_that_works_from_the_focus(app):
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "Which board has the most words?", "F5 search  esc z open")
        await until_heights(pilot, TAB_HEIGHT - 1, 0)
        await ready(pilot)
        await until_shown(pilot, " s search  z open")
        await pilot.click(SummaryLine)
        await until_heights(pilot, 0, TAB_HEIGHT)
        press(app, "z", "s")
        await until_heights(pilot, TAB_HEIGHT - 10, 10)
        await until_shown(pilot, "Top boards")
        await burst(pilot, "tab", "r")
        await until_heights(pilot, TAB_HEIGHT - 1, 0)
        assert app.focused.id == "words"


async def test_a_board_found_again_brings_up_the_legend():
    Store().set_setting("ruzzle.size", "2x2")  # so small that climbs soon end on the same board
    async with PuzzleApp(word_list="english").run_test(size=(80, 24)) as pilot:
        await ready(pilot)
        press(pilot.app, "s")
        await until_shown(pilot, "×N: times found")


async def test_z_gives_each_panel_the_whole_height_while_the_search_goes_on(app):
    async with app.run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        press(app, "s", "z")
        await until_heights(pilot, TAB_HEIGHT - 1, 0)
        await until_shown(pilot, "▸ Optimizer · 4x4 · running")
        press(app, "z")
        await until_heights(pilot, 0, TAB_HEIGHT)
        press(app, "z")
        await until_heights(pilot, TAB_HEIGHT - 10, 10)
        assert tab.state.search.under_way


@pytest.mark.parametrize("key", "digfo")
async def test_a_command_on_the_board_or_its_words_brings_them_back(app, key):
    async with app.run_test(size=(80, 24)) as pilot:
        await ready(pilot)
        press(app, "z")
        await until_shown(pilot, "Top boards")
        press(app, key)
        await until(pilot, lambda: "Top boards" not in screen_text(app) and app.focused.region.height)


async def test_the_search_method_outlasts_a_restart_but_a_race_does_not(app):
    async with app.run_test(size=(80, 24)) as pilot:
        await ready(pilot)
        press(app, "t", *"greedy", "enter", "v")
        await until_shown(pilot, "race · running")
        assert RuzzleState(app.store).search.strategy == "greedy"
