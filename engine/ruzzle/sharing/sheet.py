"""A printable sheet, as one HTML file that needs no other: a page for each board, then the answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from importlib import resources
from itertools import groupby

from engine.ruzzle.board import BLOCKED, Board, Bonus, Square
from engine.ruzzle.finder import Word, find_words, trace_word
from engine.ruzzle.languages import OTHER, capitals, fold
from engine.ruzzle.rules import Game, Rules
from engine.ruzzle.sharing.headings import HEADINGS, phrase
from engine.ruzzle.words.lexicon import Lexicon
from engine.text import printable

_GRID_MM, _LARGEST_TILE_MM = 120, 26
_WRITING_LINES = 32
_SMALL_GRID_MM = 65  # leaves room for the blanks


@dataclass(frozen=True)
class Puzzle:
    board: Board
    bonus: Mapping[Square, Bonus]
    words: tuple[Word, ...]  # longest first, the required ones among them
    required: tuple[Word, ...]
    clues: Mapping[str, str] = field(default_factory=dict)  # by a required word's tiles
    common: bool = False  # whether the rarer words are left out
    name: str = ""


def make_puzzle(
    board: Board,
    lexicon: Lexicon,
    rules: Rules,
    bonus: Mapping[Square, Bonus],
    *,
    required: Iterable[str] = (),
    common: bool = False,
    clues: Mapping[str, str] | None = None,
    name: str = "",
) -> Puzzle:
    """A required word counts whatever the list, its filters and the shortest length say."""
    wanted = {word.text: word for word in (trace_word(text, board, rules, bonus) for text in required)}
    listed = find_words(board, lexicon, rules=rules, bonus=bonus)
    words = {word.text: word for word in listed if word.common or not common} | wanted
    ordered = sorted(words.values(), key=lambda word: (-len(word.text), word.text))
    by_tiles = {fold(word, rules.language): clue for word, clue in (clues or {}).items() if clue}
    return Puzzle(board, bonus, tuple(ordered), tuple(wanted.values()), by_tiles, common, name)


def sheet_html(
    puzzles: Sequence[Puzzle],
    rules: Rules,
    *,
    title: str = "",
    word_list: str,
    pupils: bool = False,
    headings: Mapping[str, str] | None = None,
) -> str:
    """For `pupils`, each answer has a blank. Without a title, a page has its board's name or the game's."""
    several = len(puzzles) > 1
    pages = [
        _Pages(puzzle, rules, title or puzzle.name or rules.game.title(), n * several, headings or {})
        for n, puzzle in enumerate(puzzles, 1)
    ]
    lines = [
        f'<!DOCTYPE html>\n<html lang="{"" if rules.language == OTHER else rules.language}">',
        '<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(', '.join(dict.fromkeys(page.title for page in pages)))}</title>",
        f"<style>\n{resources.files(__package__).joinpath('sheet.css').read_text('utf-8')}</style>",
        "</head>\n<body>",
        *(line for page in pages for line in page.puzzle(pupils)),
        *(line for page in pages for line in page.answers(word_list)),
        "</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _text(text: str) -> str:
    return escape(printable(text))


def _blank(word: Word, first: str = "") -> str:
    return f'<span class="blank"><b>{_text(first)}</b>{"<b></b>" * (len(word.text) - 1)}</span>'


class _Pages:
    def __init__(
        self, puzzle: Puzzle, rules: Rules, title: str, number: int, headings: Mapping[str, str]
    ) -> None:
        """`number` is 0 for a sheet's only board."""
        self._puzzle, self._rules, self._number, self._headings = puzzle, rules, number, headings
        self.title = title
        self._with_points = not rules.unvalued(puzzle.board.letters)

    def puzzle(self, pupils: bool) -> Iterator[str]:
        yield '<section class="puzzle pupils">' if pupils else '<section class="puzzle">'
        yield self._header(_text(self.title))
        yield f'<p class="name"><span>{self._say("name")}</span><span>{self._say("date")}</span></p>'
        rows, columns = self._puzzle.board.size
        height, width = (_SMALL_GRID_MM, 100) if pupils else (_GRID_MM, 160)
        yield '<div class="task">'
        yield from self._grid(min(height // rows, width // columns, _LARGEST_TILE_MM))
        yield f"<div><p>{' '.join(self._instructions())}</p>"
        if scoring := self._scoring():
            yield f'<p class="note">{scoring}</p>'
        yield "</div></div>"
        if pupils:
            yield from self._blanks()
        else:
            if required := self._puzzle.required:
                yield f"<p>{self._say('special')}: {len(required)}</p>"
            yield f'<div class="lines">{"<i></i>" * _WRITING_LINES}</div>'
        yield "</section>"

    def answers(self, word_list: str) -> Iterator[str]:
        words, required = self._puzzle.words, self._puzzle.required
        totals = [self._say("words", len(words))]
        totals += [self._say("points", sum(word.points for word in words))] if self._with_points else []
        source = _text(word_list) + (f", {self._say('common')}" if self._puzzle.common else "")
        yield '<section class="answers">'
        yield self._header(f"{self._say('answers')}: {_text(self.title)}")
        yield '<div class="key">'
        yield from self._grid(6, small=True)
        yield f"<div><p>{', '.join(filter(None, totals))}. {self._say('list')}: {source}.</p>"
        if any(word.common for word in words) and not all(word.common or word in required for word in words):
            yield f'<p class="note"><em>{self._say("rare")}</em></p>'
        if required:
            yield f"<p>{self._say('special')}: {', '.join(map(self._word, required))}</p>"
        yield "</div></div>"
        rated = any(word.common for word in words)
        for length, alike in groupby(words, lambda word: len(word.text)):
            group = [self._word(word, rare=rated and not word.common) for word in alike]
            yield f"<h2>{self._say('letters', length)} ({len(group)})</h2>"
            items = "".join(f"<li>{word}</li>" for word in group)
            yield f'<ul style="--letters: {length}">{items}</ul>'
        yield "</section>"

    def _say(self, key: str, number: int | None = None) -> str:
        """A phrase that is left in English says so, for a screen reader."""
        if key in self._headings:
            return _text(phrase(self._headings[key], number))
        text = _text(phrase(HEADINGS[key], number, separator=","))
        return text if self._rules.language == "en" else f'<span lang="en">{text}</span>'

    def _header(self, heading: str) -> str:
        board = self._say("board", self._number) if self._number else ""
        return f'<header><h1 dir="auto">{heading}</h1><span>{board}</span></header>'

    def _blanks(self) -> Iterator[str]:
        """A box for each letter of each answer. A required word has its clue, or else its first letter."""
        required = self._puzzle.required
        if required:
            yield f"<h2>{self._say('special')} ({len(required)})</h2>"
        for word in required:
            clue = self._puzzle.clues.get(word.text, "")
            first = "" if clue else capitals(word.text[0], self._rules.language)
            yield f'<p class="clue">{_blank(word, first)}<span dir="auto">{_text(clue)}</span></p>'
        others = [word for word in reversed(self._puzzle.words) if word not in required]
        for length, alike in groupby(others, lambda word: len(word.text)):
            blanks = list(map(_blank, alike))
            yield f"<h2>{self._say('letters', length)} ({len(blanks)})</h2>"
            yield f'<div class="blanks">{"".join(blanks)}</div>'

    def _word(self, word: Word, *, rare: bool = False) -> str:
        tag = "mark" if word in self._puzzle.required else "em" if rare else "span"
        points = f"&nbsp;<small>{word.points}</small>" if self._with_points else ""
        return f"<{tag}>{_text(word.spelling)}</{tag}>{points}"

    def _grid(self, side: int, *, small: bool = False) -> Iterator[str]:
        rows, columns = self._puzzle.board.size
        yield f'<table class="board" style="--tile: {side}mm">'
        for row in range(rows):
            yield f"<tr>{''.join(self._tile((row, column), small) for column in range(columns))}</tr>"
        yield "</table>"

    def _tile(self, square: Square, small: bool) -> str:
        tile, rules = self._puzzle.board[square], self._rules
        if tile == BLOCKED:
            return '<td class="blocked"></td>'
        letters, bonus = rules.spelling(tile), self._puzzle.bonus.get(square)
        face = _text(capitals(letters[0], rules.language) + letters[1:])
        if small:
            return f"<td>{face}</td>"
        if self._with_points and rules.game is Game.RUZZLE:
            face += f"<sub>{rules.tile_value(tile)}</sub>"
        return f'<td class="{bonus}"><sup>{bonus}</sup>{face}</td>' if bonus else f"<td>{face}</td>"

    def _instructions(self) -> Iterator[str]:
        board = self._puzzle.board
        yield self._say("find", self._rules.shortest)
        yield self._say("how")
        if any(len(self._rules.spelling(tile)) > 1 for tile in board.letters):
            yield self._say("pairs")
        if BLOCKED in board.letters:
            yield self._say("gaps")
        yield self._say("total", len(self._puzzle.words))

    def _scoring(self) -> str:
        if self._rules.game is Game.BOGGLE:
            super_big = self._rules.for_size(self._puzzle.board.size).super_big
            return self._say("super-big" if super_big else "boggle")
        marks = self._puzzle.bonus.values()
        legend = ", ".join(f"{mark} {self._say(mark.lower())}" for mark in Bonus if mark in marks)
        points = self._say("ruzzle") if self._with_points else ""
        return " ".join(filter(None, [points, legend and f"{legend}."]))
