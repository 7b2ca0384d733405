"""Finds the board's words, and orders, filters, exports, allows and blocks them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.ruzzle import Board, Square, Word, find_words
from engine.ruzzle.preferences import WordOrder
from engine.ruzzle.words.lexicon import NOT_RATED
from engine.ruzzle.words.player import Ruling, write_ruling
from engine.storage.outputs import write_output
from engine.store.app_settings import keep_choice, stored_choice
from engine.text import plural, printable
from tui.commands import Command, Topic
from tui.ruzzle.board.entry import BoardInput
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState
from tui.ruzzle.words.list_controller import ListController
from tui.ruzzle.words.panel import WordsPanel
from tui.ruzzle.words.rulings_dialog import Change, RulingsDialog
from tui.ruzzle.words.view import WordView, as_csv
from tui.widgets.job_runner import JobRunner
from tui.widgets.prompt import ask_where_to_save

_COMMON = "ruzzle.common"


class WordsController:
    def __init__(
        self, state: RuzzleState, panel: WordsPanel, lists: ListController, reveal: Callable[[], None]
    ) -> None:
        """`reveal` brings the words back into view, if the optimizer has the whole height."""
        self.runner = JobRunner()
        self._state, self._panel, self._lists, self._reveal = state, panel, lists, reveal
        self._board: Board | None = None  # the one whose words are listed, or being found
        panel.view = WordView(WordOrder.load(state.store), common=stored_choice(state.store, _COMMON, False))

    def commands(self) -> Iterator[Command]:
        sentence = "Order by length, points, alphabet, stem or starting tile"
        yield Command("Order", "o ctrl+n", sentence, self.next_order, topic=Topic.VIEW)
        yield Command("Filter", "/ f", "Filter the words by text", self.filter_by_text, topic=Topic.WORDS)
        yield Command("Common words", "a", "Common words only, or all", self.toggle_common, topic=Topic.VIEW)
        if self._panel.screen.focused is self._panel.list:
            yield Command("All words", "escape", "Drop every filter", self.drop_filters, topic=Topic.MORE)
        yield Command("Export", "e", "Export the listed words", self.export, topic=Topic.FILES)

    def ruling_commands(self) -> Iterator[Command]:
        if self._panel.list.word:
            yield Command("Block", "-", "Block the selected word", self._block, topic=Topic.MORE)
        review = partial(self._lists.with_setup, "rulings", self._review)
        yield Command(
            "My words", "+", "Allow a word, or review those allowed and blocked", review, topic=Topic.MORE
        )

    def follow_setup(self) -> None:
        panel, setup = self._panel, self._state.setup
        if self._state.reading_list:
            panel.border_subtitle = self._state.list_progress or "reading the word list…"
        else:
            panel.name_list(setup)
        if setup and not setup.lexicon.rates_commonness:
            panel.view = replace(panel.view, common=False)

    def find(self, entry: BoardInput) -> None:
        """List the board's words, or say why there are none."""
        state, panel, board, setup = self._state, self._panel, self._state.board, self._state.setup
        if board != self._board:
            self._board, panel.view = board, replace(panel.view, tile=None)
            panel.list.chosen = False
        self.runner.abandon()
        if state.list_problem:
            panel.note(state.list_problem, "F9 chooses another word list.", bad=True)
        elif not entry.value.strip():
            panel.note("Type or paste a board to see its words.", "F4 deals a random one.")
        elif board is None:
            reading = entry.typed.entry
            panel.note(reading.hint, bad=reading.mistaken)
        elif setup is None:
            panel.note("Reading the word list…")
        else:
            self.runner.call(
                partial(find_words, board, setup.lexicon, rules=setup.rules, bonus=state.bonus),
                partial(panel.show, board=board, setup=setup, typed=entry.value),
            )

    def show_meaning(self, word: Word) -> None:
        # Imported on first use, so that the tab does not wait for it.
        from tui.ruzzle.words.meaning_screen import MeaningScreen

        if setup := self._state.setup:
            self._panel.app.push_screen(MeaningScreen(word.spelling, setup.lexicon.language))

    def next_order(self) -> None:
        orders = [each for each in WordOrder if each is not WordOrder.POINTS or self._panel.list.with_points]
        now = self._panel.view.order
        order = orders[(orders.index(now if now in orders else WordOrder.LENGTH) + 1) % len(orders)]
        order.save(self._state.store)
        self._look(replace(self._panel.view, order=order))

    def filter_by_text(self) -> None:
        self._reveal()
        self._panel.filter.open()

    def filter_by_tile(self, square: Square) -> None:
        view = self._panel.view
        self._look(replace(view, tile=None if view.tile == square else square))

    def toggle_common(self) -> None:
        if (setup := self._state.setup) and setup.lexicon.rates_commonness:
            self._look(replace(self._panel.view, common=not self._panel.view.common))
            keep_choice(self._state.store, _COMMON, self._panel.view.common)
        else:
            self._panel.notify(f"This word list {NOT_RATED}.", severity="warning")

    def drop_filters(self) -> None:
        self._panel.filter.drop()
        if (view := WordView(self._panel.view.order)) != self._panel.view:
            keep_choice(self._state.store, _COMMON, view.common)
            self._look(view)

    def export(self) -> None:
        panel, listed = self._panel, self._panel.list
        if not (self._board and listed.words):
            panel.notify("There are no words to export.", severity="warning")
            return
        data, count = as_csv(listed.words, with_points=listed.with_points), plural(len(listed.words), "word")

        def saved(path: Path, _: None) -> None:
            panel.notify(printable(f"Saved {count} to {path}"), markup=False)

        save = partial(write_output, data=data)
        ask_where_to_save(panel, f"Export {count}", str(self._board), ".csv", save, saved)

    def _block(self) -> None:
        if (setup := self._state.setup) and (word := self._panel.list.word):
            self._rule(setup, Change(word.text, Ruling.BLOCKED))

    def _review(self, setup: Setup) -> None:
        self._panel.app.push_screen(RulingsDialog(setup.lexicon, setup.rulings), partial(self._rule, setup))

    def _rule(self, setup: Setup, change: Change | None) -> None:
        if change:
            write_ruling(self._state.store, setup.source, *change)
            told = change.describe(setup.rules.language)
            self._panel.notify(f"{told} Press + to review.", markup=False, timeout=3)
            self._lists.follow_rulings()

    def _look(self, view: WordView) -> None:
        self._reveal()
        self._panel.look(view)
