"""The practice screen: choose a board, play against the clock, look back."""

import time
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, Static

from engine.ruzzle import ROUND_SECONDS, Board, Bonus, Game, Round, Square, Verdict, deal_round
from engine.text import plural, printable
from tui.ruzzle.practice import wording
from tui.ruzzle.practice.round_words import RoundWords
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


class Stage(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    REVIEW = "review"


class PracticeScreen(Screen[None]):
    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = ""
    HELP = """Practice

    Find words before the time runs out: 2 minutes in Ruzzle, 3 in Boggle. The clock waits while this
    help is open.

    Type a word, then Enter or Space. With the mouse, drag across the tiles, or click them one by one
    and the last one again. A word earns the points of its best path.

    Afterwards, move through the words missed to see each one traced on the tiles."""
    # No letter is a key here: a player may still be typing as the time runs out.
    BINDINGS = [
        Binding("enter", "start", "Start", key_display="enter", tooltip="Start the round"),
        Binding("escape", "clear", "Clear", tooltip="Clear the word"),
        Binding("f6", "end", "End round", key_display="F6", tooltip="End the round early"),
        Binding("f4", "deal", "New board", key_display="F4", tooltip="Play a dealt board"),
        Binding("f5", "again", "Same board", key_display="F5", tooltip="Play this board again"),
        Binding("f7", "mine", "My board", key_display="F7", tooltip="Play the board that I typed"),
        Binding("tab", "flip", "Found/missed", priority=True, tooltip="Show the words found, or missed"),
        Binding("escape", "leave", "Leave", tooltip="Back to the Ruzzle tab"),
    ]

    def __init__(
        self,
        setup: Setup,
        board: Board | None = None,
        bonus: Mapping[Square, Bonus] | None = None,
        *,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(classes="-ready")
        self.stage = Stage.READY
        self.round: Round | None = None
        self._setup, self._mine, self._clock = setup, board, clock
        self._my_bonus = dict(bonus or {}) if setup.rules.game is Game.RUZZLE else {}
        self._showing_missed = True
        self._tiles, self._input, self._words = TracingTiles(), WordInput(), RoundWords()
        self._status, self._feedback = Static(id="status"), Static(id="feedback")
        self._board = Vertical(self._tiles, id="board", classes="panel")
        self._side = Vertical(
            self._status, self._input, self._feedback, self._words, id="side", classes="panel"
        )
        self._dealer = JobRunner()

    def compose(self) -> ComposeResult:
        yield TopBar()
        yield Horizontal(self._board, self._side)
        yield self._dealer
        yield Footer()

    def on_mount(self) -> None:
        self.query_one(TopBar).active = "ruzzle"
        self._side.border_title = "Practice"
        self._board.border_title = self._setup.rules.game.title()
        self._board.border_subtitle = Content(printable(self._setup.lexicon.name))
        rows, columns = self._mine.size if self._mine else self._setup.size
        self._tiles.show([[""] * columns] * rows)
        self._invite()
        self.set_interval(_TICK_SECONDS, self._tick)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        ready, playing, review = (self.stage is stage for stage in Stage)
        return {
            "start": ready,
            "clear": playing,
            "end": playing,
            "deal": review or (ready and self._mine is not None),
            "again": review,
            "mine": review and self.round is not None and self._mine not in (None, self.round.board),
            "flip": review,
            "leave": not playing,
        }.get(action, True)

    def _enter(self, stage: Stage) -> None:
        self.stage = stage
        for other in Stage:
            self.set_class(other is stage, f"-{other}")
        self._tiles.accepting = stage is Stage.PLAYING
        self._words.can_focus = stage is Stage.REVIEW
        self.action_clear()
        self.set_focus(self._input if stage is Stage.PLAYING else self._words)
        self.refresh_bindings()

    # Choosing a board

    def _invite(self) -> None:
        rules = self._setup.rules
        keys = [("enter", "play my board"), ("F4", "play a dealt board")]
        keys = keys if self._mine else [("enter", "deal a board and start")]
        self._status.update(
            Content.assemble(
                (f"{plural(ROUND_SECONDS[rules.game] // 60, 'minute')} on the clock\n\n", "bold"),
                f"Find words of {plural(rules.shortest, 'letter')} or more. Type them, or drag across "
                "the tiles.\n",
                *(Content.assemble((f"\n{key:7}", "bold $accent"), text) for key, text in keys),
            )
        )

    def action_start(self) -> None:
        self._prepare(self._mine, self._my_bonus)

    action_mine = action_start

    def action_deal(self) -> None:
        self._prepare(None, {})

    def action_again(self) -> None:
        if self.round:
            self._prepare(self.round.board, self.round.bonus)

    def action_leave(self) -> None:
        self.dismiss()

    def _prepare(self, board: Board | None, bonus: Mapping[Square, Bonus]) -> None:
        self._dealer.call(partial(self._make_round, board, bonus), self._begin)

    def _make_round(self, board: Board | None, bonus: Mapping[Square, Bonus]) -> Round:
        lexicon, rules = self._setup.lexicon, self._setup.rules
        if board is None:
            board, bonus = deal_round(lexicon, rules=rules, size=self._setup.size)
        return Round(board, lexicon, rules=rules, bonus=bonus, clock=self._clock)

    def _begin(self, played: Round) -> None:
        if not played.words:
            self.notify("That board has no words with this list and these rules.", severity="warning")
            return
        self.round = played
        self._tiles.show_round(played)
        self.set_class(played.board.size[1] >= _MANY_COLUMNS, "-wide-board")
        self._side.border_title = "Practice"
        self._feedback.update("")
        self._words.empty_text = ""
        self._words.show_found(played)
        self._enter(Stage.PLAYING)
        if self.is_active:
            played.start()
        self._tick()
        self.call_after_refresh(self._tick)

    # Playing

    def on_screen_suspend(self) -> None:
        if self.round:
            self.round.pause()

    def on_screen_resume(self) -> None:
        if self.round:
            self.round.start()

    def _tick(self) -> None:
        if self.round and self.stage is Stage.PLAYING:
            if self.round.over:
                self.action_end()
            else:
                self._status.update(wording.standing(self.round, self._status.size.width), layout=False)

    @on(Input.Changed)
    def _light_path(self) -> None:
        if self.round and self.stage is Stage.PLAYING:
            text = self._input.value
            if self.round.spell(self._tiles.picked) != text:
                self._tiles.picked = ()
            path = self._tiles.picked or self.round.trace(text)
            self._tiles.trace(path)
            self._input.set_class(bool(text) and not path, "-astray")

    @on(TracingTiles.Traced)
    def _follow_mouse(self, message: TracingTiles.Traced) -> None:
        if self.round and self.stage is Stage.PLAYING:
            text = self.round.spell(message.path)
            self._input.value = "" if message.finished else text
            self._input.cursor_position = len(self._input.value)
            self._light_path()
            if message.finished:
                self._try(text)

    @on(WordInput.Tried)
    def _try_typed(self, message: WordInput.Tried) -> None:
        self._try(message.text)

    def _try(self, text: str) -> None:
        if self.round and self.stage is Stage.PLAYING and text.strip():
            attempt = self.round.attempt(text)
            self._feedback.update(wording.feedback(attempt, self.round), layout=False)
            if attempt.verdict is Verdict.FOUND:
                self._words.show_found(self.round)
            self._tick()

    def action_clear(self) -> None:
        self._input.value, self._tiles.picked = "", ()

    # Looking back

    def action_end(self) -> None:
        if self.round:
            self.round.end()
            self._side.border_title = wording.ending(self.round)
            self._status.update(wording.summary(self.round))
            self._words.empty_text = "Nothing missed."
            self._enter(Stage.REVIEW)
            self._review(missed=len(self.round.found) < len(self.round.words))

    def action_flip(self) -> None:
        self._review(missed=not self._showing_missed)

    def _review(self, *, missed: bool) -> None:
        if self.round:
            self._showing_missed = missed
            self._words.show_review(self.round, missed=missed)
            self._trace_selected()

    @on(LineList.Highlighted)
    def _trace_selected(self) -> None:
        if self.stage is Stage.REVIEW:
            self._tiles.trace(word.path if (word := self._words.word) else ())
