from dataclasses import replace

from engine.ruzzle import Bonus, Constraints, Game, Objective, Rules, parse_board
from engine.ruzzle.saved_goal import SavedGoal
from engine.ruzzle.sharing.designs import Design, Designs
from engine.ruzzle.words.catalog import OPENED_SETTING
from tests.tui.driving import until, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp


async def test_a_board_is_kept_printed_and_deleted_and_another_opened(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_text("at\ntea\n")
    (tmp_path / "ord.txt").write_text("åter\n", encoding="utf-8")
    app = PuzzleApp(word_list=str(tmp_path / "mine.txt"))
    async with app.run_test(size=(80, 24), notifications=True) as pilot:

        async def answer(shown, *keys):
            await until_shown(pilot, shown)
            app.clear_notifications()  # a toast may cover the next dialog
            press(app, *keys)

        tab = await ready(pilot)
        designs = Designs(tab.state.store)
        press(app, "i", *"t2e/ax", "escape")
        await answer("TEA", "K")
        await answer("Keep this board", "enter")
        await answer("Name this board", *"[b]", "enter")
        await answer("Print for pupils", *"clu", "enter")
        await answer("word = clue", *"tea", "ctrl+s")
        await answer("is not written like", *"=Hot", "ctrl+s")
        await answer("1 clue", *"pup", "enter")
        await answer("Save the sheet", "enter")
        await until(pilot, (tmp_path / "b.html").exists)
        [kept] = designs.all()
        assert (kept.name, kept.bonus, kept.clues) == ("[b]", {(0, 0): Bonus.TL}, {"tea": "Hot"})
        cli("ruzzle", "sheet", "[b]", "--pupils", "--output", "cli.html")
        assert (tmp_path / "b.html").read_bytes() == (tmp_path / "cli.html").read_bytes()
        press(app, "K")
        await answer("Kept boards", *"[b]", "enter")
        await answer("Rename", *"common", "enter")
        await answer("Save the sheet", "enter")
        await answer("b.html exists", "down", "enter")
        await until(pilot, lambda: b"common words only" in (tmp_path / "b.html").read_bytes())

        rules = Rules(language="sv", game=Game.BOGGLE, min_length=4)
        constraints = Constraints(locked={(0, 2): "."}, required=("åter",), forbidden=("år",), between=(1, 2))
        goal = SavedGoal(Objective.POINTS, constraints, (2, 3))
        board, source = parse_board("åt./era", rules=rules), str(tmp_path / "ord.txt")
        other = designs.keep(Design(name="Två", board=board, source=source, rules=rules, goal=goal))
        press(app, "K")
        await answer("Kept boards", *"[b]", "enter")
        await answer("Rename", *"del", "enter")
        await answer("Delete [b]?", "down", "enter")
        await until(pilot, lambda: designs.all() == [other])
        press(app, "K")
        await answer("Kept boards", *"tv", "enter")
        await answer("Rename", *"ren", "enter")
        await answer("enter accept", *"Tre", "enter")
        await answer("Print for pupils", "enter")
        await until(pilot, lambda: tab.state.board == board)
        assert (tab.state.setup.source, tab.state.setup.rules, tab.state.desk.goal) == (source, rules, goal)
        assert designs.all() == [replace(other, name="Tre")]


async def test_a_board_whose_list_is_gone_opens_only_in_its_own_language(tmp_path):
    (tmp_path / "mine.txt").write_text("at\ntea\n")
    (tmp_path / "ord.txt").write_text("åter\n", encoding="utf-8")
    app = PuzzleApp(word_list=str(tmp_path / "mine.txt"))
    async with app.run_test(size=(120, 24), notifications=True) as pilot:
        tab, rules = await ready(pilot), Rules(language="sv")
        board = parse_board("åt/re", rules=rules)
        Designs(tab.state.store).keep(Design(name="Två", board=board, source="/gone.txt", rules=rules))
        tab.state.store.set_entry(OPENED_SETTING, str(tmp_path / "ord.txt"), "sv")
        press(app, "escape", "K")
        await until_shown(pilot, "Kept boards")
        press(app, *"tv", "enter")
        await until_shown(pilot, "Print for pupils")
        press(app, "enter")
        await until(pilot, lambda: tab.state.board == board)
        await until_shown(pilot, "/gone.txt, is gone")
        assert tab.state.setup.rules == rules
