"""Writes tables that a spreadsheet opens as they are."""

import csv
import io
from collections.abc import Iterable

_FORMULA_SIGNS = ("=", "+", "-", "@")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte order mark, without which spreadsheets garble accents. None is an empty cell."""
    table = io.StringIO()
    csv.writer(table).writerows(map(_inert, row) for row in rows)
    return table.getvalue().encode("utf-8-sig", "replace")


def _inert(cell: object) -> object:
    opens_formula = isinstance(cell, str) and (cell.startswith(_FORMULA_SIGNS) or cell[:1].isspace())
    return f"'{cell}" if opens_formula else cell
