"""The Ruzzle tab: owns the state, the panels and the controllers, and passes news between them."""

from collections.abc import Iterator, Sequence

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input

from engine.store import Store
from engine.store.app_settings import keep_choice, stored_choice
from tui.commands import Command, Topic
from tui.ruzzle.board.controller import BoardController
from tui.ruzzle.board.designs import DesignsController
from tui.ruzzle.board.panel import BoardPanel
from tui.ruzzle.board.rules import RulesController
from tui.ruzzle.board.tile_picker import TilePicker
from tui.ruzzle.optimizer.controller import OptimizerController
from tui.ruzzle.optimizer.panel import OptimizerPanel
from tui.ruzzle.optimizer.search import SearchStatus
from tui.ruzzle.optimizer.search_runner import SearchRunner
from tui.ruzzle.optimizer.summary_line import SummaryLine
from tui.ruzzle.optimizer.top_boards import TopBoards
from tui.ruzzle.practice.controller import SHARE, PracticeController
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState, Zoom
from tui.ruzzle.words.controller import WordsController
from tui.ruzzle.words.list_controller import ListController
from tui.ruzzle.words.panel import WordsPanel
from tui.ruzzle.words.word_list import WordList
from tui.terminal.paths import dropped_paths
from tui.widgets.line_list import LineList
from tui.widgets.tab import PuzzleTab

_BOARD_ROOM = 41  # even at 80 columns, 4x4 tiles are as large as in practice


