"""The Ruzzle tab: joins the board, its words and the optimizer, and holds the keys."""

from collections.abc import Callable
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input

from engine.errors import PuzzleError
from engine.ruzzle import (
    BUNDLED_LISTS,
    DEFAULT_LIST,
    Board,
    Lexicon,
    Optimizer,
    deal_board,
    find_words,
    interpret_board,
    load_lexicon,
)
from engine.text import plural
from tui.ruzzle.board_panel import BoardPanel
from tui.ruzzle.dashboard import Dashboard, State
from tui.ruzzle.strategy_picker import StrategyPicker
from tui.ruzzle.word_list import WordList
from tui.ruzzle.words_panel import WordsPanel
from tui.widgets.file_picker import FilePicker
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList
from tui.widgets.picker import Choice
from tui.widgets.tab import PuzzleTab


def _keys(keys: str, action: str, label: str, explanation: str) -> list[Binding]:
    """The first key works in the entry too, and is the one that the footer shows."""
    first, letter = keys.split()
    display = first.upper() if first[1:].isdigit() else None
    return [
        Binding(first, action, label, key_display=display, tooltip=explanation),
        Binding(letter, action, label, show=False, tooltip=explanation),
    ]


class RuzzleTab(PuzzleTab):
    HELP = """Ruzzle

    A word is a path through neighbouring tiles, in any of eight directions, with no tile used twice.
    Tab moves between the entry, the words and the top boards. Letter keys work outside the entry."""
    BINDINGS = [
        *_keys("f4 d", "deal", "Deal", "Deal a random board"),
        *_keys("f5 s", "search", "Search", "Start, pause or resume the search"),
        *_keys("f5 s", "pause", "Pause", "Start, pause or resume the search"),
        *_keys("f5 s", "resume", "Resume", "Start, pause or resume the search"),
        *_keys("f6 x", "stop", "Stop", "Stop the search and keep its results"),
        *_keys("f7 m", "improve", "From mine", "Start a search from my board"),
        *_keys("f8 t", "strategy", "Strategy", "Choose the search's strategy"),
        *_keys("f9 w", "word_list", "List", "Choose the word list"),
        *_keys("ctrl+l b", "load", "Load", "Load the best board into the word list"),
        *_keys("ctrl+r r", "reset", "Reset", "Stop the search and clear its results"),
        Binding("i", "edit", "Back to the entry", show=False, priority=True),
    ]

    def __init__(self, word_list: str | None) -> None:
        super().__init__()
        self.lexicon: Lexicon | None = None
        self._source = word_list or DEFAULT_LIST
        self._sources = dict.fromkeys(BUNDLED_LISTS, "bundled")
        self._list_problem = ""
        self._when_loaded: dict[str, Callable[[Lexicon], None]] = {}
        self._entry = interpret_board("")
        self._board, self._words, self._dashboard = BoardPanel(), WordsPanel(), Dashboard()
        self._loader, self._finder = JobRunner(), JobRunner()

    def compose(self) -> ComposeResult:
        yield Horizontal(self._board, self._words)
        yield self._dashboard
        yield self._loader
        yield self._finder

    def on_mount(self) -> None:
        self._load_list(self._source)

    def on_resize(self) -> None:
        if self.size.width:
            self._board.fit(self.size.width * 2 // 5)

    def home(self) -> Widget:
        return self._board.input

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        dashboard = self._dashboard
        return {
            "search": not dashboard.searching,
            "pause": dashboard.state is State.RUNNING,
            "resume": dashboard.state is State.PAUSED,
            "stop": dashboard.searching,
            "load": dashboard.state is not State.READY,
            "reset": dashboard.state is not State.READY,
        }.get(action, True)

    @on(Dashboard.Changed)
    def _offer_keys(self) -> None:
        self.refresh_bindings()

    # The board and its words

    @on(Input.Changed)
    def _read_entry(self) -> None:
        self._entry = entry = interpret_board(self._board.input.value)
        self._board.show(entry)
        self._finder.abandon()
        if self._list_problem:
            self._words.note(self._list_problem, "F9 chooses another word list.", bad=True)
        elif not self._board.input.value.strip():
            self._words.note("Type or paste a board to see its words.", "F4 deals a random one.")
        elif entry.board is None:
            self._words.note(entry.hint, bad=entry.mistaken)
        elif self.lexicon is None:
            self._words.note("Reading the word list…")
        else:
            self._finder.call(partial(find_words, entry.board, self.lexicon), self._words.show)

    @on(WordList.Selected)
    def _trace(self, message: WordList.Selected) -> None:
        # A word of the board before must not be traced on this one.
        if self._entry.board and not self._finder.busy and message.word in self._words.list.words:
            self._board.tiles.trace(message.word.path)

    def on_paste(self, event: events.Paste) -> None:
        self._board.input.select_all()
        self._board.input.paste(event.text)

    def action_edit(self) -> None:
        self.screen.set_focus(self._board.input)

    def action_deal(self) -> None:
        self._with_list("deal", lambda lexicon: self._board.input.put(deal_board(lexicon)))

    # The word list

    def action_word_list(self) -> None:
        choices = [Choice(source, source, detail) for source, detail in self._sources.items()]
        self.app.push_screen(FilePicker("Word list", choices, current=self._source), self._load_list)

    def _load_list(self, source: str | None) -> None:
        if source:
            self._words.border_subtitle = "reading the word list…"
            self._loader.call(
                partial(load_lexicon, source), partial(self._use_list, source), self._refuse_list
            )

    def _use_list(self, source: str, lexicon: Lexicon) -> None:
        if self.lexicon and (source, lexicon.word_count) != (self._source, self.lexicon.word_count):
            if self._dashboard.state is not State.READY:
                self.notify("The optimizer was reset, since its counts were for the other list.")
            self._dashboard.reset()
        self.lexicon, self._source, self._list_problem = lexicon, source, ""
        self._sources[source] = plural(lexicon.word_count, "word")
        self._words.name_list(lexicon)
        self._read_entry()
        while self._when_loaded:
            self._when_loaded.popitem()[1](lexicon)

    def _refuse_list(self, reason: str) -> None:
        self._when_loaded.clear()
        self._words.name_list(self.lexicon)
        if self.lexicon:
            self.notify(
                reason, title="The word list is unchanged", severity="error", markup=False, timeout=10
            )
        else:
            self._list_problem = reason
            self._read_entry()

    def _with_list(self, purpose: str, work: Callable[[Lexicon], None]) -> None:
        """A key pressed while the list is being read takes effect once it is."""
        if self._loader.busy:
            self._when_loaded[purpose] = work
        elif self.lexicon:
            work(self.lexicon)
        else:
            self.notify("Choose a word list first, with F9.", severity="warning")

    # The optimizer

    def action_search(self) -> None:
        self._with_list("search", partial(self._search, None))

    def action_improve(self) -> None:
        if board := interpret_board(self._board.input.value).board:
            self._with_list("search", partial(self._search, board))
        else:
            self.notify("Type a whole board first, or deal one with F4.", severity="warning")

    def _search(self, start: Board | None, lexicon: Lexicon) -> None:
        try:
            self._dashboard.start(Optimizer(lexicon, strategy=self._dashboard.strategy, start=start))
        except PuzzleError as error:
            self.notify(str(error), severity="error", markup=False)

    def action_pause(self) -> None:
        self._dashboard.toggle_pause()

    def action_resume(self) -> None:
        self._dashboard.toggle_pause()

    def action_stop(self) -> None:
        self._dashboard.stop()

    def action_reset(self) -> None:
        self._dashboard.reset()

    def action_strategy(self) -> None:
        self.app.push_screen(StrategyPicker(self._dashboard.strategy), self._use_strategy)

    def _use_strategy(self, strategy: str | None) -> None:
        if strategy and strategy != self._dashboard.strategy:
            self._dashboard.choose_strategy(strategy)
            if self._dashboard.searching:
                self.action_search()

    def action_load(self) -> None:
        if boards := self._dashboard.top.boards:
            self._board.input.put(boards[0].board)

    @on(LineList.Chosen, "TopBoards")
    def _load_chosen(self) -> None:
        top = self._dashboard.top
        if top.cursor is not None:
            self._board.input.put(top.boards[top.cursor].board)
