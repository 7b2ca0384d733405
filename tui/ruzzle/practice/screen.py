"""The practice screen: takes a session from choosing a board, through the round, to its review."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input

from engine.ruzzle import Board, Bonus, Round, Square, Verdict
from engine.ruzzle.practice.record import RoundRecord
from engine.ruzzle.practice.saved_puzzles import SavedPuzzle
from engine.ruzzle.practice.trend import Trend
from engine.store import Store
from engine.text import printable
from tui.commands import Command
from tui.ruzzle.practice.controller import SHARE, copy_board
from tui.ruzzle.practice.options import option_commands
from tui.ruzzle.practice.progress_screen import NextSteps, ProgressScreen, Report
from tui.ruzzle.practice.puzzle_controller import PuzzleController
from tui.ruzzle.practice.rulings_controller import RulingsController
from tui.ruzzle.practice.session import PracticeSession, Prepared, RoundPhase
from tui.ruzzle.practice.side_panel import SidePanel
from tui.ruzzle.practice.tracing import TracingTiles
from tui.ruzzle.practice.wording import against_bests, next_round, round_title, saved_text
from tui.ruzzle.setup import Setup
from tui.ruzzle.words.meaning_screen import MeaningScreen
from tui.theme import stylesheet
from tui.widgets.footer import Footer
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList
from tui.widgets.picker import Choice, Picker
from tui.widgets.top_bar import TopBar

_TICK_SECONDS = 0.2
_MANY_COLUMNS = 7  # from here on, the tiles need some of the side panel's room


class PracticeScreen(Screen[None]):
    DEFAULT_CSS = stylesheet(__file__)
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    AUTO_FOCUS = ""
    HELP = """Practice

    Find words before the time runs out. The clock waits while this help is open.

    Type a word, then Enter or Space. With the mouse, drag across the tiles, or click them one by one
    and the last one again. A word earns the points of its best path.

    With no time limit a round is a puzzle, as the daily board is. Find the common words; the rest are a
    bonus. A tile dims once no word left uses it. A puzzle that you leave waits for you.

    Afterwards, move through the words missed to see each one traced on the tiles. Every round is kept,
    and a drill hides the words that you keep missing on a new board."""

    def __init__(
        self,
        setup: Setup,
        board: Board | None,
        bonus: Mapping[Square, Bonus],
        *,
        store: Store,
        study: Callable[[RoundRecord], object],
        called: str = "my board",
        on_ruling: Callable[[], object] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`study` shows a round's board in the tab, once this screen has closed. `called` names `board`.

        `on_ruling` hears that a word was allowed or blocked.
        """
        super().__init__(classes="-ready")
        self.session, self._store = PracticeSession(setup, store, clock), store
        self._my_board, self._my_bonus, self._study_in_tab = board, bonus, study
        self._called = called if board else ""
        self._last: RoundRecord | None = None
        self._tiles, self._side, self._runner = TracingTiles(), SidePanel(), JobRunner()
        self._board = Vertical(self._tiles, self._side.entry, id="board", classes="panel")
        self._rulings = RulingsController(self.session, store, self._side, on_ruling)
        self._puzzle = PuzzleController(self.session, self._side, self._tiles)
        self._waiting: list[SavedPuzzle] = []

    def compose(self) -> ComposeResult:
        yield TopBar()
        yield Horizontal(self._board, self._side)
        yield from (self._runner, self._rulings.runner, self._puzzle.runner, Footer())

    def commands(self) -> Iterator[Command]:
        """Most plain keys are digits, since a player may still be typing letters as the time runs out."""
        session, current, last = self.session, self.session.current, self._last
        if session.puzzle:
            yield Command("Hint", "!", "Take a hint, or more of it", self._puzzle.take_hint, footer=1)
            yield Command("Clear, leave", "escape", "Clear the word, or leave for now", self._back, footer=1)
            yield Command("Give up", "6 f6", "Give up, and see the words", self._end, footer=1)
        elif session.playing:
            yield Command("Clear", "escape", "Clear the word", self._clear_word, footer=1)
            yield Command("End round", "6 f6", "End the round early", self._end, footer=1)
        if session.playing:
            yield from self._rulings.commands()
            return
        dealt = mine = partial(self._prepare, session.deal)
        if self._my_board:
            mine = partial(self._prepare, session.given, self._my_board, self._my_bonus)
        if not current:
            yield Command("Start", "enter", "Start the round", mine, footer=1)
        if self._waiting:
            yield Command("Resume", "r", "Resume a puzzle", self._resume, footer=2)
        yield Command("Daily", "d", "Play today's puzzle", partial(self._prepare, session.daily), footer=4)
        if current or self._my_board:
            yield Command("New board", "4 f4", "Play a dealt board", dealt, footer=1)
        if current and last:
            again = partial(self._prepare, session.prepare, current.deal, current.setup)
            yield Command("Replay", "5 f5", "Play this board again", again, footer=1)
            if self._my_board not in (None, current.round.board):
                yield Command("My board", "7 f7", f"Play {self._called}", mine, footer=4)
            study = partial(self._study, last)
            yield Command("Study", "8 f8", "Study this board in the tab", study, footer=1)
        yield Command("Drill missed", "3", "Drill the words that I keep missing", self._drill, footer=2)
        yield Command("Progress", "9 f9", "See my progress and past rounds", self.show_progress, footer=2)
        if current:
            other = "Found" if self._side.showing_missed else "Missed"
            switch = partial(self._switch_review, current.round)
            yield Command(other, "tab", "Show the words found, or missed", switch, footer=3)
            share = partial(copy_board, self, current.setup, current.round.board, current.round.bonus)
            yield Command("Share", "0 C", SHARE, share, footer=5)
        yield from self._rulings.commands()
        yield from option_commands(session.options, self._show_options)
        yield Command("Leave", "escape", "Back to the Ruzzle tab", self.dismiss, footer=1)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        # A late capital Q must not quit the app.
        return self.session.may_still_be_typing and bool(character and character.isalpha())

    def on_mount(self) -> None:
        setup = self.session.setup
        self.query_one(TopBar).active = "ruzzle"
        self._show_setup(setup)
        rows, columns = self._my_board.size if self._my_board else setup.size
        self._tiles.show([[""] * columns] * rows)
        self._show_options()
        self.set_interval(_TICK_SECONDS, self._tick)

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit_tiles)

    def _fit_tiles(self) -> None:
        width, height = self._board.size
        self._tiles.keep_to_board(width, height - self._side.entry.size.height)

    def on_unmount(self) -> None:
        self.session.leave()

    def on_screen_suspend(self) -> None:
        if self.session.round:
            self.session.round.pause()

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._fit_tiles)  # a covered screen is not laid out when it is resized
        if self.session.round:
            self.session.round.start()

    def show_progress(self) -> None:
        steps = NextSteps(self._study, partial(self._prepare, self.session.replay), self._drill)

        def show(report: Report) -> None:
            if self.is_active:
                self.app.push_screen(ProgressScreen(report, steps, self._store), lambda step: step and step())

        session = self.session
        self._runner.call(lambda: Report.read(session.history, session.up_to_date(session.setup)), show)

    def _study(self, record: RoundRecord) -> None:
        self.dismiss()
        self._study_in_tab(record)

    @on(LineList.Chosen)
    def _show_meaning(self) -> None:
        word, current = self._side.words.word, self.session.current
        if word and current and not self.session.may_still_be_typing:  # not for a word that came too late
            setup = current.setup
            self.app.push_screen(MeaningScreen(word.spelling, setup.lexicon.language, family=setup.family))

    def _resume(self) -> None:
        resume = partial(self._prepare, self.session.resume)
        if len(self._waiting) == 1:
            resume(self._waiting[0])
        else:
            Picker("Resume", [Choice(each, saved_text(each)) for each in self._waiting]).ask(resume)

    def _back(self) -> None:
        if self._side.input.value:
            self._clear_word()
        else:
            self.dismiss()

    def _drill(self, first: Sequence[str] = ()) -> None:
        self._prepare(self.session.drill, first)

    def _show_setup(self, setup: Setup) -> None:
        self._board.border_title = setup.rules.game.title()
        self._board.border_subtitle = Content(printable(setup.lexicon.name))

    def _show_options(self) -> None:
        session = self.session
        self._waiting = [] if session.playing else session.waiting()
        if session.phase is RoundPhase.READY:
            self._side.invite(session.setup.rules, session.options, self._called, self._waiting)
        reviewing = session.phase is RoundPhase.REVIEW
        self._side.border_subtitle = next_round(session.setup.rules, session.options) if reviewing else ""

    def _prepare(self, make: Callable[..., Prepared], *arguments: object) -> None:
        self._side.border_subtitle = "dealing…"
        self._runner.call(partial(make, *arguments), self._begin, self._refuse)

    def _refuse(self, reason: str) -> None:
        self.notify(reason, severity="warning", markup=False, timeout=10)
        self._show_options()

    def _begin(self, prepared: Prepared) -> None:
        played, drilled = prepared.round, prepared.deal.drilled
        if not played.words:
            self._refuse("That board has no words with this list and these rules.")
            return
        self.session.begin(prepared)
        self._rulings.begin()
        self._show_setup(prepared.setup)
        self._tiles.show_board(played.board, played.rules, played.bonus)
        self.set_class(played.board.size[1] >= _MANY_COLUMNS, "-wide-board")
        self.call_after_refresh(self._fit_tiles)
        self._side.begin(played, drilled, round_title(played, prepared.deal, replay=prepared.replay))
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
        if (current := self.session.current) and (record := self.session.end()):
            self._last = record
            self._side.review(current.round, against_bests(record, Trend(current.earlier, record.category)))
            self._show_phase()
            self._trace_selected()

    def _show_phase(self) -> None:
        for phase in RoundPhase:
            self.set_class(phase is self.session.phase, f"-{phase}")
        self._tiles.accepting = playing = self.session.phase is RoundPhase.PLAYING
        self.set_class(bool(self.session.puzzle), "-puzzle")
        self._clear_word()
        self._puzzle.show()
        self._show_options()
        self.set_focus(self._side.input if playing else self._side.words)
        self.refresh_bindings()

    def _clear_word(self) -> None:
        self._side.input.value, self._tiles.picked = "", ()

    @on(Input.Changed)
    def _follow_typing(self) -> None:
        """The typed word and the path on the tiles stay in step, whether the keys or the mouse spell it."""
        if played := self.session.playing:
            tiles, field = self._tiles, self._side.input
            if played.spell(tiles.picked) != field.value:
                tiles.picked = ()
            path = tiles.picked or played.trace(field.value)
            tiles.trace(path if field.value else self._puzzle.hinted_path)
            field.set_class(bool(field.value) and not path, "-astray")

    @on(TracingTiles.Traced)
    def _follow_mouse(self, message: TracingTiles.Traced) -> None:
        if played := self.session.playing:
            field, word = self._side.input, played.spell(message.path)
            field.value = "" if message.finished else word
            field.cursor_position = len(field.value)
            self._follow_typing()
            if message.finished:
                self._try(word)

    @on(Input.Submitted)
    def _try_typed(self, message: Input.Submitted) -> None:
        self._try(message.value)

    def _try(self, text: str) -> None:
        if (played := self.session.playing) and text.strip():
            attempt = played.attempt(text)
            self._side.show_attempt(played, attempt)
            self._rulings.note(attempt)
            if attempt.verdict is Verdict.FOUND:
                self.session.save()
                self._puzzle.show()
            self._tick()

    def _switch_review(self, played: Round) -> None:
        self._side.switch_review(played)
        self._trace_selected()

    @on(LineList.Highlighted)
    def _trace_selected(self) -> None:
        if self.session.phase is RoundPhase.REVIEW:
            self._tiles.trace(word.path if (word := self._side.words.word) else ())
