"""What stands beside the tiles: the invitation, then the clock and the words, then the review."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from engine.ruzzle import Attempt, Round, Rules, Verdict, Word
from engine.ruzzle.languages import capitals
from engine.ruzzle.practice.puzzle import Puzzle
from engine.ruzzle.practice.saved_puzzles import SavedPuzzle
from engine.ruzzle.preferences import PracticeOptions
from engine.text import printable
from tui.commands import Command
from tui.ruzzle.practice import wording
from tui.widgets.line_list import LineList


class WordInput(Input):
    def __init__(self) -> None:
        super().__init__(placeholder="Type a word, then Enter", compact=True, max_length=64)
        self.cursor_blink = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """No word has these, so they are left to the commands of a round."""
        return character not in ("6", "?", "+", "!") and super().check_consume_key(key, character)

    async def _on_key(self, event: events.Key) -> None:
        # Input's bindings act later than letters do, which would mix up the words of a fast typist.
        if event.key in ("enter", "space"):
            text, self.value = self.value, ""
            self.post_message(self.Submitted(self, text))
        elif event.key == "backspace":
            self.action_delete_left()
        else:
            return
        event.prevent_default().stop()

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        self.replace(printable("".join(event.text.split()[:1])), *self.selection)


class RoundWords(LineList):
    """The words found so far; after the round, the words missed too."""

    drilled: Sequence[str] = ()
    _found: Container[Word] = ()
    _bonus: Container[Word] = ()
    _lines: Sequence[Word | str] = ()
    _with_points = True
    _language = "en"

    def commands(self) -> Iterator[Command]:
        if self.word:
            yield Command("Meaning", "enter", "Show what the word means", self.action_choose, footer=5)
        yield from super().commands()

    def show_found(self, played: Round) -> None:
        """Newest first."""
        self._show(played, played.found[::-1], None)

    def show_review(self, played: Round, *, missed: bool, cursor: int = 1) -> None:
        lines: list[Word | str] = []
        if missed:
            if drilled := [word for word in played.words if word.text in self.drilled]:
                lines += [f"Drilled ({len(drilled)})", *drilled]
            rest = (word for word in played.missed() if word.text not in self.drilled)
            for common, group in groupby(rest, lambda word: word.common):
                words = list(group)
                kind = "common" if common else "rarer" if played.rated else "shortest first"
                lines += [f"Missed, {kind} ({len(words):,})", *words]
        else:
            best = sorted(played.found, key=played.rank)
            lines = [f"Found ({len(best):,})", *best]
        places = [index for index, line in enumerate(lines) if isinstance(line, Word)] or [1]
        self._show(played, lines, next((index for index in places if index >= cursor), places[-1]))

    def _show(self, played: Round, lines: Sequence[Word | str], cursor: int | None) -> None:
        self._lines, self._with_points, self._language = lines, played.has_points, played.rules.language
        self._found = set(played.found)
        self._bonus = set(played.found).difference(played.targets) if isinstance(played, Puzzle) else ()
        self.reset(len(lines), cursor)

    @property
    def word(self) -> Word | None:
        line = None if self.cursor is None else self._lines[self.cursor]
        return line if isinstance(line, Word) else None

    def selectable(self, index: int) -> bool:
        return isinstance(self._lines[index], Word)

    def line(self, index: int, width: int) -> Text:
        line = self._lines[index]
        if isinstance(line, str):
            return Text(line, self.tone("heading"))
        word = capitals(line.spelling, self._language)
        points = f"{line.points:,}" if self._with_points else ""
        text = Text(word)
        if line in self._bonus:
            text.append(" ★", self.tone("muted"))
        if line.text in self.drilled:
            text.append(*((" ✓", self.tone("good")) if line in self._found else (" ✗", self.tone("bad"))))
        return text.append(" " * max(width - 1 - text.cell_len - len(points), 1) + points)


class SidePanel(Vertical):
    def __init__(self) -> None:
        super().__init__(id="side", classes="panel")
        self.input, self.words = WordInput(), RoundWords()
        self.border_title = "Practice"
        self._status, self._feedback = Static(id="status"), Static(id="feedback")
        self._puzzle = Static(id="puzzle")
        self.entry = Vertical(self.input, self._feedback, id="entry")  # the screen puts it under the tiles
        self.showing_missed = True
        self._against_bests = Content()

    def compose(self) -> ComposeResult:
        yield from (self._status, self._puzzle, self.words)

    def invite(
        self, rules: Rules, options: PracticeOptions, board_name: str, waiting: Sequence[SavedPuzzle]
    ) -> None:
        self._status.update(wording.invitation(rules, options, board_name, waiting))

    def begin(self, played: Round, drilled: Sequence[str], title: str) -> None:
        self.words.drilled = drilled
        self.border_title, self.words.empty_text, self.words.can_focus = title, "", False
        self._feedback.update("")
        self.words.show_found(played)

    def show_standing(self, played: Round) -> None:
        self._status.update(
            wording.standing(played, self.words.drilled, self._status.size.width), layout=False
        )

    def show_puzzle(self, puzzle: Puzzle, clue: str) -> None:
        self._puzzle.update(wording.puzzle_state(puzzle, clue))

    def show_attempt(self, played: Round, attempt: Attempt) -> None:
        self._feedback.update(wording.feedback(attempt, played), layout=False)
        if attempt.verdict is Verdict.FOUND:
            self.words.show_found(played)

    def review(self, played: Round, against_bests: Content) -> None:
        self.border_title, self._against_bests = wording.ending(played), against_bests
        self._status.update(wording.summary(played, self.words.drilled) + "\n" + against_bests)
        self.words.empty_text, self.words.can_focus = "Nothing missed.", True
        self.showing_missed = len(played.found) < len(played.words)
        self.words.show_review(played, missed=self.showing_missed)

    def follow_list(self, played: Round) -> None:
        """In the review, after a word was allowed or blocked."""
        place = self.words.cursor
        self._status.update(wording.summary(played, self.words.drilled) + "\n" + self._against_bests)
        self.words.show_review(played, missed=self.showing_missed, cursor=place or 1)
        self.words.post_message(self.words.Highlighted(self.words, self.words.cursor or 0))

    def switch_review(self, played: Round) -> None:
        """Between the words missed and the words found."""
        self.showing_missed = not self.showing_missed
        self.words.show_review(played, missed=self.showing_missed)
