"""Cuts a file into its boards: one a line, or grids with a blank line or a size line between them."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from engine.ruzzle.board import MAX_SIDE
from engine.ruzzle.notation.bonus_layout import has_only_marks, is_layout
from engine.ruzzle.notation.decoration import is_size_line, special_tile_fault, with_gaps_blocked
from engine.ruzzle.notation.entry import interpret_board
from engine.ruzzle.notation.plain_lines import Block, PlainLines
from engine.ruzzle.rules import Rules

_GRID_LINES = 100  # enough for 8x8 as indented JSON, a tile a line
_VALUE = re.compile(r"(?<![\s:=,;])[\s:=,;]+\(?\d[\d,.]{0,12}(?: (?:words|points|pts))?\)?$", re.IGNORECASE)
_JSON_SCORE = re.compile(r'\{"board": ?"([^"]+)", ?"value": ?\d+\}')
_HEADING = re.compile(r"\W*board\W+(value|score|points|words)\W*", re.IGNORECASE)

Line = tuple[int, str]  # its number, from 1, and its text


def board_texts(file: str | PlainLines, rules: Rules) -> Iterator[Line | Block]:
    """What should be a board, with its first line's number. Comments and values are left out.

    A layout of bonuses stays with the board above it.
    From `PlainLines`, a run of plain lines that is too long for a grid comes in blocks.
    """
    numbered = enumerate(file.split("\n"), 1) if isinstance(file, str) else _lines_and_blocks(file)
    last: Line | Block | None = None
    for paragraph in _paragraphs(numbered, rules):
        for part, has_bonuses in _parts(paragraph):
            if has_bonuses and isinstance(last, tuple):
                last = last[0], f"{last[1]}\n\n{_joined(lines_of(part))}"
                continue
            for each in _boards(part, rules):
                if last:
                    yield last
                last = each
    if last:
        yield last


def lines_of(part: list[Line | Block]) -> list[Line]:
    return [line for line in part if not isinstance(line, Block)]


def _parts(paragraph: list[Line | Block]) -> Iterator[tuple[list[Line | Block], bool]]:
    """Cut at each layout of bonuses, and whether the part is one."""
    others: list[Line | Block] = []
    for marks, group in groupby(paragraph, lambda line: isinstance(line, tuple) and has_only_marks(line[1])):
        run = list(group)
        if marks and is_layout(_joined(lines_of(run))):
            yield from ((others, False), (run, True))
            others = []
        else:
            others += run
    yield others, False


def _boards(part: list[Line | Block], rules: Rules) -> Iterable[Line | Block]:
    lines = lines_of(part)
    if len(lines) == len(part) and (grid := _grid(lines, rules)):
        return [(grid[0][0], _joined(grid))]
    return (line for line in part if isinstance(line, Block) or not _is_comment(line))


def _lines_and_blocks(plain: PlainLines) -> Iterator[Line | Block]:
    end, number = 0, 1
    for block in plain.blocks(fewest=_GRID_LINES + 1):
        between = plain.data[end : block.start].decode().split("\n")[:-1]
        yield from enumerate(between, number)
        yield block
        end, number = block.end, number + len(between) + block.lines
    yield from enumerate(plain.data[end:].decode().split("\n"), number)


def _paragraphs(lines: Iterable[Line | Block], rules: Rules) -> Iterator[list[Line | Block]]:
    paragraph: list[Line | Block] = []
    for each in lines:
        if isinstance(each, Block):
            paragraph.append(each)
            continue
        number, line = each[0], each[1].strip()
        line = "" if line.startswith("```") or _HEADING.fullmatch(line) else _without_value(line, rules)
        if paragraph and (not line or (not line.isalpha() and is_size_line(line))):
            yield paragraph
            paragraph = []
        if line:
            paragraph.append((number, line))
    yield paragraph


def _without_value(line: str, rules: Rules) -> str:
    """So that what `score` prints can be scored again. Only a whole board has a value: a row has none."""
    if scored := _JSON_SCORE.fullmatch(line):
        return scored[1]
    if line.isalpha() or not (value := _VALUE.search(line)):
        return line
    board = line[: value.start()]
    return board if interpret_board(board, rules=rules).board else line


def _is_comment(line: Line) -> bool:
    return line[1].startswith("#")


def _grid(paragraph: list[Line], rules: Rules) -> list[Line]:
    """The lines of the one board that a paragraph is, if it is one."""
    lines = [line for line in paragraph if not _is_comment(line)]
    # A grid's row may begin with a blocked cell, which looks like a comment.
    grid = next((each for each in (paragraph, lines) if _is_grid(each, rules)), None)
    return lines and (grid or _faulty_grid(lines, rules))


def _is_grid(lines: list[Line], rules: Rules) -> bool:
    """A line that is a board by itself stays one, unless a size line or the rows' gaps say otherwise."""
    if not 1 < len(lines) <= _GRID_LINES or not interpret_board(_joined(lines), rules=rules).board:
        return False
    if is_size_line(lines[0][1]) or with_gaps_blocked(_joined(lines)) != _joined(lines):
        return True
    return not any(interpret_board(line, rules=rules).board for _, line in lines)


def _faulty_grid(lines: list[Line], rules: Rules) -> list[Line]:
    """The lines, if all are as short as rows: one error about the grid says more than one for each."""
    if len(lines) > _GRID_LINES:
        return []
    entries = (interpret_board(line, rules=rules) for _, line in lines)
    are_rows = all(not entry.board and len(entry.letters) <= MAX_SIDE + 1 for entry in entries)
    return lines if are_rows or (len(lines) <= MAX_SIDE and special_tile_fault(_joined(lines))) else []


def _joined(lines: list[Line]) -> str:
    return "\n".join(line for _, line in lines)
