"""Where a file's titles stand, judged from all of it, and which level each line between boards belongs to."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from engine.sokoban.formats.sok.notes import HIDDEN, closes_comment, field, is_known_field, words
from engine.sokoban.formats.sok.snapshots import NO_TITLE, inline_moves, is_moves, may_be_words
from engine.sokoban.lurd import MOVES_HEADING
from engine.sokoban.snapshot import try_moves

_NUMBER = re.compile(r"[0-9]+")
_LONGEST_PLAIN_TITLE = 60  # under a board; a longer line is a note


class Parts(NamedTuple):
    """The text before a board, divided."""

    earlier: Sequence[str]  # the notes of the collection, or of the level before
    title_line: str = ""
    title: str = ""
    notes: Sequence[str] = ()  # of the board below


class Gap:
    """The lines between two boards, before the first (with no `rows` above), or after the last."""

    def __init__(self, lines: Sequence[str], rows: Sequence[str] | None) -> None:
        self.lines, self._rows = lines, rows
        end = len(lines)
        while end and not words(lines[end - 1]):
            end -= 1
        start = end
        while start and words(lines[start - 1]) and not self._ends_earlier_text(start - 1):
            start -= 1
        self.start, self.end = start, end  # the last paragraph, less any snapshot or comment block in it
        self.touches_next = end == len(lines)
        self.hangs = rows is not None and (not start or bool(words(lines[start - 1])))
        below = lines[end:]
        self.marked_untitled = below[-2:] == [NO_TITLE, ""] and (lines[-3:-2] in ([], [""]))

    def _ends_earlier_text(self, index: int) -> bool:
        line = self.lines[index]
        if closes_comment(line):
            return True
        if self._rows is None or not is_moves(line):
            return self._rows is not None and bool(inline_moves(line))
        if not may_be_words(line) or (index and words(self.lines[index - 1])):
            return True
        headed = index > 1 and MOVES_HEADING.match(self.lines[index - 2])
        return bool(headed) or all(try_moves(self._rows, line.strip()))

    def title_above(self, *, titles_lead: bool = False, shape: str = "") -> Parts:
        """Divided as if a title stood over the next board. `shape` is that of the file's numbered titles."""
        lines, start, end = self.lines, self.start, self.end
        if self.marked_untitled:
            return Parts(lines[:-2], NO_TITLE)
        if start == end:
            return Parts(lines)
        first, last, block = lines[start], lines[end - 1], lines[start:end]
        if len(block) == 2 and not self.hangs and words(first).isdigit() and not is_known_field(last):
            return self._divide(start, f"{words(first)} {words(last)}")
        if shape and len(block) > 1 and (self.touches_next or not self.hangs):
            for index in range(start, end):
                if _shape(lines[index]) == shape:
                    return self._divide(index)
        if not self.hangs:
            if self.touches_next and self.key_index is not None and self._rows is not None:
                return (
                    self._divide(start)
                    if not is_known_field(first) and first[0] == ";"
                    else self.keys_above()
                )
            if not (is_known_field(first) or MOVES_HEADING.fullmatch(first)):
                commented = self._rows is not None and first.startswith(";")
                if commented or (
                    all(map(is_known_field, block[1:])) and (len(block) == 1 or self.touches_next)
                ):
                    return self._divide(start)
        return self._title_in_last_lines(titles_lead)

    def _title_in_last_lines(self, titles_lead: bool) -> Parts:
        """Text that hangs on the board above is that board's, unless its end plainly names the next one."""
        lines, index = self.lines, self.end - 1
        if self.touches_next and (titles_lead or not self.hangs):
            while index > self.start and lines[index].startswith(";") and is_known_field(lines[index]):
                index -= 1
        commented = lines[index].startswith(";") and (self.touches_next or titles_lead or not self.hangs)
        alone = self.hangs and self.touches_next and self.end - self.start == 1
        return (
            self._divide(index) if (commented or alone) and not is_known_field(lines[index]) else Parts(lines)
        )

    def _divide(self, index: int, joined_title: str = "") -> Parts:
        lines, end = self.lines, self.end
        earlier, notes = lines[:index], [] if joined_title else list(lines[index + 1 : end])
        if rest := [line for line in lines[end:] if line.strip("; ")]:
            if len(rest) > 1 or rest[0].startswith(HIDDEN):
                notes += rest
            elif index and earlier[-1] == rest[0]:  # a banner's two rules
                earlier = earlier[:-1]
        return Parts(earlier, lines[index], joined_title or words(lines[index]), notes)

    @cached_property
    def key_index(self) -> int | None:
        """Of a `Title:` line that could be the next board's: no title or moves come between them."""
        lines = self.lines
        for index in range(len(lines) - 1, -1, -1):
            line = lines[index]
            if field(line)[0] == "title":
                return index
            opens_paragraph = words(line) and not (index and words(lines[index - 1]))
            if is_moves(line) or (opens_paragraph and not is_known_field(line)):
                break
        return None

    def keys_above(self, *, author_first: bool = True) -> Parts:
        index, lines = self.key_index, self.lines
        if index is None:
            return Parts(lines)
        if self._rows is not None and not self.hangs:
            index = min(index, self.start)
        elif author_first and index and field(lines[index - 1])[0] == "author":
            index -= 1
        return Parts(lines[:index], notes=lines[index:])

    def own_keys(self) -> set[str]:
        """The keys that come before any moves."""
        keys = set()
        for line in self.lines:
            if is_moves(line) or inline_moves(line):
                break
            keys.add(field(line)[0])
        return keys

    @cached_property
    def below_index(self) -> int | None:
        """Of the line that would be the title of the board above."""
        index = next((index for index, line in enumerate(self.lines) if words(line)), None)
        if index is None:
            return None
        line, following = self.lines[index], self.lines[index + 1 : index + 2]
        if is_known_field(line) or MOVES_HEADING.match(line) or is_moves(line):
            return None
        if line.startswith(";"):
            return index
        goes_on = any(words(more) and not is_known_field(more) for more in following)
        return None if goes_on or _is_note(line) else index

    @property
    def spare_index(self) -> int | None:
        """Of a last line that could be a title, with only keys between it and the board or moves above."""
        if not self.hangs or self.start == self.end:
            return None
        *keys, line = self.lines[self.start : self.end]
        if _is_note(line) or is_known_field(line) or MOVES_HEADING.match(line):
            return None
        return self.end - 1 if all(field(key)[1] for key in keys) else None

    def spare_title(self) -> Parts:
        return Parts(self.lines) if self.spare_index is None else self._divide(self.spare_index)

    @property
    def below(self) -> str:
        return "" if self.below_index is None else self.lines[self.below_index]


