"""The words with their totals, order and filters, or a note on why there are none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from engine.ruzzle import Board, Square, Word
from engine.ruzzle.languages import capitals, folding_notice
from engine.ruzzle.preferences import WordOrder
from engine.text import plural
from tui.commands import Command
from tui.ruzzle.setup import Setup
from tui.ruzzle.words.view import Group, WordView
from tui.ruzzle.words.word_list import WordList
from tui.theme import stylesheet
from tui.widgets.text_field import TextField

_LABEL_WIDTH = 33  # what the frame has room for at 80 columns


class WordFilter(TextField):
    """The field that narrows the words as it is typed in."""

    HELP = """Filter

    Only the words that hold this text are listed."""

    def __init__(self) -> None:
        super().__init__(placeholder="Words that hold…")
        self.display = False

    def commands(self) -> Iterator[Command]:
        yield Command("Keep", "enter down", "Keep the filter", self.screen.focus_next)
        yield Command("Drop", "escape", "Drop the filter", self.drop)

    def open(self) -> None:
        self.display = True
        self.screen.set_focus(self)

    def drop(self) -> None:
        if self.has_focus:
            self.screen.focus_next()
        self.value, self.display = "", False


class WordsPanel(Vertical):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.list, self.filter = WordList(id="words"), WordFilter()
        self.view = WordView()
        self._note, self._status = Static(id="note"), Static(id="status")
        self._found: Sequence[Word] | None = None
        self._group: Callable[[WordView], list[Group]] = lambda view: []
        self._caveat = ""
        self._shown: tuple[Board, Setup] | None = None

    def compose(self) -> ComposeResult:
        yield from (self.filter, self._status, self._note, self.list)

    def show(self, words: Sequence[Word], *, board: Board, setup: Setup, typed: str = "") -> None:
        language = setup.rules.language
        self._found, self.list.with_points, self.list.language = words, setup.has_points, language
        self._caveat = "\n".join(filter(None, [folding_notice(typed, language), setup.caveat(board)]))

        def tile(square: Square) -> str:
            return capitals(setup.rules.spelling(board[square]), language)

        self._group = lambda view: view.apply(words, setup.lexicon, tile)
        before, self._shown = self._shown, (board, setup)
        ruled = before and before[0] == board and before[1].rulings != setup.rulings
        self.look(self.view, self.list.selected if ruled else 0)  # to block several in a row

    def look(self, view: WordView, place: int = 0) -> None:
        self.view = view
        if (found := self._found) is None:
            return
        if view.order is WordOrder.POINTS and not self.list.with_points:
            view = replace(view, order=WordOrder.LENGTH)
        self.list.show(self._group(view), place)
        shown = self.list.words
        self.set_class(not shown, "-noting")
        self._note.update("No word passes the filters." if found else "No words on this board.")
        title = ("" if len(shown) == len(found) else f"{len(shown):,} of ") + plural(len(found), "word")
        points = plural(sum(word.points for word in shown), "point")
        self.border_title = f"{title} · {points}" if self.list.with_points else title
        tile = view.tile and f"using row {view.tile[0] + 1}, column {view.tile[1] + 1}"
        filters = ", ".join(filter(None, ["common words" if view.common else "", tile]))
        self._say(filters and f"Only {filters} · esc all", self._caveat)

    def note(self, text: str, advice: str = "", *, bad: bool = False) -> None:
        self.border_title, self._found = "Words", None
        self.list.show(())
        self._say()
        self.add_class("-noting")
        self._note.update(Content.assemble((text, "$error" if bad else "$foreground"), "\n\n", advice))

    def name_list(self, setup: Setup | None) -> None:
        if setup is None:
            self.border_subtitle = "no word list"
            return
        lexicon = setup.lexicon
        edited = ", edited" if setup.original and lexicon is not setup.original else ""
        count = f" ({lexicon.word_count:,}{edited})"
        name = Content(lexicon.name).truncate(_LABEL_WIDTH - len(count), ellipsis=True).stylize("bold")
        prefix = "list: " if len("list: " + count) + name.cell_length <= _LABEL_WIDTH else ""
        self.border_subtitle = Content.assemble(prefix, name, count)

    def _say(self, *lines: str) -> None:
        self._status.update(Content("\n".join(filter(None, lines))))
        self._status.display = any(lines)

    @on(Input.Changed)
    def _narrow(self, event: Input.Changed) -> None:
        event.stop()
        self.list.chosen = self.screen.focused is self.list
        self.look(replace(self.view, text=event.value))
