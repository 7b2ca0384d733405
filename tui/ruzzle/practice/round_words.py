"""The words found so far; after the round, the words missed too."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from rich.text import Text

from engine.ruzzle import Round, Word
from engine.ruzzle.languages import capitals
from tui.commands import Command
from tui.widgets.line_list import LineList


class RoundWords(LineList):
    drilled: Sequence[str] = ()
    _found: Container[Word] = ()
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
            rated = any(word.common for word in played.words)
            for common, group in groupby(rest, lambda word: word.common):
                words = list(group)
                kind = "common" if common else "rarer" if rated else "best first"
                lines += [f"Missed, {kind} ({len(words):,})", *words]
        else:
            best = sorted(played.found, key=played.rank)
            lines = [f"Found ({len(best):,})", *best]
        places = [index for index, line in enumerate(lines) if isinstance(line, Word)] or [1]
        self._show(played, lines, next((index for index in places if index >= cursor), places[-1]))

    def _show(self, played: Round, lines: Sequence[Word | str], cursor: int | None) -> None:
        self._lines, self._with_points, self._language = lines, played.has_points, played.rules.language
        self._found = set(played.found)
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
        if line.text in self.drilled:
            text.append(*((" ✓", self.tone("good")) if line in self._found else (" ✗", self.tone("bad"))))
        return text.append(" " * max(min(width - 1, 28) - text.cell_len - len(points), 1) + points)
