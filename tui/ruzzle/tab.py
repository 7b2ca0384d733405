"""The Ruzzle tab: joins the board, its words and the optimizer, and holds the keys."""

from collections.abc import Callable
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input

from engine.ruzzle import (
    BUNDLED_LISTS,
    DEFAULT_LIST,
    Board,
    Lexicon,
    Rules,
    deal_board,
    find_words,
    interpret_board,
    load_lexicon,
)
from engine.store import Store
from engine.text import plural
from tui.ruzzle.board_panel import BoardPanel
from tui.ruzzle.keys import key_pair
from tui.ruzzle.search_keys import SearchKeys
from tui.ruzzle.setup import Setup
from tui.ruzzle.word_list import WordList
from tui.ruzzle.words_panel import WordsPanel
from tui.widgets.file_picker import FilePicker
from tui.widgets.job_runner import JobRunner
from tui.widgets.picker import Choice


class RuzzleTab(SearchKeys):
    HELP = """Ruzzle

    A word is a path through neighbouring tiles, in any of eight directions, with no tile used twice.
    Tab moves between the entry, the words and the top boards. Letter keys work outside the entry."""
    BINDINGS = [
        *key_pair("f4 d", "deal", "Deal", "Deal a random board"),
        *key_pair("f9 w", "word_list", "List", "Choose the word list"),
        Binding("i", "edit", "Back to the entry", show=False, priority=True),
    ]

    def __init__(self, word_list: str | None, store: Store) -> None:
        super().__init__(store)
        self.lexicon: Lexicon | None = None
        self._source = word_list or DEFAULT_LIST
        self._sources = dict.fromkeys(BUNDLED_LISTS, "bundled")
        self._list_problem = ""
        self._when_loaded: dict[str, Callable[[Setup], None]] = {}
        self._entry = interpret_board("")
        self._board, self._words = BoardPanel(), WordsPanel()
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

    def typed_board(self) -> Board | None:
        return interpret_board(self._board.input.value).board

    def load_board(self, board: Board) -> None:
        self._board.input.put(board)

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
        self.with_setup("deal", lambda setup: self.load_board(deal_board(setup.lexicon)))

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
        self.change_setup(setup := Setup(source, lexicon, Rules(), (4, 4)))
        self.lexicon, self._source, self._list_problem = lexicon, source, ""
        self._sources[source] = plural(lexicon.word_count, "word")
        self._words.name_list(lexicon)
        self._read_entry()
        while self._when_loaded:
            self._when_loaded.popitem()[1](setup)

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

    def with_setup(self, purpose: str, work: Callable[[Setup], None]) -> None:
        """A key pressed while the list is being read takes effect once it is."""
        if self._loader.busy:
            self._when_loaded[purpose] = work
        elif self.setup:
            work(self.setup)
        else:
            self.notify("Choose a word list first, with F9.", severity="warning")
