"""Reads a user's tile values."""

import os
import re
from itertools import pairwise
from pathlib import Path

from engine.ruzzle.errors import RulesError
from engine.ruzzle.languages import capitals, check_language, fold
from engine.ruzzle.rules import MAX_TILE_VALUE
from engine.storage.files import MEGABYTE, read_file
from engine.text import decode

_SEPARATORS = re.compile(r"""[\s,;:=|"'{}]+""")
_DELIMITER = re.compile(r"[,;\t|]")
_COLUMN_NAMES = ({"letter", "letters", "tile", "tiles", "char"}, {"value", "values", "points", "score"})
_COUNTS_ONLY = re.compile(r"\W*(letter|tile)s?\W+(count|frequency|quantity)\W*", re.IGNORECASE)
_BLANK = re.compile(r"""[\s"']*(blanks?|joker|[?*_])[\s,;:=|"'][^a-z]*""", re.IGNORECASE)


def load_values(path: str | os.PathLike[str], *, language: str = "en") -> dict[str, int]:
    """Letters, then their value, as in `Ñ 8` or `AEIO 1, CRST 2`. For `Rules(values=...)`."""
    check_language(language)
    values: dict[str, int] = {}
    text = decode(read_file(Path(os.path.expanduser(path)), MEGABYTE), str(path))  # noqa: PTH111
    columns: list[int] = []
    loose_columns: list[int] = []  # named in a comment or between spaces, which may be mere prose
    for number, whole in enumerate(text.split("\n"), 1):
        place, letters, line = f"{path}, line {number}", "", re.sub("(#|```).*", "", whole)
        if columns:
            line = _cells(_DELIMITER.split(line), columns)
        elif not values:
            columns = _named_columns(_DELIMITER.split(line))
            loose_columns = _named_columns(_tokens(whole.replace("#", " "))) or loose_columns
            if not columns and _COUNTS_ONLY.fullmatch(line):
                raise RulesError(f"{place}: the table counts the tiles, and has no column of values")
        is_title = not values and not re.search(r"\d", line) and re.match(r"\W*\w{3}", line)
        if is_title or _BLANK.fullmatch(line):
            continue
        tokens = _tokens(line)
        if any(first.isdigit() and second.isdigit() for first, second in pairwise(tokens)):
            tokens = _letter_and_value(tokens, loose_columns, place, language)
        for token in tokens:
            if fold(token, language).isalpha() and (not letters or len(fold(token, language)) == 1):
                letters += token
                continue
            token = token.removesuffix(".0")
            if not (letters and re.fullmatch(r"[0-9]{1,3}", token) and int(token) <= MAX_TILE_VALUE):
                raise RulesError(
                    f"{place}: {token[:20]!r}: give letters, then a value from 0 to {MAX_TILE_VALUE}"
                )
            for tile in fold(letters, language):
                if values.setdefault(tile, int(token)) != int(token):
                    face = capitals(tile, language)
                    raise RulesError(f"{place}: the tile {face} already has the value {values[tile]}")
            letters = ""
        if letters:
            raise RulesError(f"{place}: {letters[:40]!r} has no value after it")
    if not values:
        raise RulesError(f"{path}: no tile values; give letters, then their value, as in AEIO 1")
    return values


def _tokens(line: str) -> list[str]:
    return list(filter(None, _SEPARATORS.split(line)))


def _cells(row: list[str], columns: list[int]) -> str:
    return " ".join(row[column] for column in columns if column < len(row))


def _letter_and_value(row: list[str], columns: list[int], place: str, language: str) -> list[str]:
    """Of a row with several numbers. Quackle's are a tile, its blank, value, count and 1 for a vowel."""
    if len(row) == 5 and row[0].isupper() and row[1].islower() and row[4] in ("0", "1"):
        if len(fold(row[0], language)) > 1:
            return []  # here a two-letter tile has the value of its letters
        columns = columns or [0, 2]
    if not columns:
        raise RulesError(
            f"{place}: several numbers in a row, and no heading tells which is the value; "
            "name the columns in a first line, as in letter,count,value"
        )
    return _cells(row, columns).split()


def _named_columns(row: list[str]) -> list[int]:
    """The letters' and the values', if this is a table's heading. A column of counts may stand between."""
    names = [cell.strip(' "').lower() for cell in row]
    found = [[at for at, name in enumerate(names) if name in wanted] for wanted in _COLUMN_NAMES]
    return [places[0] for places in found] if all(found) else []
