"""Chooses the word list and reads it in the background."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from engine.jobs import Job, Limits
from engine.ruzzle import (
    BUNDLED_LISTS,
    LANGUAGES,
    Lexicon,
    frequency_file,
    list_for_language,
    load_lexicon,
    set_frequency_file,
)
from engine.ruzzle.languages import OTHER
from engine.ruzzle.words.catalog import known_lists
from engine.ruzzle.words.detection import GUESSES
from engine.ruzzle.words.frequencies import RATED
from engine.ruzzle.words.installed import locate
from engine.ruzzle.words.player import read_rulings, stored_source, with_rulings
from engine.text import plural, printable
from tui.commands import Command, Topic
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState
from tui.widgets.file_picker import FilePicker
from tui.widgets.job_runner import JobRunner
from tui.widgets.picker import Choice

_NOTES, _FREQUENCIES, _NO_FILE = "\0", "\0\0", "\0\0\0"  # no file has these paths
_NAME_COLUMN = 18


class ListReading(Job[str, Lexicon]):
    """A job, so that the tab can show its progress and give it up."""

    def __init__(self, load: Callable[..., Lexicon]) -> None:
        """`load` is `load_lexicon` with all its arguments but `progress`."""
        super().__init__(Limits())
        self._load = load
        self._text = ""

    @property
    def progress(self) -> str:
        """Nothing until there is a share to tell."""
        return self._text

    def _work(self) -> Lexicon:
        lexicon = self._load(progress=self._report)
        lexicon.narrowed()  # remembered: with a large alphabet, the optimizer's panel would wait for it
        return lexicon

    def _report(self, stage: str, share: float | None) -> None:
        if self._checkpoint():
            raise InterruptedError  # nobody waits for this list any more, and it may take a gigabyte
        if share is not None:
            self._text = f"{stage} {share:.0%}"
        elif self._text:
            self._text = stage


class MissingList(FilePicker):
    """Says how to get a language's word list, and offers to open one."""

    DEFAULT_CSS = "MissingList { #advice { margin-bottom: 1; } LineList { height: 7; } }"

    def __init__(self, language: str, advice: str) -> None:
        super().__init__(f"{language} word list", [])
        self._advice = advice

    def on_mount(self) -> None:
        self.query_one(".dialog").mount(Static(Content(self._advice), id="advice"), before=0)


class ListNotes(ModalScreen[None]):
    """All that the reader has to say about a list."""

    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        self._lexicon = lexicon

    def compose(self) -> ComposeResult:
        lexicon = self._lexicon
        lines = f"{plural(lexicon.word_count, 'word')}, in {LANGUAGES[lexicon.language]}.", *lexicon.notices
        dialog = VerticalScroll(Static(Content("\n\n".join(map(printable, lines)))), classes="dialog")
        dialog.border_title, dialog.border_subtitle = Content(printable(lexicon.name)), "esc close"
        yield dialog

    def commands(self) -> Iterator[Command]:
        yield Command("Close", "escape enter q", "Close the notes", self.dismiss)


def _notice_line(lexicon: Lexicon) -> str:
    """Short enough for one line of a toast at 80 columns. A guess at the language matters most."""
    if any(notice.startswith(GUESSES) for notice in lexicon.notices):
        gist = f"Read as {LANGUAGES[lexicon.language].split()[0]}"
    elif rated := next((notice for notice in lexicon.notices if notice.startswith(RATED)), None):
        gist = rated.partition(", going")[0] if rated.startswith(f"{RATED}:") else "Frequency file not used"
    else:
        gist = f"{lexicon.skipped:,} skipped" if lexicon.skipped else "List read"
    return f"{gist} · notes in F9"


