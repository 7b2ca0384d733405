import time

from engine.ruzzle import Board, Rules, load_lexicon
from engine.ruzzle.practice.history import History
from engine.ruzzle.preferences import NO_LIMIT, PracticeOptions
from engine.ruzzle.words.lexicon import build_lexicon
from engine.ruzzle.words.player import Ruling, write_ruling
from engine.store import Store
from tests.tui.driving import until, until_shown
from tests.tui.ruzzle.driving import press
from tui.app import PuzzleApp
from tui.ruzzle.practice import puzzle_controller
from tui.ruzzle.practice.screen import PracticeScreen
from tui.ruzzle.practice.session import PracticeSession
from tui.ruzzle.practice.tracing import TracingTiles
from tui.ruzzle.setup import Setup

SETUP = Setup("few", build_lexicon("few", {"cat": 10, "sit": 10, "cats": 20, "its": 70}), Rules(), (3, 3))


async def test_a_killed_puzzle_is_resumed_hinted_and_solved(monkeypatch):
    monkeypatch.setattr(puzzle_controller, "clue_for", lambda word, *_, **__: "[b]pets" * (word == "cats"))
    PracticeOptions(Store()).set_time(NO_LIMIT)
    killed = PracticeSession(SETUP, Store(), time.monotonic)
    killed.begin(killed.given(Board(("cat", "x.s", "qit")), {}))
    killed.puzzle.attempt("cat")
    killed.save()
    async with PuzzleApp().run_test(size=(80, 24)) as pilot:

        async def step(keys, *shown):
            press(pilot.app, *keys.split())
            await until_shown(pilot, *shown)

        await until(pilot, lambda: pilot.app.focused)
        screen = PracticeScreen(SETUP, None, {}, store=pilot.app.store, study=print)
        await pilot.app.push_screen(screen)
        await step("", "resume: 2 to go")
        await step("r", "1 of 3 common words", "3: 1", "4: 1")
        await step("i t s enter", "ITS bonus", "1 bonus")
        await step("!", "Hint S··")
        tiles = screen.query_one(TracingTiles)
        await until(pilot, lambda: tiles.path == ((1, 2),))
        await step("! !", "Hint SIT")  # it has no meaning
        await step("s i t enter ! ! !", "3: ✓", "Hint CA··", "[b]pets")
        cells = tiles._canvas.cells
        dimmed = {
            tiles.square_at(x, y)
            for y, line in enumerate(cells)
            for x, (_, style) in enumerate(line)
            if style == "tiles--spent"
        }
        assert dimmed == {(1, 0), (2, 0), (2, 1), (2, 2)}
        await step("c a t s enter", "All found", "2 hinted, kept as missed")
        assert not screen.session.waiting()
        height = tiles.size.height
        await pilot.resize_terminal(160, 50)
        await until(pilot, lambda: tiles.size.height > height)
        await step("9", "Rounds (1)")
        await pilot.resize_terminal(80, 24)
        await step("escape", "All found")
        await pilot.pause()
        await until(pilot, lambda: tiles.size.height == height, seconds=5)
    assert [each.found for each in History(Store()).rounds()] == [("cat", "its")]


def test_the_daily_board_is_the_same_whatever_the_options_and_goes_on():
    english = load_lexicon("english-game")
    first = PracticeSession(Setup("english-game", english, Rules(), (4, 4)), Store(), time.monotonic)
    first.begin(daily := first.daily())
    found, blocked = first.puzzle.targets[:2]
    first.puzzle.attempt(found.text)
    first.leave()
    write_ruling(Store(), "english-game", blocked.text, Ruling.BLOCKED)
    other = Setup("english-game", english, Rules(game="boggle"), (5, 5), family=False, dice="big")
    again = PracticeSession(other.ruled(Store()), Store(), time.monotonic).daily()
    assert (again.deal, again.round.found) == (daily.deal, [found]) and blocked not in again.round.targets
