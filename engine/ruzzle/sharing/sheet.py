"""A printable sheet, as one HTML file that needs no other: a page for each board, then the answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from importlib import resources
from itertools import groupby

from engine.ruzzle.board import BLOCKED, Board, Bonus, Square
from engine.ruzzle.finder import Word, find_words, trace_word
from engine.ruzzle.languages import OTHER, capitals
from engine.ruzzle.rules import Game, Rules
from engine.ruzzle.words.lexicon import Lexicon
from engine.text import plural, printable

_GRID_MM, _LARGEST_TILE_MM = 120, 26
_WRITING_LINES = 32
_BONUS_NAMES = {
    Bonus.DL: "double letter",
    Bonus.TL: "triple letter",
    Bonus.DW: "double word",
    Bonus.TW: "triple word",
}


@dataclass(frozen=True)
class Puzzle:
    board: Board
    bonus: Mapping[Square, Bonus]
    words: tuple[Word, ...]  # longest first, the required ones among them
    required: tuple[Word, ...]


def make_puzzle(
    board: Board,
    lexicon: Lexicon,
    rules: Rules,
    bonus: Mapping[Square, Bonus],
    *,
    required: Iterable[str] = (),
    common: bool = False,
) -> Puzzle:
    """A required word counts whatever the list, its filters and the shortest length say."""
    wanted = {word.text: word for word in (trace_word(text, board, rules, bonus) for text in required)}
    listed = find_words(board, lexicon, rules=rules, bonus=bonus)
    words = {word.text: word for word in listed if word.common or not common} | wanted
    ordered = sorted(words.values(), key=lambda word: (-len(word.text), word.text))
    return Puzzle(board, bonus, tuple(ordered), tuple(wanted.values()))


def sheet_html(puzzles: Sequence[Puzzle], rules: Rules, *, title: str, word_list: str) -> str:
    several = len(puzzles) > 1
    pages = [_Pages(puzzle, rules, f"Board {n}" if several else "") for n, puzzle in enumerate(puzzles, 1)]
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(title)}</title>",
        f"<style>\n{resources.files(__package__).joinpath('sheet.css').read_text('utf-8')}</style>",
        "</head>\n<body>",
        *(line for page in pages for line in page.puzzle(title)),
        *(line for page in pages for line in page.answers(title, word_list)),
        "</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _text(text: str) -> str:
    return escape(printable(text))


class _Pages:
    def __init__(self, puzzle: Puzzle, rules: Rules, name: str) -> None:
        self._puzzle, self._rules, self._name = puzzle, rules, name
        self._with_points = not rules.unvalued(puzzle.board.letters)
        self._language = "" if rules.language == OTHER else rules.language

    def puzzle(self, title: str) -> Iterator[str]:
        yield '<section class="puzzle">'
        yield f"<header><h1>{_text(title)}</h1><span>{self._name}</span></header>"
        yield '<p class="name"><span>Name</span><span>Date</span></p>'
        yield from self._grid()
        yield f"<p>{' '.join(self._instructions())}</p>"
        if scoring := self._scoring():
            yield f'<p class="note">{scoring}</p>'
        yield f'<div class="lines">{"<i></i>" * _WRITING_LINES}</div>'
        yield "</section>"

    def answers(self, title: str, word_list: str) -> Iterator[str]:
        words, required = self._puzzle.words, self._puzzle.required
        totals = [plural(len(words), "word")]
        totals += [plural(sum(word.points for word in words), "point")] if self._with_points else []
        yield '<section class="answers">'
        yield f"<header><h1>Answers: {_text(title)}</h1><span>{self._name}</span></header>"
        yield '<div class="key">'
        yield from self._grid(small=True)
        yield f"<div><p>{', '.join(totals)}. Word list: {_text(word_list)}.</p>"
        if any(word.common for word in words) and not all(word.common or word in required for word in words):
            yield '<p class="note">Rarer words are in <em>italics</em>.</p>'
        if required:
            yield f"<p>Special words: {', '.join(map(self._word, required))}</p>"
        yield "</div></div>"
        rated = any(word.common for word in words)
        for length, alike in groupby(words, lambda word: len(word.text)):
            group = [self._word(word, rare=rated and not word.common) for word in alike]
            yield f"<h2>{plural(length, 'letter')} ({len(group):,})</h2>"
            items = "".join(f"<li>{word}</li>" for word in group)
            yield f'<ul lang="{self._language}" style="--letters: {length}">{items}</ul>'
        yield "</section>"

    def _word(self, word: Word, *, rare: bool = False) -> str:
        tag = "mark" if word in self._puzzle.required else "em" if rare else "span"
        points = f"&nbsp;<small>{word.points}</small>" if self._with_points else ""
        return f"<{tag}>{_text(word.spelling)}</{tag}>{points}"

    def _grid(self, *, small: bool = False) -> Iterator[str]:
        rows, columns = self._puzzle.board.size
        side = 6 if small else min(_GRID_MM // rows, 160 // columns, _LARGEST_TILE_MM)
        yield f'<table class="board" lang="{self._language}" style="--tile: {side}mm">'
        for row in range(rows):
            yield f"<tr>{''.join(self._tile((row, column), small) for column in range(columns))}</tr>"
        yield "</table>"

    def _tile(self, square: Square, small: bool) -> str:
        tile, rules = self._puzzle.board[square], self._rules
        if tile == BLOCKED:
            return '<td class="blocked" aria-label="blocked">✕</td>'
        letters, bonus = rules.spelling(tile), self._puzzle.bonus.get(square)
        face = _text(capitals(letters[0], rules.language) + letters[1:])
        if small:
            return f"<td>{face}</td>"
        if self._with_points and rules.game is Game.RUZZLE:
            face += f"<sub>{rules.tile_value(tile)}</sub>"
        return f'<td class="{bonus}"><sup>{bonus}</sup>{face}</td>' if bonus else f"<td>{face}</td>"

    def _instructions(self) -> Iterator[str]:
        board, required = self._puzzle.board, self._puzzle.required
        yield f"Find words of {plural(self._rules.shortest, 'letter')} or more."
        yield "Go from tile to neighbouring tile, diagonals included, and use no tile twice in a word."
        if any(len(self._rules.spelling(tile)) > 1 for tile in board.letters):
            yield "A tile with two letters gives both, in their order."
        if BLOCKED in board.letters:
            yield "No word passes through a crossed cell."
        among = f", with {plural(len(required), 'special word')}" if required else ""
        yield f"The answers have {plural(len(self._puzzle.words), 'word')}{among}."

    def _scoring(self) -> str:
        if self._rules.game is Game.BOGGLE:
            super_big = self._rules.for_size(self._puzzle.board.size).super_big
            longest = "8 letters 11; longer words 2 a letter" if super_big else "more letters 11"
            return f"Points: up to 4 letters 1; 5 letters 2; 6 letters 3; 7 letters 5; {longest}."
        marks = self._puzzle.bonus.values()
        legend = ", ".join(f"{mark} {name}" for mark, name in _BONUS_NAMES.items() if mark in marks)
        points = "Points: the tiles’ values, plus 5 for each letter past the fourth."
        return " ".join(filter(None, [points if self._with_points else "", legend and f"{legend}."]))