class ListController:
    def __init__(
        self, state: RuzzleState, tab: Widget, on_change: Callable[[], None], on_progress: Callable[[], None]
    ) -> None:
        """`on_change` hears that a list is being read, has been read, or could not be."""
        self.runner, self.finder = JobRunner(), JobRunner()
        self._state, self._tab, self._on_change = state, tab, on_change
        self._on_progress = on_progress
        self._waiting: dict[str, Callable[[Setup], None]] = {}

    def commands(self) -> Iterator[Command]:
        yield Command(
            "Word list", "w f9", "Choose the word list or language", self.choose, footer=6, topic=Topic.WORDS
        )

    @property
    def work_waits(self) -> bool:
        return bool(self._waiting) or self.finder.busy

    def with_setup(self, purpose: str, work: Callable[[Setup], None]) -> None:
        """Do the work as soon as the list is read. Later work for the same purpose replaces it."""
        if self._state.reading_list:
            self._waiting[purpose] = work
        elif self._state.setup:
            work(self._state.setup)
        else:
            self._tab.notify("Choose a word list first, with F9.", severity="warning")

    def choose(self) -> None:
        chosen = self._state.preferences
        choices = [Choice(name, name, "English · bundled") for name in BUNDLED_LISTS]
        for source, code in chosen.languages.items():
            if source not in BUNDLED_LISTS:
                folder, name = os.path.split(source)
                choices.append(Choice(source, name, f"{LANGUAGES[code]} · {folder}"))
        language_now = self._state.setup and self._state.setup.rules.language
        by_language = sorted(known_lists(), key=lambda found: LANGUAGES[found.language or OTHER])
        for found in sorted(
            by_language, key=lambda found: (found.language != language_now, not found.language)
        ):
            if found.origin != "bundled" and found.source not in chosen.languages:
                language = f"{LANGUAGES[found.language]} · " if found.language else ""
                choices.append(Choice(found.source, os.path.basename(found.source), language + found.origin))  # noqa: PTH119
        if setup := self._state.setup:
            place = next((at for at, choice in enumerate(choices, 1) if choice.value == setup.source), 0)
            rated = "rated; name another file" if setup.lexicon.rates_commonness else "name a frequency file"
            choices.insert(place, Choice(_FREQUENCIES, "  └ Common words", rated))
            if notices := (setup.original or setup.lexicon).notices:
                choices.insert(place, Choice(_NOTES, "  ├ Notes", f"{len(notices)} on how it was read"))
        choices = [replace(choice, label=choice.label.ljust(_NAME_COLUMN)) for choice in choices]
        picker = FilePicker("Word list", choices, current=chosen.source, forget=self._forget)
        self._tab.app.push_screen(picker, self._chosen)

    def _chosen(self, source: str | None) -> None:
        setup = self._state.setup
        if setup and source == _NOTES:
            self._tab.app.push_screen(ListNotes(setup.original or setup.lexicon))
        elif setup and source == _FREQUENCIES:
            self._choose_frequencies(setup)
        else:
            self.load(source)

    def _choose_frequencies(self, setup: Setup) -> None:
        language, choices = setup.lexicon.language, []
        if file := frequency_file(language):
            choices = [Choice(str(file), file.name, "in use"), Choice(_NO_FILE, "No file", "stop using it")]

        def name(path: str) -> None:
            self.finder.call(
                partial(set_frequency_file, None if path == _NO_FILE else path, lexicon=setup.lexicon),
                partial(self.load, setup.source),
                partial(self._tab.notify, severity="error", markup=False, timeout=10),
            )

        FilePicker(f"{LANGUAGES[language]} word frequencies: a word and its count a line", choices).ask(name)

    def choose_language(self, language: str) -> None:
        """Load the language's list, or say how to get one."""
        load = partial(self.load, language=language)
        self.finder.call(
            partial(list_for_language, language, self._state.store),
            lambda found: load(found.source),
            lambda advice: MissingList(LANGUAGES[language], advice).ask(load),
        )

    def load(self, source: str | None, language: str | None = None) -> None:
        if source:
            source = source if source in BUNDLED_LISTS else locate(source)
            key = stored_source(source)
            language = language or self._state.preferences.languages.get(key)
            work = partial(load_lexicon, source, language=language)
            self.runner.start(ListReading(work), partial(self._use, key), self._advance, self._refuse)
            self._state.reading_list, self._state.list_progress = True, ""
            self._on_change()

    def _advance(self, progress: str) -> None:
        if progress != self._state.list_progress:
            self._state.list_progress = progress
            self._on_progress()

    def follow_rulings(self) -> None:
        """Make the list anew, after a word was allowed or blocked. A list on its way takes them up itself."""
        if (setup := self._state.setup) and not self._state.reading_list:
            self._state.reading_list = True
            self._rule(setup.source, setup.original or setup.lexicon)

    def _forget(self, source: str) -> bool:
        chosen = self._state.preferences
        if source in BUNDLED_LISTS or source == chosen.source or source not in chosen.languages:
            return False
        del chosen.languages[source]
        chosen.save(self._state.store)
        return True

    def _use(self, source: str, lexicon: Lexicon) -> None:
        state = self._state
        known = state.preferences.languages.get(source) == lexicon.language
        if lexicon.notices and source not in BUNDLED_LISTS and (state.setup or not known):
            self._tab.notify(_notice_line(lexicon), timeout=8)
        self._rule(source, lexicon)

    def _rule(self, source: str, lexicon: Lexicon) -> None:
        """The edited list is made in the background, and remembered, so the setup finds it ready."""
        if rulings := read_rulings(self._state.store, source):
            work = partial(with_rulings, lexicon, rulings)
            self.runner.call(work, lambda _: self._adopt(source, lexicon), self._refuse)
        else:
            self._adopt(source, lexicon)

    def _adopt(self, source: str, lexicon: Lexicon) -> None:
        self._state.reading_list = False
        setup = self._state.use_list(source, lexicon)
        self._on_change()
        while self._waiting:
            self._waiting.popitem()[1](setup)

    def _refuse(self, reason: str) -> None:
        self._waiting.clear()
        self._state.reading_list = False
        if self._state.setup:
            title = "The word list is unchanged"
            self._tab.notify(reason, title=title, severity="error", markup=False, timeout=10)
        else:
            self._state.list_problem = reason
        self._on_change()
