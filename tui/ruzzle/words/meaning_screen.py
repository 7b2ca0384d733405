"""The dialog that shows what a word means."""

from collections.abc import Iterator
from functools import partial

from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from engine.ruzzle.languages import capitals
from engine.ruzzle.meanings.definition import Definition
from engine.ruzzle.meanings.lookup import Meaning, look_up
from engine.text import printable
from tui.commands import Command
from tui.theme import stylesheet
from tui.widgets.clipboard import copy_text
from tui.widgets.job_runner import JobRunner


class MeaningScreen(ModalScreen[None]):
    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "VerticalScroll"
    HELP = """Meaning

    From a WordNet or a dictionary for dict on this machine. Nothing is sent anywhere: the link to
    Wiktionary is yours to open."""

    def __init__(self, spelling: str, language: str, *, family: bool = False) -> None:
        super().__init__()
        self._look_up = partial(look_up, spelling, language, family=family)
        self._link = ""
        self._reader = JobRunner()
        self._dialog = VerticalScroll(Static("Looking it up…"), classes="dialog")
        self._dialog.border_title = Content(printable(capitals(spelling, language)))
        self._dialog.border_subtitle = "↑↓ scroll · c copy the link · esc close"

    def compose(self) -> ComposeResult:
        yield from (self._dialog, self._reader)

    def commands(self) -> Iterator[Command]:
        yield Command("Close", "escape enter q", "Close the meaning", self.dismiss)
        if self._link:
            yield Command("Copy", "c", "Copy the link to Wiktionary", partial(copy_text, self, self._link))

    def on_mount(self) -> None:
        self._reader.call(self._look_up, self._show)

    def _show(self, meaning: Meaning) -> None:
        self._link = meaning.link
        parts = [part for definition in meaning.definitions for part in _drawn(definition)]
        parts += [Static(Text(printable(note)), classes="prose") for note in meaning.notes]
        parts.append(Static(Text(meaning.link, Style(link=meaning.link, underline=True))))
        self._dialog.remove_children()
        self._dialog.mount_all(parts)


def _drawn(definition: Definition) -> Iterator[Static]:
    about = " · ".join(filter(None, [definition.part_of_speech, definition.source]))
    heading = Content.assemble((printable(definition.headword), "bold $accent"), "  ", printable(about))
    yield Static(heading, classes="heading")
    table = Table.grid(padding=(0, 1))
    for number, sense in enumerate(definition.senses, 1):
        text = Text("\n".join(printable(line.expandtabs()) for line in sense.split("\n")))
        table.add_row(*([f"{number:>2}"] if len(definition.senses) > 1 else []), text)
    yield Static(table, classes="prose")
