"""Finds the boards among a text's lines, and tells them from rules, banners and drawings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from engine.sokoban.formats.allowance import Allowance
from engine.sokoban.formats.board import TO_XSB, is_damaged_row, is_empty_row, is_row
from engine.sokoban.formats.sok.foreign_boards import ForeignBoard, foreign_boards, is_picture
from engine.sokoban.formats.sok.notes import is_known_field
from engine.sokoban.level import MAX_SIDE, Level

Span = tuple[int, int]  # a board's first line, and the line after its last

_is_rule = re.compile(r" *+(?:\*{3,}+|#{3,}+)").fullmatch
_is_wall = re.compile(r"[ _-]*+#[# _-]*+").fullmatch
_is_walled = re.compile(r"[\s_-]*+#(?:.*#)?").fullmatch
_PLAYER = re.compile(r"[@+pP]")
_WORD = re.compile(r"[^\W\d_]{3}|[0-9] ")
_DRAWING = re.compile(r"[#* _\n-]*+")
_is_plain = re.compile(r"[#@+$*.pPbB _\n-]*+").fullmatch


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

    def foreign(self) -> Iterator[ForeignBoard]:
        """Those that lie between the boards."""
        edges = [0, *(edge for span in self.boards for edge in span), len(self._lines)]
        for start, stop in zip(edges[::2], edges[1::2], strict=True):
            for board in foreign_boards(self._lines, start, stop):
                self._allowance.count_level(board.start + 1)
                yield board

    def _blocks(self) -> Iterator[Span]:
        lines, floor, taken = self._lines, 0, 0
        while (start := self._rows.find(1, floor)) >= 0:
            end = self._end_of_rows(start)
            while start > floor and lines[start - 1] and is_damaged_row(lines[start - 1]):
                start -= 1
            floor = end = self._end_past_empty_rows(start, end)
            if end - start > 3:
                start += self._is_rule_over(start, end, taken) and not self._needs(start, start, end)
                end -= self._is_rule_under(start, end) and not self._needs(end - 1, start, end)
            if _is_board(lines[start:end]):
                taken = end
                yield start, end

    def _end_of_rows(self, index: int) -> int:
        lines, rows, after = self._lines, self._rows, 0
        while (index := rows.find(0, index)) < len(lines) and (line := lines[index]):
            # Between two rows, a line may have lost more than a symbol, or many have other signs for pieces.
            fresh, after = after <= index, max(after, index)
            while fresh and not rows[after] and after < len(lines) and _is_walled(lines[after]):
                after += 1
            if rows[after] and (
                after == index + 1 or (fresh and is_picture(lines[index - 1 : after + 1], "#"))
            ):
                index = after
            elif is_damaged_row(line):
                index += 1
            else:
                break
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

    def _is_rule_over(self, start: int, end: int, taken: int) -> bool:
        """Whether the first row looks like the foot of a banner. Lines before `taken` are another board's."""
        lines, rule = self._lines, self._lines[start]
        if not (_is_rule(rule) and _is_wall(lines[start + 1])):
            return False
        if start and lines[start - 1]:
            above = lines[max(start - 4, taken) : start]
            if rule in above[:-1] and all(above[above.index(rule) :]):
                return True
            if "*" in rule and len(rule) != max(map(len, lines[start + 1 : end])):
                return True
        return self._is_separator(start, start + 1, start + 1, end)

    def _is_rule_under(self, start: int, end: int) -> bool:
        """Whether the last row looks like the head of the next board's banner."""
        lines, rule = self._lines, self._lines[end - 1]
        if not (rule and _is_rule(rule) and _is_wall(lines[end - 2])):
            return False
        below = lines[end : end + 4]
        if rule in below[1:] and all(below[: below.index(rule)]) and not is_known_field(below[0]):
            foot = end + below.index(rule)
            if not self._rows[foot + 1]:
                return True
            # Thick walls, unless this board has such a banner too.
            flush = "#" in rule and len(rule) == len(lines[end - 2]) == len(lines[foot + 1])
            flush = flush and lines[max(start - 1, 0) : start] != [rule]
            if _is_wall(lines[foot + 1]) and not (flush or self._needs(foot, foot, self._end_of_rows(foot))):
                return True
        return self._is_separator(end - 1, end - 2, start, end - 1)

    def _needs(self, edge: int, start: int, end: int) -> bool:
        """Whether a board would be open without its first or last row, which is then no banner's."""
        rest = (start + 1, end) if edge == start else (start, end - 1)
        whole, without = self._sketch(start, end), self._sketch(*rest)
        return bool(whole and without and len(without.problems) > len(whole.problems))

    def _sketch(self, start: int, end: int) -> Level | None:
        """The rows as a level, if that is cheap: anything else is left to the limits on boards."""
        lines = self._lines[start:end]
        text, width = "\n".join(lines), max(map(len, lines))
        if max(len(lines), width) > MAX_SIDE or len(lines) * width > 64 * len(text) or not _is_plain(text):
            return None
        return Level(tuple(text.translate(TO_XSB).split("\n")))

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
        if not (
            _DRAWING.fullmatch("\n".join(self._lines[start:end])) and (level := self._sketch(start, end))
        ):
            return False
        return 2 * len(level.floor) <= sum(row.strip().count(" ") for row in level.rows)


def _is_board(lines: Sequence[str]) -> bool:
    """A line or two of `#` or `*` is a rule, and words in a frame are a banner, unless they hold pieces."""
    text = "".join(lines)
    if "#" not in text or "@" in text or "$" in text:
        return "#" in text
    is_banner = any(_WORD.search(line) and not is_row(line) for line in lines)
    return (len(lines) > 2 or "|" in text) and (not is_banner or is_picture(lines, "#"))
