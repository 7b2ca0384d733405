"""Opens practice from the tab, on the tab's board or a shared one, and copies a board as a short text."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from textual.widget import Widget
from textual.widgets import Input

from engine.ruzzle import Board, BoardError, Bonus, Lexicon, Square, WordListError, load_lexicon
from engine.ruzzle.practice.dealing import bonus_to_play
from engine.ruzzle.practice.record import RoundRecord
from engine.ruzzle.sharing.share_text import SharedBoard, write_share_text
from engine.ruzzle.words.catalog import list_for_language, shared_list
from engine.text import printable
from tui.commands import Command
from tui.ruzzle.board.controller import NO_BOARD
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState
from tui.ruzzle.words.list_controller import ListController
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


class PracticeController:
    def __init__(
        self,
        state: RuzzleState,
        tab: Widget,
        lists: ListController,
        put: Callable[[Board, Mapping[Square, Bonus]], None],
    ) -> None:
        """`put` makes a board the tab's own."""
        self.runner = JobRunner()
        self._state, self._tab, self._lists, self._put = state, tab, lists, put

    def commands(self) -> Iterator[Command]:
        yield Command("Practice", "p f10", "Practise: a timed round or a puzzle", self.practise, footer=3)

    def practise(self) -> None:
        state = self._state

        def play(setup: Setup) -> None:
            bonus = bonus_to_play(state.board, setup.rules, state.bonus) if state.board else {}
            self.show(replace(setup, family=state.family), state.board, bonus)

        self._lists.with_setup("practice", play)

    def share(self) -> None:
        state = self._state
        if state.setup and state.board:
            copy_board(self._tab, replace(state.setup, family=state.family), state.board, state.bonus)
        else:
            self._tab.notify(NO_BOARD, severity="warning")

    def open_shared(self, shared: SharedBoard) -> None:
        """The tab keeps its own board, list and rules, so the shared words stay unseen."""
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
        self.runner.call(work, partial(self._play_shared, shared, source), refuse)

    def read_entry(self, entry: Input) -> None:
        """Some terminals paste by typing, so the text may arrive in the entry a sign at a time."""
        with suppress(BoardError):
            if shared := shared_board_in(entry.value):
                entry.value = ""
                self.open_shared(shared)

    def _play_shared(self, shared: SharedBoard, source: str, lexicon: Lexicon) -> None:
        if lexicon.name.lower() != shared.word_list:
            text = f"Its list, {shared.word_list}, is not here. You play it with {lexicon.name}."
            self._tab.notify(
                printable(text), title="Shared board", severity="warning", markup=False, timeout=15
            )
        # Someone else's text may turn the family filter on, but not off.
        family = shared.family or self._state.family
        setup = Setup(source, lexicon, shared.rules, shared.board.size, family=family)
        self.show(setup, shared.board, shared.bonus, "the shared board")

    def show(
        self, setup: Setup, board: Board | None, bonus: Mapping[Square, Bonus], called: str = "my board"
    ) -> None:
        # Imported on first use, so that the tab does not wait for it.
        from tui.ruzzle.practice.screen import PracticeScreen

        store, on_ruling = self._state.store, self._lists.follow_rulings
        screen = PracticeScreen(
            setup, board, bonus, store=store, study=self._study, called=called, on_ruling=on_ruling
        )
        self._tab.app.push_screen(screen)

    def _study(self, record: RoundRecord) -> None:
        self._put(record.deal.board, record.deal.bonus)
        setup, rules = self._state.setup, record.rules
        now = setup and (setup.source, setup.rules.game, setup.rules.shortest)
        if now != (record.source, rules.game, rules.shortest):
            played = f"{rules.game.title()} with {printable(record.list_name)}, from {rules.shortest} letters"
            self._tab.notify(f"That round was {played}. The tab keeps its own list and rules.", markup=False)
