import subprocess
import sys
from collections import Counter

from engine.sokoban import read_collection
from tests.engine.sokoban.samples import BROKEN, TWO_PUSHES
from tests.tui.driving import burst, screen_text, until_shown
from tui.app import PuzzleApp
from tui.sokoban.tab import MODES, SokobanTab


def keys_of(commands):
    return [key for command in commands if command.when() for key in command.key_names]


async def test_no_key_is_given_twice_and_the_footer_is_short_until_a_win():
    async with PuzzleApp([("test", read_collection(TWO_PUSHES))]).run_test() as pilot:
        tab = pilot.app.query_one(SokobanTab)
        tables = {mode.__name__: pilot.app.query_one(mode).commands() for mode in MODES}
        for name, commands in {**tables, "play": tab.commands()}.items():
            counts = Counter([*keys_of(commands), *set(keys_of(pilot.app.commands()))])
            assert [key for key, count in counts.items() if count > 1] == [], name

        await until_shown(pilot, "? More")
        assert "u Undo  r Restart  i Hint  s Solve  n Next level  o Library  ? More" in screen_text(pilot.app)
        await burst(pilot, "right", "right")
        assert {"G", "V"} <= set(keys_of(command for command in tab.commands() if command.footer))


async def test_a_level_that_cannot_be_played_offers_nothing_that_needs_a_game():
    async with PuzzleApp([("test", read_collection(BROKEN))]).run_test() as pilot:
        keys = set(keys_of(pilot.app.query_one(SokobanTab).commands()))
        assert keys.isdisjoint([*"uUyYrciswfvz", "left", "enter"])
        assert keys.issuperset("enot")


async def test_a_key_of_play_leaves_a_hint_and_does_its_work():
    async with PuzzleApp([("test", read_collection(TWO_PUSHES))]).run_test() as pilot:
        await burst(pilot, "l", "i")
        await until_shown(pilot, "Push the box at (1,3) right.")
        await burst(pilot, "u")
        await until_shown(pilot, "1 box to go")
        assert pilot.app.query_one(SokobanTab).state.game.moves == ""


def test_the_tab_loads_no_search_before_one_is_asked_for():
    script = "import sys, tui.sokoban.tab; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    searches = ("exact", "fess", "local", "shorten", "design")
    assert "tui.sokoban.tab" in loaded
    assert [name for name in searches if f"sokoban.kernels.{name}" in loaded] == []
