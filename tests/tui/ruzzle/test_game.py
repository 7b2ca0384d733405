from textual import events

from engine.ruzzle import Bonus
from tests.tui.driving import screen_text, until, until_shown
from tests.tui.ruzzle.driving import press
from tui.app import PuzzleApp
from tui.ruzzle.board.entry import BoardInput
from tui.ruzzle.board.tile_picker import TilePicker
from tui.ruzzle.words.word_list import WordList


def app_with(tmp_path, words):
    (tmp_path / "few.txt").write_text("\n".join(words.split()), encoding="utf-8")
    return PuzzleApp(word_list=str(tmp_path / "few.txt"))


async def choose_rule(pilot, name, value):
    press(pilot.app, "ctrl+g")
    await until_shown(pilot, "Shortest word", "Language")
    for typed in (name, value):
        picker = pilot.app.screen
        await until(pilot, lambda: pilot.app.focused)
        press(pilot.app, *typed, "enter")
        await until(pilot, lambda picker=picker: pilot.app.screen is not picker)
        await pilot.pause()


async def test_the_published_board_scores_sorts_filters_and_exports(tmp_path):
    app = app_with(tmp_path, "cohesive echo dine to")
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")

        async def listed(*words):
            await until(pilot, lambda: tuple(word.text for word in app.query_one(WordList).words) == words)

        press(app, *"t2rsn1o3h4eic3inve2ade")
        await until_shown(pilot, "COHESIVE 224", "ECHO 144", "TL", "DW")
        await listed("cohesive", "dine", "echo", "to")
        press(app, "escape", "o")
        await until_shown(pilot, "Most points first")
        await listed("cohesive", "echo", "to", "dine")
        press(app, "f", "h", "o", "enter")
        await listed("echo")
        press(app, "escape", "g", "enter")
        await listed("to")
        press(app, "escape", "e")
        await until_shown(pilot, "Export 1 word")
        app.post_message(events.Paste(str(tmp_path / "out.csv")))
        await until(pilot, lambda: app.focused.value.endswith("out.csv"))
        press(app, "enter")
        await until(pilot, (tmp_path / "out.csv").exists)
        assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1] == "to,2,8,r1c1 r2c1"
        press(app, "g", "right", "4")
        await until(pilot, lambda: app.query_one(TilePicker).bonus.get((0, 1)) is Bonus.TW)
        tiles = app.query_one(TilePicker)
        line = next(y for y in range(tiles.size.height) if tiles.square_at(23, y) == (0, 2))
        await pilot.click(tiles, offset=(23, line))
        await until(pilot, lambda: app.query_one(BoardInput).value.startswith("T2R4S1N1"))


async def test_rules_size_and_list_are_remembered(tmp_path):
    app = app_with(tmp_path, "quite quit it")
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")
        await choose_rule(pilot, "game", "boggle")
        await choose_rule(pilot, "size", "2x2")
        await until_shown(pilot, "Boggle 0/4")
    app = PuzzleApp()
    async with app.run_test(size=(80, 24)) as pilot:
        await app.action_show("ruzzle")
        await until_shown(pilot, "few.txt")
        press(app, *"quite")
        await until_shown(pilot, "Boggle 2x2", "2 words · 3 points", "Qu")


async def test_unknown_tile_values_are_said_to_be_unknown(tmp_path):
    app = app_with(tmp_path, "på idé")
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")
        await choose_rule(pilot, "read list", "swedish")
        await until_shown(pilot, "· sv")
        app.post_message(events.Paste("påx/ide"))
        await until_shown(pilot, "Swedish tile values are unknown", "IDÉ", "PÅ", "2 words")
        assert "2 words ·" not in screen_text(app)
        await choose_rule(pilot, "read list", "spanish")
        app.post_message(events.Paste("pañ/ide"))
        await until_shown(pilot, "counted as 0: Ñ", "IDÉ 4")


async def test_the_best_change_is_shown_and_applied(tmp_path):
    app = app_with(tmp_path, "cat cats at")
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")
        app.post_message(events.Paste("c3a/tx"))
        await until_shown(pilot, "2 words")
        press(app, "ctrl+y")
        await until_shown(pilot, "X → S in row 2, column 2 gives 3 (+1)", "[0]")
        press(app, "enter")
        await until_shown(pilot, "No change of one tile")
        press(app, "escape")
        await until_shown(pilot, "C3A/TS", "3 words")


async def test_f10_opens_practice(tmp_path):
    app = app_with(tmp_path, "cat cats at")
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt", "F10 Practice", "? More")
        app.post_message(events.Paste("c3a/ts"))
        await until_shown(pilot, "3 words")
        press(app, "f5")
        await until_shown(pilot, "F5 Pause", "? More")
        press(app, "f6", "f10")
        await until(pilot, lambda: type(app.screen).__name__ == "PracticeScreen")
        await until_shown(pilot, "play my board")
