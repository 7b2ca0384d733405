"""Allows a word that a round refused, and blocks one that it counted."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.ruzzle import Attempt, Lexicon, Round, Verdict
from engine.ruzzle.words.player import Ruling, read_rulings, write_ruling
from engine.store import Store
from tui.commands import Command, Topic
from tui.ruzzle.practice.session import PracticeSession
from tui.ruzzle.practice.side_panel import SidePanel
from tui.ruzzle.setup import Setup
from tui.ruzzle.words.rulings_dialog import Change, RulingsDialog
from tui.widgets.job_runner import JobRunner


class RulingsController:
    def __init__(
        self, session: PracticeSession, store: Store, side: SidePanel, on_change: Callable[[], object]
    ) -> None:
        self.runner = JobRunner()
        self._session, self._store, self._side, self._on_change = session, store, side, on_change
        self._refused: list[str] = []  # in this round, the latest first
        self._to_count: list[str] = []  # allowed, and waiting for the list to be made

    def commands(self) -> Iterator[Command]:
        if self._session.playing:
            if self._refused:
                allow = partial(self._make, Change(self._refused[0], Ruling.ALLOWED))
                yield Command(
                    "Allow word",
                    "+",
                    "Allow the word that was last refused",
                    allow,
                    footer=2,
                    topic=Topic.WORDS,
                )
            return
        if self._session.round and (word := self._side.words.word):
            block = partial(self._make, Change(word.text, Ruling.BLOCKED))
            yield Command("Block word", "-", "Block the selected word", block, footer=5, topic=Topic.WORDS)
        yield Command(
            "My words",
            "+",
            "Allow a word, or review those allowed and blocked",
            self._review,
            topic=Topic.WORDS,
        )

    def begin(self) -> None:
        self._refused, self._to_count = [], []

    def note(self, attempt: Attempt) -> None:
        if attempt.verdict is Verdict.NOT_IN_LIST:
            self._refused = list(dict.fromkeys([attempt.text, *self._refused]))
            self._side.refresh_bindings()

    def _review(self) -> None:
        def show(lexicon: Lexicon) -> None:
            if self._side.screen.is_active and not self._session.playing:
                dialog = RulingsDialog(lexicon, read_rulings(self._store, self._setup.source), self._refused)
                self._side.app.push_screen(dialog, lambda change: self._make(change) if change else None)
            self._follow(self._session.round, lexicon)

        self.runner.call(self._session.lexicon, show)

    @property
    def _setup(self) -> Setup:
        return (self._session.current or self._session).setup

    def _make(self, change: Change) -> None:
        write_ruling(self._store, self._setup.source, *change)
        self._refused = [word for word in self._refused if word != change.word]
        if self._session.playing:
            self._to_count.append(change.word)
        else:
            self._side.notify(change.describe(self._setup.rules.language), markup=False, timeout=3)
        self.runner.call(self._session.lexicon, partial(self._follow, self._session.round))
        self._on_change()

    def _follow(self, played: Round | None, lexicon: Lexicon) -> None:
        if not played or played is not self._session.round:
            return
        played.change_list(lexicon)
        if self._session.playing:
            while self._to_count:
                self._side.show_attempt(played, played.attempt(self._to_count.pop(0)))
            self._session.save()
        else:
            self._side.follow_list(played)
        self._side.refresh_bindings()
