"""The entry's text: letters for a board of the chosen size, each perhaps followed by a bonus digit."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.ruzzle import Board, BoardEntry, Bonus, Game, Rules, Square, interpret_board

BONUS_DIGITS = {"1": Bonus.DL, "2": Bonus.TL, "3": Bonus.DW, "4": Bonus.TW}
DIGIT_OF = {bonus: digit for digit, bonus in BONUS_DIGITS.items()}
_MARK = re.compile(r"(?<=[^\W_])[1-4]")
_ROW_BREAK = re.compile(r"/|\S\S[\s,]+\S")


@dataclass(frozen=True)
class TypedBoard:
    entry: BoardEntry
    size: tuple[int, int]
    bonus: Mapping[Square, Bonus] = field(default_factory=dict)


def read_typed(text: str, rules: Rules, size: tuple[int, int]) -> TypedBoard:
    """Letters with no break between rows fill `size`. Boggle passes over the bonus digits."""
    plain = _MARK.sub("", text)
    entry = interpret_board(plain, rules=rules)
    if re.search(r"[\d_]|[^\w\s/,]", plain) and entry.mistaken:
        # Spaces in place of the digits keep the position in the hint true.
        entry = replace(entry, hint=interpret_board(_MARK.sub(" ", text), rules=rules).hint)
    elif size != (4, 4) and not _ROW_BREAK.search(plain):
        entry = _fill(entry.letters, rules, size)
    size = entry.board.size if entry.board else size
    bonus = {}
    for mark in _MARK.finditer(text) if rules.game is Game.RUZZLE else ():
        cell = len(interpret_board(text[: mark.start()], rules=rules).letters) - 1
        if 0 <= cell < size[0] * size[1]:
            bonus[divmod(cell, size[1])] = BONUS_DIGITS[mark[0]]
    return TypedBoard(entry, size, bonus)


def write_typed(board: Board, bonus: Mapping[Square, Bonus], size: tuple[int, int]) -> str:
    marks = {square: DIGIT_OF[mark] for square, mark in bonus.items()}
    rows = (
        "".join(capitals(letter) + marks.get((row, column), "") for column, letter in enumerate(letters))
        for row, letters in enumerate(board.rows)
    )
    return ("" if board.size == size == (4, 4) else "/").join(rows)


def capitals(text: str) -> str:
    """ß stays, since SS would be another spelling."""
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)


def _fill(letters: str, rules: Rules, size: tuple[int, int]) -> BoardEntry:
    wanted = size[0] * size[1]
    if rules.game is Game.BOGGLE and len(letters) != wanted:
        letters = letters.replace("qu", "q")
    if len(letters) == wanted:
        return BoardEntry(letters, Board.from_letters(letters, columns=size[1]))
    if len(letters) < wanted:
        return BoardEntry(letters, hint=f"{len(letters)} of {wanted} letters: {wanted - len(letters)} to go")
    hint = (
        f"{len(letters)} letters, but {size[0]}x{size[1]} has {wanted}; for another size put / between rows"
    )
    return BoardEntry(letters, hint=hint, mistaken=True)
