"""The words with their total and the name of the list, or a note on why there are none."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.ruzzle import Lexicon, Word
from engine.text import plural
from tui.ruzzle.word_list import WordList
from tui.theme import stylesheet

_MAX_NAME = 24


class WordsPanel(Vertical):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.list = WordList()
        self._note = Static(id="note")

    def compose(self) -> ComposeResult:
        yield self._note
        yield self.list

    def show(self, words: Sequence[Word]) -> None:
        if words:
            self.remove_class("-noting")
            self.list.show(words)
        else:
            self.note("No words on this board.")
        self.border_title = plural(len(words), "word")

    def note(self, text: str, advice: str = "", *, bad: bool = False) -> None:
        self.border_title = "Words"
        self.list.show(())
        self.add_class("-noting")
        self._note.update(Content.assemble((text, "$error" if bad else "$foreground"), "\n\n", advice))

    def name_list(self, lexicon: Lexicon | None) -> None:
        if lexicon is None:
            self.border_subtitle = "no word list"
            return
        name = Content(lexicon.name).truncate(_MAX_NAME, ellipsis=True).stylize("bold")
        self.border_subtitle = Content.assemble("list: ", name, f" ({lexicon.word_count:,})")