class RuzzleTab(PuzzleTab):
    HELP = """Ruzzle

    A word is a path through neighbouring tiles, in any of eight directions, with no tile used twice.
    Tab moves between the entry, the words and the top boards, and g goes to the tiles. Letter keys
    work outside the entry and the tiles."""

    def __init__(self, word_list: str | None, store: Store) -> None:
        super().__init__()
        self.state = state = RuzzleState(store)
        self._first_list = word_list or state.preferences.source
        self._shown_setup: Setup | None = None
        self._activity = ""
        state.zoom = stored_choice(store, "ruzzle.zoom", Zoom.NONE)

        self._board_panel, self._words_panel = BoardPanel(state.desk.board), WordsPanel()
        self._upper = Horizontal(self._board_panel, self._words_panel)
        self._optimizer_panel, self._summary = OptimizerPanel(state.search), SummaryLine(state.search)

        self.lists = lists = ListController(
            state, self, self._setup_changed, lambda: self.words.follow_setup()
        )
        self.rules = RulesController(state, self, lists, self._setup_changed)
        self.board = BoardController(state, self._board_panel, lists, self._reveal_words, self.rules.apply)
        self.practice = PracticeController(state, self, lists, self.board.put)
        self.words = WordsController(state, self._words_panel, lists, self._reveal_words)
        self.runner = runner = SearchRunner(state.search, self._search_changed, self._search_advanced)
        self.optimizer = OptimizerController(
            state, self, lists, runner, self.board.put, lambda: self._optimizer_panel.board
        )
        self.designs = DesignsController(state, self, lists, self.rules.apply, self.board.put, runner)
        self._arrange()

    def compose(self) -> ComposeResult:
        yield from (self._upper, self._optimizer_panel, self._summary)
        yield from (self.lists.runner, self.lists.finder)
        yield from (self.words.runner, self.practice.runner, self.runner.jobs, self.designs.runner)

    def commands(self) -> Iterator[Command]:
        for part in self.board, self.practice, self.words, self.lists, self.rules, self.optimizer:
            yield from part.commands()
        yield from self.words.ruling_commands()
        yield from self.designs.commands()
        yield Command("Share", "C", SHARE, self.practice.share, topic=Topic.FILES)
        yield Command("Resize", "z", self.state.next_zoom().value, self._zoom, footer=2, topic=Topic.VIEW)

    @property
    def holds_input(self) -> bool:
        return self.lists.work_waits or self.practice.runner.busy

    def home(self) -> Widget:
        return self._optimizer_panel.top if self.state.zoom is Zoom.OPTIMIZER else self._board_panel.input

    def open_files(self, paths: Sequence[str]) -> None:
        self.lists.load(paths[0])

    def on_mount(self) -> None:
        self.lists.load(self._first_list)

    def on_unmount(self) -> None:
        self.runner.end()

    def on_resize(self) -> None:
        if self.size.width:
            self._board_panel.fit(max(self.size.width * 2 // 5, _BOARD_ROOM))

    def on_paste(self, event: events.Paste) -> None:
        if paths := dropped_paths(event.text):
            self.post_message(self.Dropped(paths))
        else:
            self.board.paste(event.text)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._summary.offer_keys(typing=isinstance(event.widget, Input))

    # Sharing the height between the board with its words, and the optimizer

    @on(events.Click, "SummaryLine")
    def _zoom(self) -> None:
        if self.state.reading_list:  # whether the optimizer is folded depends on the list's proofs
            self.lists.with_setup("zoom", lambda _: self._zoom())
        else:
            self._set_zoom(self.state.next_zoom())

    def _set_zoom(self, zoom: Zoom) -> None:
        self.state.zoom = zoom
        keep_choice(self.state.store, "ruzzle.zoom", zoom)
        self._arrange()

    def _reveal_words(self) -> None:
        if self.state.zoom is Zoom.OPTIMIZER:
            self._set_zoom(Zoom.NONE)

    def _arrange(self) -> None:
        """The focus moves out of whatever is hidden."""
        upper, panel = self._upper, self._optimizer_panel
        whole, folded = self.state.zoom is Zoom.OPTIMIZER, self.state.optimizer_folded
        refocus = (whole and upper.has_focus_within) or (folded and panel.has_focus_within)
        upper.display, panel.display, self._summary.display = not whole, not folded, folded
        panel.set_class(whole, "-zoomed")
        if refocus:
            self.screen.set_focus(panel.top if whole else self._words_panel.list)

    # News from the controllers

    def _setup_changed(self) -> None:
        before, self._shown_setup = self._shown_setup, self.state.setup
        self.optimizer.follow_setup(before)
        self.board.follow_setup()
        self.words.follow_setup()
        self._read_entry()

    def _search_changed(self) -> None:
        self.state.remember_search()
        self._arrange()
        self._optimizer_panel.fit()
        self._search_advanced()
        self.refresh_bindings()

    def _search_advanced(self) -> None:
        search = self.state.search
        if self.state.optimizer_folded:
            self._summary.refresh()
        else:
            self._optimizer_panel.draw()
        word = "paused at" if search.status is SearchStatus.PAUSED else "best found"
        activity = f"{word} {search.progress.value:,}" if search.under_way else ""
        if activity != self._activity:
            self._activity = activity
            self.post_message(self.Activity("ruzzle", activity))

    # News from the panels

    @on(Input.Changed, "BoardInput")
    def _read_entry(self) -> None:
        self.board.read_entry()
        self.words.find(self._board_panel.input)

    @on(Input.Changed, "BoardInput")
    def _open_typed_share_text(self, event: Input.Changed) -> None:
        self.practice.read_entry(event.input)

    @on(WordList.Selected)
    def _trace(self) -> None:
        word = self._words_panel.list.word
        if word is None:
            self._board_panel.tiles.trace(())
        elif not self.words.runner.busy:  # or the word is of the board before, and its path means nothing
            self._board_panel.tiles.trace(word.path)

    @on(WordList.MeaningWanted)
    def _show_meaning(self, message: WordList.MeaningWanted) -> None:
        self.words.show_meaning(message.word)

    @on(TilePicker.Picked)
    def _filter_by_tile(self, message: TilePicker.Picked) -> None:
        self.words.filter_by_tile(message.square)

    @on(LineList.Chosen, "TopBoards")
    def _load_top_board(self) -> None:
        top = self._optimizer_panel.top
        if top.cursor is not None:
            self.board.put(top.boards[top.cursor].board)

    @on(TopBoards.Forget)
    def _forget_top_boards(self) -> None:
        self.optimizer.ask_to_forget()
