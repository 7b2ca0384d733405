from textual import events

from engine.ruzzle.words import catalog, installed
from engine.ruzzle.words.installed import lists_folder
from tests.tui.driving import until, until_shown
from tests.tui.ruzzle.driving import press
from tests.tui.ruzzle.test_game import app_with, choose_rule
from tui.ruzzle.state import RuzzleState
from tui.ruzzle.tab import RuzzleTab


async def test_a_language_brings_its_list_its_letters_and_its_values(tmp_path):
    app = app_with(tmp_path, "kir sis")
    lists_folder().mkdir(parents=True)
    (lists_folder() / "turkish.txt").write_text("kır\nkir\nşık\n", encoding="utf-8")
    (tmp_path / "values").write_text("KRSŞ 1\nI 2\nİ 5\n", encoding="utf-8")
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")
        state = app.query_one(RuzzleTab).state
        app.post_message(events.Paste("KIR/SİŞ"))
        await until_shown(pilot, "With English tiles", "Turkish?")
        await choose_rule(pilot, "language", "italian")
        await until_shown(pilot, "No Italian word list", "it_IT")
        press(app, "escape")
        await choose_rule(pilot, "language", "turkish")
        await until_shown(pilot, "turkish.txt", "3 words", "KIR", "KİR", "ŞIK")
        await choose_rule(pilot, "tile values", str(tmp_path / "values"))
        await until_shown(pilot, "KIR 4", "KİR 7")
        later = RuzzleState(app.store).use_list(state.setup.source, state.setup.lexicon)
        assert later.rules.tile_value("i") == 5
        await choose_rule(pilot, "language", "english")
        await until(pilot, lambda: state.setup.lexicon.name == "few.txt")
        assert not state.setup.rules.values


async def test_choosing_dice_names_the_letters_that_they_lack(tmp_path):
    app = app_with(tmp_path, "åt öl")
    async with app.run_test(size=(80, 24), notifications=True) as pilot:
        await until_shown(pilot, "few.txt")
        await choose_rule(pilot, "read list as", "swedish")
        await until_shown(pilot, "· sv")
        await choose_rule(pilot, "dice", "classic")
        await until_shown(pilot, "have no Å Ö")


async def test_pickers_begin_with_the_likely_choices(tmp_path):
    app = app_with(tmp_path, "cat")
    lists_folder().mkdir(parents=True)
    (lists_folder() / "turkish.txt").write_text("kır\n", encoding="utf-8")
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")
        press(app, "ctrl+g", *"size", "enter")
        await until_shown(pilot, "▌4x4")
        sizes = [choice.label for choice in app.screen.matching("")]
        assert sizes[:4] == ["4x4", "5x5", "3x3", "6x6"]
        assert len(set(sizes)) == len(sizes) == 64
        assert all("1" in size for size in sizes[-15:])
        press(app, "escape", "ctrl+g", *"language", "enter")
        await until_shown(pilot, "turkish.txt")
        missing = [choice.detail == "no list yet" for choice in app.screen.matching("")]
        assert any(missing)
        assert missing == sorted(missing)


async def test_the_list_picker_opens_at_its_top_without_reading_any_list(tmp_path, monkeypatch):
    for origin, name in ("system", "spanish"), ("Hunspell", "es_ES.dic"), ("Hunspell", "es_ES.aff"):
        (tmp_path / origin).mkdir(exist_ok=True)
        (tmp_path / origin / name).write_text("sol\n")
        monkeypatch.setitem(installed.SYSTEM_FOLDERS, origin, [str(tmp_path / origin)])
    lists_folder().mkdir(parents=True)
    for number in range(12):
        (lists_folder() / f"list{number}.txt").write_text("sol\n")
    read = []
    monkeypatch.setattr(catalog, "_measure", lambda path, *_: read.append(path) or 1)
    app = app_with(tmp_path, "cat")
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")
        press(app, "f9")
        await until_shown(pilot, "▌few.txt", "english-game", "es_ES.dic")
        press(app, "escape", "ctrl+g", *"language", "enter")
        await until_shown(pilot, "spanish, es_ES.dic")
        assert not read


async def test_a_lists_notice_is_one_line_and_the_picker_has_the_rest(tmp_path):
    app = app_with(tmp_path, "cat dog it's")
    async with app.run_test(size=(80, 24), notifications=True) as pilot:
        await until_shown(pilot, "notes in F9")
        assert [toast.size.height for toast in app.query("Toast")] == [1]
        press(app, "f9", "down", "enter")
        await until_shown(pilot, "2 words, in English", "Skipped 1 entry")
