"""The Ruzzle tab: joins the board, its words and the optimizer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input

from engine.errors import PuzzleError
from engine.files import write_file
from engine.ruzzle import Board, deal_board, find_words
from engine.store import Store
from engine.text import plural, printable
from tui.paths import dropped_paths
from tui.ruzzle.board.insight_screen import InsightScreen
from tui.ruzzle.board.panel import BoardPanel
from tui.ruzzle.board.tile_picker import TilePicker
from tui.ruzzle.keys import key_pair, yielding_pair
from tui.ruzzle.setup import Setup
from tui.ruzzle.setup_keys import SetupKeys
from tui.ruzzle.words.panel import WordsPanel
from tui.ruzzle.words.view import Order, WordView, as_csv
from tui.ruzzle.words.word_list import WordList
from tui.widgets.job_runner import JobRunner
from tui.widgets.key_menu import KeyMenu
from tui.widgets.prompt import ask_where_to_save


class RuzzleTab(SetupKeys):
    HELP = """Ruzzle

    A word is a path through neighbouring tiles, in any of eight directions, with no tile used twice.
    Tab moves between the entry, the tiles, the words and the top boards. Letter keys work outside
    the entry."""
    BINDINGS = [
        *key_pair("f4 d", "deal", "Deal", "Deal a random board"),
        *yielding_pair("f10 p", "practice", "Practice", "Practise: play a timed round"),
        *key_pair("ctrl+y y", "explain", "Why", "Why is this board good? Heat map, best change", show=False),
        *key_pair("ctrl+n o", "order", "Order", "Order the words by length, points or alphabet", show=False),
        Binding("slash,f", "filter", "Filter the words by text", show=False, priority=True),
        Binding("a", "common", "Common words only, or all", show=False),
        Binding("g", "tiles", "Go to the tiles: mark bonuses, filter by tile", show=False, priority=True),
        Binding("escape", "unfilter", "Drop every filter", show=False, priority=True),
        Binding("e", "export", "Export the listed words", show=False),
        Binding("i", "edit", "Back to the entry", show=False, priority=True),
        Binding("question_mark", "menu", "More", tooltip="Every command", key_display="?", priority=True),
    ]

    def __init__(self, word_list: str | None, store: Store) -> None:
        super().__init__(word_list, store)
        order = store.setting("ruzzle.order", "")
        self._words = WordsPanel(Order(order) if order in list(Order) else Order.LENGTH)
        self._board, self._finder = BoardPanel(), JobRunner()
        self._board.input.expect(self._chosen.rules("en"), self._chosen.size)
        self._shown: Board | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(self._board, self._words)
        yield self._dashboard
        yield self._loader
        yield self._finder

    def on_mount(self) -> None:
        self._load_list(self._first_list)

    def on_resize(self) -> None:
        if self.size.width:
            self._board.fit(max(self.size.width * 2 // 5, 38))

    def home(self) -> Widget:
        return self._board.input

    def open_files(self, paths: Sequence[str]) -> None:
        self._load_list(paths[0])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "unfilter":
            return self._words.list.has_focus
        if action == "yielding":
            return parameters[1] is not super().check_action("reset", ())
        return super().check_action(action, parameters)

    async def action_yielding(self, action: str, _shown: bool) -> None:
        await self.run_action(action)

    def action_menu(self) -> None:
        KeyMenu.offer(self)

    # The board

    def typed_board(self) -> Board | None:
        return self._board.input.typed.entry.board

    def load_board(self, board: Board) -> None:
        self._board.input.put(board)

    def show_setup(self) -> None:
        if self._loader.busy:
            self._words.border_subtitle = "reading the word list…"
        else:
            self._words.name_list(self.setup.lexicon if self.setup else None)
        if self.setup:
            self._board.input.expect(self.setup.rules, self.setup.size)
            if not self.setup.lexicon.rates_commonness:
                self._words.view = replace(self._words.view, common=False)
        self._read_entry()

    @on(Input.Changed, "BoardInput")
    def _read_entry(self) -> None:
        typed, setup = self._board.input.typed, self.setup
        entry = typed.entry
        if entry.board != self._shown:
            self._shown, self._words.view = entry.board, replace(self._words.view, tile=None)
        self._board.show(typed)
        self._finder.abandon()
        if self._list_problem:
            self._words.note(self._list_problem, "F9 chooses another word list.", bad=True)
        elif not self._board.input.value.strip():
            self._words.note("Type or paste a board to see its words.", "F4 deals a random one.")
        elif entry.board is None:
            self._words.note(entry.hint, bad=entry.mistaken)
        elif setup is None:
            self._words.note("Reading the word list…")
        else:
            self._finder.call(
                partial(find_words, entry.board, setup.lexicon, rules=setup.rules, bonus=typed.bonus),
                partial(self._words.show, with_points=setup.has_points, caveat=setup.caveat(entry.board)),
            )

    @on(WordList.Selected)
    def _trace(self, message: WordList.Selected) -> None:
        # A word of the board before must not be traced on this one.
        if self._shown and not self._finder.busy and message.word in self._words.list.words:
            self._board.tiles.trace(message.word.path)

    @on(WordList.Emptied)
    def _untrace(self) -> None:
        if not self._words.list.words:
            self._board.tiles.trace(())

    def on_paste(self, event: events.Paste) -> None:
        if paths := dropped_paths(event.text):
            self.post_message(self.Dropped(paths))
            return
        self._board.input.select_all()
        self._board.input.paste(event.text)

    def action_edit(self) -> None:
        self.screen.set_focus(self._board.input)

    def action_tiles(self) -> None:
        self.screen.set_focus(self._board.tiles)

    def action_deal(self) -> None:
        self.with_setup("deal", lambda setup: self.load_board(deal_board(setup.lexicon, size=setup.size)))

    def action_practice(self) -> None:
        self.with_setup("practice", self._practise)

    def _practise(self, setup: Setup) -> None:
        from tui.ruzzle.practice.screen import PracticeScreen

        typed = self._board.input.typed
        self.app.push_screen(PracticeScreen(setup, typed.entry.board, typed.bonus))

    def action_explain(self) -> None:
        self.with_setup("explain", self._explain)

    def _explain(self, setup: Setup) -> None:
        typed = self._board.input.typed
        if typed.entry.board:
            put = partial(self._board.input.put, bonus=typed.bonus)
            self.app.push_screen(InsightScreen(setup, typed.entry.board, put))
        else:
            self.notify("Type a whole board first, or deal one with F4.", severity="warning")

    # Its words

    def action_order(self) -> None:
        orders = [each for each in Order if each is not Order.POINTS or self._words.list.with_points]
        now = self._words.view.order
        order = orders[(orders.index(now if now in orders else Order.LENGTH) + 1) % len(orders)]
        self.store.set_setting("ruzzle.order", order)
        self._words.look(replace(self._words.view, order=order))

    def action_filter(self) -> None:
        self._words.filter.open()

    def action_common(self) -> None:
        if self.setup and self.setup.lexicon.rates_commonness:
            self._words.look(replace(self._words.view, common=not self._words.view.common))
        else:
            self.notify("This word list does not say which words are common.", severity="warning")

    @on(TilePicker.Picked)
    def _filter_by_tile(self, message: TilePicker.Picked) -> None:
        view = self._words.view
        self._words.look(replace(view, tile=None if view.tile == message.square else message.square))

    def action_unfilter(self) -> None:
        self._words.filter.action_drop()
        if (view := WordView(self._words.view.order)) != self._words.view:
            self._words.look(view)

    def action_export(self) -> None:
        listed = self._words.list
        if not (self._shown and listed.words):
            self.notify("There are no words to export.", severity="warning")
            return
        data, count = as_csv(listed.words, with_points=listed.with_points), plural(len(listed.words), "word")

        def save(path: Path) -> None:
            try:
                write_file(path, data)
                self.notify(printable(f"Saved {count} to {path}"), markup=False)
            except PuzzleError as error:
                self.notify(printable(str(error)), severity="error", markup=False, timeout=10)

        ask_where_to_save(self, f"Export {count}", str(self._shown), ".csv", save)
