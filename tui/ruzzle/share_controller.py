"""Copies a board as a short text, and opens such a text in practice without showing its words."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from textual.widget import Widget
from textual.widgets import Input

from engine.ruzzle import Board, BoardError, Bonus, Lexicon, Square, WordListError, load_lexicon
from engine.ruzzle.sharing.share_text import SharedBoard, write_share_text
from engine.ruzzle.words.catalog import list_for_language, shared_list
from engine.text import printable
from tui.commands import Command
from tui.ruzzle.board.controller import NO_BOARD
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState
from tui.widgets.clipboard import copy_text
from tui.widgets.job_runner import JobRunner
from tui.wording.share_text import shared_board_in

SHARE = "Share the board: copy it as a short text"


def copy_board(widget: Widget, setup: Setup, board: Board, bonus: Mapping[Square, Bonus]) -> None:
    text = write_share_text(
        SharedBoard(
            board=board, bonus=bonus, rules=setup.rules, word_list=setup.lexicon.name, family=setup.family
        )
    )
    widget.notify(text, title="Paste this into puzzletui to play it", markup=False, timeout=15)
    copy_text(widget, text)


class ShareController:
    def __init__(
        self, state: RuzzleState, tab: Widget, play: Callable[[Setup, Board, Mapping[Square, Bonus]], None]
    ) -> None:
        """`play` opens practice."""
        self.runner = JobRunner()
        self._state, self._tab, self._play = state, tab, play

    def commands(self) -> Iterator[Command]:
        yield Command("Share", "C", SHARE, self.copy)

    def copy(self) -> None:
        state = self._state
        if state.setup and state.board:
            copy_board(self._tab, replace(state.setup, family=state.family), state.board, state.bonus)
        else:
            self._tab.notify(NO_BOARD, severity="warning")

    def open(self, shared: SharedBoard) -> None:
        """The tab keeps its own board, list and rules."""
        refuse = partial(self._tab.notify, title="Shared board", severity="error", markup=False, timeout=15)
        try:
            store = self._state.store
            source = (
                shared_list(shared.word_list, store) or list_for_language(shared.rules.language, store)
            ).source
        except WordListError as error:
            refuse(printable(str(error)))
            return
        work = partial(load_lexicon, source, language=shared.rules.language)
        self.runner.call(work, partial(self._begin, shared, source), refuse)

    def read_entry(self, entry: Input) -> None:
        """Some terminals paste by typing, so the text may arrive in the entry a sign at a time."""
        with suppress(BoardError):
            if shared := shared_board_in(entry.value):
                entry.value = ""
                self.open(shared)

    def _begin(self, shared: SharedBoard, source: str, lexicon: Lexicon) -> None:
        if lexicon.name.lower() != shared.word_list:
            text = f"Its list, {shared.word_list}, is not here. You play it with {lexicon.name}."
            self._tab.notify(
                printable(text), title="Shared board", severity="warning", markup=False, timeout=15
            )
        # Someone else's text may turn the family filter on, but not off.
        family = shared.family or self._state.family
        setup = Setup(source, lexicon, shared.rules, shared.board.size, family=family)
        self._play(setup, shared.board, shared.bonus)
