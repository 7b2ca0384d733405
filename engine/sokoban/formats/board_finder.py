"""Finds the boards among a text's lines, and tells them from rules, banners and drawings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from engine.sokoban.formats.allowance import Allowance
from engine.sokoban.formats.board import is_damaged_row, is_empty_row, is_row
from engine.sokoban.formats.notes import is_known_field
from engine.sokoban.level import MAX_SIDE, Level

Span = tuple[int, int]  # a board's first line, and the line after its last

_is_rule = re.compile(r" *+(?:\*{3,}+|#{3,}+)").fullmatch
_is_wall = re.compile(r"[ _-]*+#[# _-]*+").fullmatch
_PLAYER = re.compile(r"[@+pP]")
_WORD = re.compile(r"[^\W\d_]{3}|[0-9] ")
_DRAWING = re.compile(r"[#* _\n-]*+")
_FLOOR_AS_SPACES = str.maketrans("-_", "  ")


class BoardFinder:
    def __init__(self, lines: Sequence[str], allowance: Allowance) -> None:
        self._lines, self._allowance = lines, allowance
        self._rows = bytes(map(bool, map(is_row, lines))) + b"\0"
        self.drawings: list[Span] = []
        self.boards: list[Span] = []
        for span in self._blocks():
            allowance.count_level(span[0] + 1)
            (self.drawings if self._is_drawing(*span) else self.boards).append(span)
        if not self.boards:  # then the player is better told what is wrong with them
            self.boards, self.drawings = self.drawings, []

    def _blocks(self) -> Iterator[Span]:
        lines, floor = self._lines, 0
        while (start := self._rows.find(1, floor)) >= 0:
            end = self._end_of_rows(start)
            while start > floor and lines[start - 1] and is_damaged_row(lines[start - 1]):
                start -= 1
            floor = end = self._end_past_empty_rows(start, end)
            if end - start > 3:
                start += self._is_rule_over(start, end)
                end -= self._is_rule_under(start, end)
            if _is_board(lines[start:end]):
                yield start, end

    def _end_of_rows(self, index: int) -> int:
        lines, rows = self._lines, self._rows
        while (index := rows.find(0, index)) < len(lines) and (line := lines[index]):
            # Between two rows, a line may have lost more than a symbol.
            walled = rows[index + 1] and line.lstrip()[0] == "#" and line[-1] == "#"
            if not (walled or is_damaged_row(line)):
                break
            index += 1
        return index

    def _end_past_empty_rows(self, start: int, end: int) -> int:
        """Lines of floor alone are rows, unless they are a rule between two boards with a player each."""
        lines = self._lines
        has_player = None
        while True:
            resume = end
            while resume < len(lines) and lines[resume] and is_empty_row(lines[resume]):
                resume += 1
            if resume == end or not self._rows[resume]:
                return end
            further = self._end_of_rows(resume)
            has_player = self._has_player(start, end) if has_player is None else has_player
            another = self._has_player(resume, further)
            if has_player and another and len(lines[end].strip()) > 1:
                return end
            has_player, end = has_player or another, further

    def _has_player(self, start: int, end: int) -> bool:
        return any(map(_PLAYER.search, self._lines[start:end]))

    def _is_rule_over(self, start: int, end: int) -> bool:
        """Whether the first row is the foot of a banner. The board must have a wall of its own under it."""
        lines, rule = self._lines, self._lines[start]
        if not (_is_rule(rule) and _is_wall(lines[start + 1])):
            return False
        if start and lines[start - 1]:
            above = lines[max(start - 4, 0) : start]
            if rule in above[:-1] and all(above[above.index(rule) :]) and self._stands_alone(start, rule):
                return True
            if "*" in rule and len(rule) != max(map(len, lines[start + 1 : end])):
                return True
        return self._is_separator(start, start + 1, start + 1, end)

    def _is_rule_under(self, start: int, end: int) -> bool:
        """Whether the last row is the head of the next board's banner."""
        lines, rule = self._lines, self._lines[end - 1]
        if not (rule and _is_rule(rule) and _is_wall(lines[end - 2])):
            return False
        below = lines[end : end + 4]
        if rule in below[1:] and all(below[: below.index(rule)]) and not is_known_field(below[0]):
            foot = end + below.index(rule)
            if not self._rows[foot + 1] or _is_wall(lines[foot + 1]):
                return True
        return self._is_separator(end - 1, end - 2, start, end - 1)

    def _stands_alone(self, start: int, rule: str) -> bool:
        """The banner's head, and not the bottom wall of the board before."""
        head = next(index for index in range(start - 2, -1, -1) if self._lines[index] == rule)
        return not head or not self._rows[head - 1] or bool(_is_wall(self._lines[head - 1]))

    def _is_separator(self, index: int, neighbour: int, start: int, end: int) -> bool:
        """Whether a row at the edge is a line of stars, wider than the board, that the file repeats."""
        rule = self._lines[index]
        if not (rule.endswith("***") and _is_rule(rule) and _is_wall(self._lines[neighbour])):
            return False
        return len(rule) > max(map(len, self._lines[start:end])) and self._counts[rule] > 1

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(self._lines)

    def _is_drawing(self, start: int, end: int) -> bool:
        """No player, box or goal, and unlike an empty room, mostly open."""
        text = "\n".join(self._lines[start:end])
        if not _DRAWING.fullmatch(text):
            return False
        rows = text.translate(_FLOOR_AS_SPACES).split("\n")
        width = max(map(len, rows))
        if max(len(rows), width) > MAX_SIDE or len(rows) * width > 64 * len(text):
            return False  # left to the limits on boards
        enclosed = len(Level(tuple(rows)).floor)
        return 2 * enclosed <= sum(row.strip().count(" ") for row in rows)


def foreign_wall(lines: Sequence[str]) -> tuple[int, str] | None:
    """The first line of what looks like a board with another sign for walls, and that sign."""
    start, sign = 0, ""
    for index, line in enumerate(map(str.strip, lines)):
        solid = len(line) > 2 and not line.strip(line[0] + " ")
        if sign and line[:1] == line[-1:] == sign:
            if solid and index - start > 1 and any(row.strip(sign + " ") for row in lines[index - 2 : index]):
                return start + 1, sign
        else:
            start, sign = index, line[0] if solid and line[0] not in "#*" else ""
    return None


def _is_board(lines: Sequence[str]) -> bool:
    """A line or two of `#` or `*` is a rule, and words in a frame are a banner, unless they hold pieces."""
    text = "".join(lines)
    if "#" not in text or "@" in text or "$" in text:
        return "#" in text
    is_banner = any(_WORD.search(line) and not is_row(line) for line in lines)
    return (len(lines) > 2 or "|" in text) and not is_banner
