"""What stands beside the tiles: the invitation, then the clock and the words, then the review."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.ruzzle import Attempt, Round, Rules, Verdict
from engine.ruzzle.preferences import PracticeOptions
from tui.ruzzle.practice import wording
from tui.ruzzle.practice.round_words import RoundWords
from tui.ruzzle.practice.word_input import WordInput


class SidePanel(Vertical):
    def __init__(self) -> None:
        super().__init__(id="side", classes="panel")
        self.input, self.words = WordInput(), RoundWords()
        self.border_title = "Practice"
        self._status, self._feedback = Static(id="status"), Static(id="feedback")
        self.showing_missed = True
        self._against_bests = Content()
        self._drilled: Sequence[str] = ()

    def compose(self) -> ComposeResult:
        yield from (self._status, self.input, self._feedback, self.words)

    def invite(self, rules: Rules, options: PracticeOptions, board_name: str) -> None:
        self._status.update(wording.invitation(rules, options, board_name))

    def begin(self, played: Round, drilled: Sequence[str], title: str) -> None:
        self._drilled = self.words.drilled = drilled
        self.border_title, self.words.empty_text, self.words.can_focus = title, "", False
        self._feedback.update("")
        self.words.show_found(played)

    def show_standing(self, played: Round) -> None:
        self._status.update(wording.standing(played, self._drilled, self._status.size.width), layout=False)

    def show_attempt(self, played: Round, attempt: Attempt) -> None:
        self._feedback.update(wording.feedback(attempt, played), layout=False)
        if attempt.verdict is Verdict.FOUND:
            self.words.show_found(played)

    def review(self, played: Round, against_bests: Content) -> None:
        self.border_title, self._against_bests = wording.ending(played), against_bests
        self._status.update(wording.summary(played, self._drilled) + "\n" + against_bests)
        self.words.empty_text, self.words.can_focus = "Nothing missed.", True
        self.showing_missed = len(played.found) < len(played.words)
        self.words.show_review(played, missed=self.showing_missed)

    def follow_list(self, played: Round) -> None:
        """In the review, after a word was allowed or blocked."""
        place = self.words.cursor
        self._status.update(wording.summary(played, self._drilled) + "\n" + self._against_bests)
        self.words.show_review(played, missed=self.showing_missed, cursor=place or 1)
        self.words.post_message(self.words.Highlighted(self.words, self.words.cursor or 0))

    def switch_review(self, played: Round) -> None:
        """Between the words missed and the words found."""
        self.showing_missed = not self.showing_missed
        self.words.show_review(played, missed=self.showing_missed)
