"""Finds the words' column in a list that is a table, or their field in a list of records."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.ruzzle.languages import fold
from engine.ruzzle.words.formats.alphagrams import LIKELY, SAMPLE, alphabetical_odds
from engine.text import printable

HEADINGS = frozenset({"word", "words", "term", "lemma", "wort", "mot", "parola", "palabra", "ord", "woord"})
# What a table calls its words, the likeliest first: beside `word`, `lemma` is something else.
WORD_HEADINGS = (
    "word", "words", "wort", "mot", "parola", "palabra", "palavra", "paraula", "ord", "woord", "sana",
    "slowo", "kelime", "слово", "λεξη", "headword", "entry", "spelling", "ortho", "form", "term", "lemma",
)  # fmt: skip
_OTHER_HEADINGS = frozenset(
    {"tag", "tags", "pos", "count", "freq", "frequency", "rank", "id", "definition", "meaning", "score"}
)
TITLE_LINES = 5
_NAMED_FIELD = re.compile(r"""(?:- )?(\w{1,40}) ?[=:] ?["']?([^,;\t"]*)""")
_NO_WORD = "not_a_word=true"  # a keyboard's dictionary also lists the slips that it corrects


class Table(NamedTuple):
    lines: list[str]  # without the other columns
    single: bool  # whether each is one entry
    notice: str


def word_fields(lines: list[str]) -> tuple[list[str], str] | None:
    """The entries and a notice, if the lines are fields with names, as in `word=tea,f=200`."""
    sample = lines[:SAMPLE]
    names = Counter(field[1] for line in sample if (field := _NAMED_FIELD.match(line)))
    # A glossary has the same shape, but there `word` is one entry among many.
    common = {fold(name): name for name, count in names.items() if count > max(1, len(sample) // 20)}
    name = next((common[heading] for heading in WORD_HEADINGS if heading in common), None)
    if not name or 2 * sum(names[each] for each in common.values()) <= len(sample):
        return None
    fields = (_NAMED_FIELD.match(line) for line in lines if _NO_WORD not in line)
    words = [field[2].strip(" '") for field in fields if field and field[1] == name]
    return words, f"The words were taken from the field “{name}”."


def word_columns(lines: list[str]) -> Table | None:
    """None unless the lines are a table with a heading, or with a column of tags, alphagrams or hooks."""
    if not (shape := _shape(lines)):
        return None
    delimiter, width = shape
    top = list(table_rows(lines[: min(TITLE_LINES, len(lines) - 1)], delimiter))
    for number, row in enumerate(top):
        if len(row) < width or sum(map(bool, row)) < 2:
            continue  # a title
        if (column := _named_column(row, lines[number + 1], delimiter)) is not None:
            cells = [_cell(each, column) for each in table_rows(lines[number + 1 :], delimiter)]
            heading = printable(row[column][:40])
            words = list(filter(None, cells))
            return Table(words, True, f"The words were taken from the column “{heading}”.")
        below = top[number + 1] if number + 1 < len(top) else [""]
        if _known_names(below) < (len(below) if all(row) else 2):  # else this row groups the columns
            break
    sample = [row for row in table_rows(spread(lines), delimiter) if len(row) == width]
    columns = [[cell for cell in cells if cell] for cells in zip(*sample, strict=True)]
    lettered = [at for at, cells in enumerate(columns) if 2 * sum(c[0].isalpha() for c in cells) > len(cells)]
    ordered = [at for at in lettered if alphabetical_odds(columns[at])]
    if alphabetical_odds(cell for at in ordered for cell in columns[at]) < LIKELY:
        ordered = []
    kept = [at for at in lettered if at not in ordered and 2 * len(set(columns[at])) > len(columns[at])]
    if not kept or kept == lettered:
        return None
    rows = ([_cell(row, at) for at in kept] if len(row) > 1 else row for row in table_rows(lines, delimiter))
    notice = (
        "A column with its letters in alphabetical order was taken for alphagrams or hooks, and passed over."
        if ordered
        else "A column that repeats a few values was taken for tags, and passed over."
    )
    return Table([line for row in rows if (line := delimiter.join(filter(None, row)))], False, notice)


def spread(lines: list[str]) -> list[str]:
    return [line[:2000] for line in lines[:: len(lines) // SAMPLE + 1]]


def _shape(lines: list[str]) -> tuple[str, int] | None:
    """The delimiter, and how many cells the first lines have, if most lines have it."""
    sample = spread(lines)
    for delimiter in "\t;|,":
        if len(sample) > 1 and 2 * sum(delimiter in line for line in sample) >= len(sample):
            widths = Counter(len(row) for row in table_rows(sample, delimiter) if len(row) > 1)
            if widths:
                return delimiter, widths.most_common(1)[0][0]
    return None


def table_rows(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    """A quoted cell may hold the delimiter or a line break. Quotes that do not pair up hold nothing."""
    rows: Iterable[list[str]] = (line.split(delimiter) for line in lines)
    if delimiter != "\t" and any('"' in line for line in lines):
        with suppress(csv.Error):
            rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    return ([cell.strip().strip('"') for cell in row] for row in rows)


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _known_names(row: list[str]) -> int:
    return sum(fold(cell[:40]) in (*WORD_HEADINGS, *_OTHER_HEADINGS) for cell in row)


def _named_column(row: list[str], below: str, delimiter: str) -> int | None:
    """The words' column, if the row is a heading."""
    names, cells = [fold(cell[:40]) for cell in row], next(table_rows([below], delimiter))
    run = [*names, *(fold(cell[:40]) for cell in cells)]
    if all(map(str.isalpha, run)) and run == sorted(run):
        return None  # a sorted list, several words a line
    if 2 * _known_names(row) < len(names) and names[0] not in HEADINGS and all(map(str.isalpha, run)):
        return None  # several words a line, of which one happens to name a column
    if heading := next((heading for heading in WORD_HEADINGS if heading in names), None):
        return names.index(heading)
    if _OTHER_HEADINGS.isdisjoint(names):
        return None
    unnamed = (at for at, name in enumerate(names) if name not in _OTHER_HEADINGS)
    return next((at for at in unnamed if _cell(cells, at)[:1].isalpha()), None)
