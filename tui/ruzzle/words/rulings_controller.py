"""Allows and blocks words from the tab's word list."""

from collections.abc import Iterator

from engine.ruzzle.words.player import Ruling, write_ruling
from tui.commands import Command
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState
from tui.ruzzle.words.list_controller import ListController
from tui.ruzzle.words.rulings_dialog import Change, RulingsDialog
from tui.ruzzle.words.word_list import WordList


class RulingsController:
    def __init__(self, state: RuzzleState, words: WordList, lists: ListController) -> None:
        self._state, self._words, self._lists = state, words, lists

    def commands(self) -> Iterator[Command]:
        if self._words.words:
            yield Command("Block", "-", "Block the selected word", self._block)
        yield Command("My words", "+", "Allow a word, or review those allowed and blocked", self._review)

    def _block(self) -> None:
        if setup := self._state.setup:
            self._make(setup, Change(self._words.words[self._words.selected].text, Ruling.BLOCKED))

    def _review(self) -> None:
        def show(setup: Setup) -> None:
            dialog = RulingsDialog(setup.lexicon, setup.rulings)
            self._words.app.push_screen(dialog, lambda change: self._make(setup, change) if change else None)

        self._lists.with_setup("rulings", show)

    def _make(self, setup: Setup, change: Change) -> None:
        write_ruling(self._state.store, setup.source, *change)
        told = change.describe(setup.rules.language)
        self._words.notify(f"{told} Press + to review.", markup=False, timeout=3)
        self._lists.follow_rulings()
