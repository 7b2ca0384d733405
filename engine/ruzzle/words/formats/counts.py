"""Reads how often each word is used, from a frequency file or from a word list that has counts."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from engine.ruzzle.languages import fold
from engine.ruzzle.words.formats.tables import TITLE_LINES, WORD_HEADINGS, spread, table_rows
from engine.text import plural, printable

Splitter = Callable[[list[str]], Iterable[list[str]]]

_GROUPING = " \u00a0\u202f'’_"
_NUMBER = re.compile(rf"[-+]?[.,]?\d[\d.,{_GROUPING}]{{0,40}}([eE][-+]?\d{{1,2}})?%?")
_WHOLE = re.compile(rf"\d+|[1-9]\d{{0,2}}([.,{_GROUPING}]\d{{3}})+")
_COUNT_HEADING = re.compile("^count|count$|fre[kq]|occurr|zipf|haufig|anzahl|antal|frecuen")
_OTHER_HEADING = re.compile("score|point|length|value|probab|playab|^id$|year")
_RANK_HEADING = re.compile("ran[gk]")
_FEW = 50  # rows, among which the median says little


class _Column(NamedTuple):
    at: int
    decimal_mark: str
    ranks: bool  # so the least is the commonest
    counts: bool  # for certain, and not points or lengths

    def value(self, row: list[str]) -> float | None:
        number = _number(row[self.at], self.decimal_mark) if self.at < len(row) else None
        return -number if number and self.ranks else number


def read_counts(lines: list[str], notices: list[str], *, certain: bool) -> dict[str, float]:
    """The greater, the commoner; empty if the lines do not tell.

    Unless they are `certain` to be about frequency, only numbers that are headed or spread as counts are.
    """
    if not (certain or any(re.search(r"\d", line) for line in spread(lines))):
        return {}
    lines = _json_lines(lines) or lines
    split, sample = _best_split([*lines[:TITLE_LINES], *spread(lines[TITLE_LINES:])])
    if not sample:
        return {}
    width = len(sample[0])
    top = [row for row in split(lines[:TITLE_LINES]) if len(row) == width]
    above = top[: top.index(sample[0])] if sample[0] in top else top
    headings = [fold(cell[:40]) for cell in above[-1]] if above else [""] * width
    cells = list(zip(*sample, strict=True))
    word = next(
        (headings.index(heading) for heading in WORD_HEADINGS if heading in headings),
        max(range(width), key=lambda at: len(set(filter(str.isalpha, cells[at])))),
    )
    columns = [each for at in range(width) if (each := _column(at, headings[at], cells[at], len(lines)))]
    column = max(columns, key=lambda each: (each.counts, not each.ranks), default=None)
    if column is None or not (certain or column.counts):
        return {}
    counts: dict[str, float] = {}
    unread = []
    for row in split(lines):
        if word >= len(row):
            continue
        if (value := column.value(row)) is not None:
            counts[row[word]] = max(value, counts.get(row[word], value))
        elif _lacks_count(row, word, width, heads=not counts):
            unread.append(row[word])
    if len(set(counts.values())) < 2:
        return {}
    if unread := [entry for entry in unread if entry not in counts]:
        first = printable(unread[0][:40])
        notices.append(f"No count could be read for {plural(len(unread), 'word')}, starting with “{first}”.")
    return counts


def _lacks_count(row: list[str], word: int, width: int, *, heads: bool) -> bool:
    """A row without a count may instead be a phrase's, or a heading if it `heads` the rest."""
    if heads:
        return len(row) == width and row[word].isalpha() and any(cell[:1].isdigit() for cell in row)
    return row[word].isalpha() and (len(row) <= width or not any(map(_NUMBER.fullmatch, row)))


def is_alphabetical(words: list[str]) -> bool:
    """Nearly, since languages and programs sort accents and capitals in their own ways."""
    sample = [fold(word) for word in words[: 100 * _FEW]]
    return sum(a <= b for a, b in pairwise(sample)) >= 0.9 * (len(sample) - 1)


def _best_split(lines: list[str]) -> tuple[Splitter, list[list[str]]]:
    """The way to cut lines that gives the most rows of one width with a word and a number, and those rows."""
    splitters: list[Splitter] = [partial(table_rows, delimiter=delimiter) for delimiter in "\t;|,"]
    # The second keeps the groups of 12 345 together.
    for gap in (r"[ \t]+", r"(?<![\d ])[ \t]+|[ \t]+(?!\d{3}\b)", "[,:=]"):
        splitters.append(partial(_cut, re.compile(gap)))

    def fitting(split: Splitter) -> list[list[str]]:
        rows = split([line[:2000] for line in lines])
        rows = [row for row in rows if any(map(str.isalpha, row)) and any(map(_NUMBER.fullmatch, row))]
        widths = Counter(map(len, rows))
        width = max(widths, key=widths.__getitem__, default=0)
        return [row for row in rows if len(row) == width]

    split, rows = max(((split, fitting(split)) for split in splitters), key=lambda pair: len(pair[1]))
    return split, rows if 3 * len(rows) > len(lines) - TITLE_LINES else []


def _cut(gap: re.Pattern[str], lines: list[str]) -> Iterator[list[str]]:
    return ([cell.strip().strip('"') for cell in gap.split(line.strip(), 40)] for line in lines)


def _column(at: int, heading: str, cells: Iterable[str], rows: int) -> _Column | None:
    texts = list(filter(None, cells))
    numbers = list(filter(_NUMBER.fullmatch, texts))
    if 2 * len(numbers) <= len(texts) or _OTHER_HEADING.search(heading):
        return None
    # 1.234 is a whole number unless another number of its column shows that the mark is a decimal one.
    marks = Counter(
        mark for text in numbers if not _WHOLE.fullmatch(text) for mark in re.findall("[.,]", text)[-1:]
    )
    decimal_mark = max(marks, key=marks.__getitem__, default="")
    values = [value for text in numbers if (value := _number(text, decimal_mark)) is not None]
    if not values:
        return None
    if _RANK_HEADING.search(heading):
        return _Column(at, decimal_mark, ranks=True, counts=False)
    if _COUNT_HEADING.search(heading):
        return _Column(at, decimal_mark, ranks=False, counts=True)
    most = max(values)
    ranks = not decimal_mark and most <= 2 * rows and len(set(values)) > 0.9 * len(values)
    # By Zipf's law a few words are used far more than the rest, which no table of points has.
    usual = median(values) if len(values) > _FEW else 5 * min(values)
    return _Column(at, decimal_mark, ranks, counts=not ranks and most >= 10 * (usual or 5) > 0)


def _number(text: str, decimal_mark: str) -> float | None:
    if text.isascii() and text.isdigit():
        return float(text)
    if _NUMBER.fullmatch(text):
        kept = (sign for sign in text if sign == decimal_mark or sign not in f".,%{_GROUPING}")
        with suppress(ValueError):
            return float("".join(kept).replace(",", "."))
    return None


def _json_lines(lines: list[str]) -> list[str]:
    """A map from words, or a list of pairs or of records, as a table. Empty for anything else."""
    if lines and lines[0].lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError, TypeError, AttributeError, IndexError):
            data = json.loads("\n".join(lines))
            rows: list[Any] = list(data.items() if isinstance(data, dict) else data)
            if isinstance(rows[0], dict):
                rows = [list(rows[0]), *([row.get(key, "") for key in rows[0]] for row in rows)]
            return ["\t".join(map(str, row)) for row in rows if not isinstance(row, str)]
    return []
