"""The practice screen: takes a session from choosing a board, through the round, to its review."""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input

from engine.ruzzle import Board, Bonus, Round, Square
from engine.text import printable
from tui.commands import Command
from tui.ruzzle.practice.session import PracticeSession, RoundPhase
from tui.ruzzle.practice.side_panel import SidePanel
from tui.ruzzle.practice.spelling_controller import SpellingController
from tui.ruzzle.practice.tracing import TracingTiles
from tui.ruzzle.practice.word_input import WordInput
from tui.ruzzle.setup import Setup
from tui.theme import stylesheet
from tui.widgets.footer import Footer
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList
from tui.widgets.top_bar import TopBar

_TICK_SECONDS = 0.2
_MANY_COLUMNS = 7  # from here on, the tiles need some of the side panel's room


class PracticeScreen(Screen[None]):
    DEFAULT_CSS = stylesheet(__file__)
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    AUTO_FOCUS = ""
    HELP = """Practice

    Find words before the time runs out: 2 minutes in Ruzzle, 3 in Boggle. The clock waits while this
    help is open.

    Type a word, then Enter or Space. With the mouse, drag across the tiles, or click them one by one
    and the last one again. A word earns the points of its best path.

    Afterwards, move through the words missed to see each one traced on the tiles."""

    def __init__(
        self,
        setup: Setup,
        board: Board | None = None,
        bonus: Mapping[Square, Bonus] | None = None,
        *,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(classes="-ready")
        self.session = PracticeSession(setup, board, bonus or {}, clock)
        self._tiles, self._side, self._dealer = TracingTiles(), SidePanel(), JobRunner()
        self._board = Vertical(self._tiles, id="board", classes="panel")
        self._spelling = SpellingController(self._tiles, self._side.input)

    def compose(self) -> ComposeResult:
        yield from (TopBar(), Horizontal(self._board, self._side), self._dealer, Footer())

    def commands(self) -> Iterator[Command]:
        """The plain keys are digits, since a player may still be typing letters as the time runs out."""
        session, played = self.session, self.session.round
        if session.playing:
            yield Command("Clear", "escape", "Clear the word", self._spelling.clear, footer=1)
            yield Command("End round", "6 f6", "End the round early", self._end, footer=1)
            return
        mine = partial(self._prepare, session.my_board, session.my_bonus)
        if not played:
            yield Command("Start", "enter", "Start the round", mine, footer=1)
        if played or session.my_board:
            dealt = partial(self._prepare, None, {})
            yield Command("New board", "4 f4", "Play a dealt board", dealt, footer=1)
        if played:
            again = partial(self._prepare, played.board, played.bonus)
            yield Command("Same board", "5 f5", "Play this board again", again, footer=1)
            if session.my_board not in (None, played.board):
                yield Command("My board", "7 f7", "Play the board that I typed", mine, footer=2)
            switch = partial(self._switch_review, played)
            yield Command("Found/missed", "tab", "Show the words found, or missed", switch, footer=1)
        yield Command("Leave", "escape", "Back to the Ruzzle tab", self.dismiss, footer=1)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        # A late capital Q must not quit the app.
        return self.session.may_still_be_typing and bool(character and character.isalpha())

    def on_mount(self) -> None:
        setup, mine = self.session.setup, self.session.my_board
        self.query_one(TopBar).active = "ruzzle"
        self._board.border_title = setup.rules.game.title()
        self._board.border_subtitle = Content(printable(setup.lexicon.name))
        rows, columns = mine.size if mine else setup.size
        self._tiles.show([[""] * columns] * rows)
        self._side.invite(setup.rules, with_my_board=mine is not None)
        self.set_interval(_TICK_SECONDS, self._tick)

    def on_screen_suspend(self) -> None:
        if self.session.round:
            self.session.round.pause()

    def on_screen_resume(self) -> None:
        if self.session.round:
            self.session.round.start()

    def _prepare(self, board: Board | None, bonus: Mapping[Square, Bonus]) -> None:
        self._dealer.call(partial(self.session.make_round, board, bonus), self._begin)

    def _begin(self, played: Round) -> None:
        if not played.words:
            self.notify("That board has no words with this list and these rules.", severity="warning")
            return
        self.session.begin(played)
        self._tiles.show_round(played)
        self.set_class(played.board.size[1] >= _MANY_COLUMNS, "-wide-board")
        self._side.begin(played)
        self._show_phase()
        if self.is_active:
            played.start()
        self._tick()
        self.call_after_refresh(self._tick)

    def _tick(self) -> None:
        if played := self.session.playing:
            if played.over:
                self._end()
            else:
                self._side.show_standing(played)

    def _end(self) -> None:
        if played := self.session.playing:
            self.session.end()
            self._side.review(played)
            self._show_phase()
            self._trace_selected()

    def _show_phase(self) -> None:
        for phase in RoundPhase:
            self.set_class(phase is self.session.phase, f"-{phase}")
        self._tiles.accepting = playing = self.session.phase is RoundPhase.PLAYING
        self._spelling.clear()
        self.set_focus(self._side.input if playing else self._side.words)
        self.refresh_bindings()

    @on(Input.Changed)
    def _follow_typing(self) -> None:
        if played := self.session.playing:
            self._spelling.follow_typing(played)

    @on(TracingTiles.Traced)
    def _follow_mouse(self, message: TracingTiles.Traced) -> None:
        if played := self.session.playing:
            self._spelling.follow_mouse(played, () if message.finished else message.path)
            if message.finished:
                self._try(played.spell(message.path))

    @on(WordInput.Tried)
    def _try_typed(self, message: WordInput.Tried) -> None:
        self._try(message.text)

    def _try(self, text: str) -> None:
        if (played := self.session.playing) and text.strip():
            self._side.show_attempt(played, played.attempt(text))
            self._tick()

    def _switch_review(self, played: Round) -> None:
        self._side.switch_review(played)
        self._trace_selected()

    @on(LineList.Highlighted)
    def _trace_selected(self) -> None:
        if self.session.phase is RoundPhase.REVIEW:
            self._tiles.trace(word.path if (word := self._side.words.word) else ())