class Titles:
    """Each gap's parts, and a sentence if they could as well be read another way."""

    def __init__(self, gaps: Sequence[Gap]) -> None:
        self._gaps = gaps
        self._first, self._inner, self._last = gaps[0], gaps[1:-1], gaps[-1]
        self._last_keys = self._last.own_keys()
        self.doubt = ""
        self.parts = self._by_keys_above() or self._by_lines()

    def _by_keys_above(self) -> list[Parts] | None:
        first, inner = self._first, self._inner
        if first.key_index is None or first.marked_untitled or "title" in self._last_keys:
            return None
        keyed = [gap for gap in inner if gap.key_index is not None]
        if 2 * len(keyed) < len(inner):
            return None
        if 2 * sum(gap.key_index == 0 and not gap.touches_next for gap in keyed) > len(keyed):
            if not first.touches_next:
                self.doubt = (
                    "each Title: line was given to the board above it, which leaves the last untitled"
                )
            return None
        author_first = "author" not in self._last_keys
        parts = [gap.keys_above(author_first=author_first) for gap in inner]
        # An author at the top is the collection's, unless other levels name theirs in the same place.
        author_first = author_first and (
            not inner or any("author" in field(p.notes[0]) for p in parts if p.notes)
        )
        return [first.keys_above(author_first=author_first), *parts, Parts(self._last.lines)]

    def _by_lines(self) -> list[Parts]:
        shape = self._numbered_shape()
        first = self._first.title_above(shape=shape)
        if not first.title_line and self._first.touches_next and "title" not in self._gaps[1].own_keys():
            first = self._first.keys_above(author_first=False)
        lead = bool(first.title_line)
        parts = [first, *(gap.title_above(titles_lead=lead, shape=shape) for gap in self._inner)]
        parts.append(Parts(self._last.lines))
        if self._stand_below(parts):
            return self._by_lines_below()
        if not lead and any(gap.below_index == 0 and gap.below[0] == ";" for gap in self._gaps[1:]):
            return self._with_comments_below(parts)
        if lead and self._last.spare_index is None:
            # The first board has a line over it and the last has none under it, so such lines lead.
            for index, (gap, following) in enumerate(pairwise(self._gaps[1:]), 1):
                if not (parts[index].title_line or parts[index].notes or "title" in following.own_keys()):
                    parts[index] = gap.spare_title()
        return parts

    def _numbered_shape(self) -> str:
        """As "LEVEL 0", if most boards have such a line over them, amid others."""
        gaps = self._gaps[:-1]
        if all(gap.end - gap.start < 2 for gap in gaps):
            return ""
        blocks = (gap.lines[gap.start : gap.end] for gap in gaps)
        lines = dict.fromkeys(line for block in blocks for line in block if not field(line)[1])
        shapes = Counter(shape for shape in map(_shape, lines) if "0" in shape)
        shape, count = max(shapes.items(), key=lambda pair: pair[1], default=("", 0))
        return shape if count > 1 and 2 * count > len(gaps) else ""

    def _stand_below(self, parts: Sequence[Parts]) -> bool:
        first, last, inner = parts[0], self._last.below, self._inner
        if not last or first.title_line == NO_TITLE or "title" in self._gaps[1].own_keys():
            return False
        commented = last.startswith(";")
        alike = [gap for gap in inner if gap.below and gap.below.startswith(";") == commented]
        if not (inner or (commented and self._last.below_index == 0)) or 2 * len(alike) < len(inner):
            return False
        # A line that is alone between two boards leans to the one that it touches.
        lean = 0
        for gap, part in zip(inner, parts[1:], strict=False):
            if gap.start != gap.below_index:
                lean -= bool(part.title_line)
            else:
                lean += gap.hangs - gap.touches_next
        if lean < 0:
            return False
        return not first.title_line or self._first_is_heading(first.title_line, alike, lean)

    def _first_is_heading(self, first: str, alike: Sequence[Gap], lean: int) -> bool:
        """With one line too many: whether the spare one is the first, and not the last."""
        last = self._last.below
        shapes = {_shape(gap.below) for gap in alike}
        first_fits, last_fits = _shape(first) in shapes, _shape(last) in shapes
        if first_fits != last_fits and (first_fits or lean or first.startswith(";")):
            return last_fits
        top = self._first
        ends_prose = top.end - top.start > 1 and first == top.lines[top.end - 1] and not top.touches_next
        if ends_prose or (lean and first.startswith(";") != last.startswith(";")):
            return True
        if lean or (first.startswith(";") and last.startswith(";") and alike):
            side, other = ("above", "below") if lean else ("below", "above")
            self.doubt = f"each title was given to the board {side} it, but could name the one {other}"
        return bool(lean)

    def _by_lines_below(self) -> list[Parts]:
        return self._moved_up([Parts(gap.lines) for gap in self._gaps], range(1, len(self._gaps)))

    def _with_comments_below(self, parts: list[Parts]) -> list[Parts]:
        """In a file with no pattern, a comment that hangs on an untitled board names it."""
        hanging = [
            index
            for index, gap in enumerate(self._gaps[1:], 1)
            if gap.below_index == 0
            and gap.below[0] == ";"
            and parts[index].earlier
            and not (parts[index - 1].title_line or parts[index - 1].notes or "title" in gap.own_keys())
        ]
        return self._moved_up(parts, hanging)

    def _moved_up(self, parts: list[Parts], indexes: Sequence[int]) -> list[Parts]:
        """Takes the first line of these gaps for the title of the board above."""
        for index in indexes:
            if (at := self._gaps[index].below_index) is not None:
                lines = parts[index].earlier
                parts[index - 1] = parts[index - 1]._replace(title_line=lines[at], title=words(lines[at]))
                parts[index] = parts[index]._replace(earlier=[*lines[:at], *lines[at + 1 :]])
        return parts


def _is_note(line: str) -> bool:
    return len(line) > _LONGEST_PLAIN_TITLE or line.endswith(".") or bool(field(line)[1])


def _shape(line: str) -> str:
    return _NUMBER.sub("0", words(line))
