"""Totals of the rows that `sokoban_solver.py` prints."""

import csv
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.errors import FileError

Row = dict[str, str]

_MOST_BOXES = (20, 40, 80, 255)
_GROUPS = ("up to 20", "21-40", "41-80", "81-255", "more")
_OURS = ""  # the prefix of our own columns


def read_rows(tables: Sequence[Path]) -> list[Row]:
    """Of several rows for one level, the last counts."""
    rows = {}
    for table in tables:
        with table.open(newline="", encoding="utf-8-sig", errors="replace") as stream:
            reader = csv.DictReader(stream, delimiter="\t", restval="")
            if missing := {"set", "level", "boxes", "status", "seconds"}.difference(reader.fieldnames or ()):
                raise FileError(f"{table} has no column named {min(missing)}")
            rows |= {(row["set"], row["level"]): row for row in reader if row["level"].isdigit()}
    return list(rows.values())


def totals(rows: Sequence[Row]) -> Iterator[str]:
    columns = dict.fromkeys(key for row in rows for key in row)
    sides = [_OURS, *(key.removesuffix("pushes") for key in columns if key.endswith("_pushes"))]
    yield _table_line(["boxes", *_GROUPS, "all"])
    for side in sides:
        tried = _tried(rows, side)
        groups = [[row for row in tried if _group(row) == group] for group in _GROUPS]
        counts = (f"{len(_solved(group, side))} of {len(group)}" for group in (*groups, tried))
        yield _table_line([_name(side), *counts])
    for side in sides:
        yield from _summary(_tried(rows, side), side)


def _summary(rows: Sequence[Row], side: str) -> Iterator[str]:
    solved, ours = _solved(rows, side), _solved(rows, _OURS)
    failed = [row for row in rows if row not in solved]
    yield f"{_name(side)}: {len(failed)} not solved, the others in {_sum(solved, side + 'seconds'):.2f} s"
    if side == _OURS:
        proven = sum(bool(row["optimal"]) for row in solved)
        yield f"  {_sum(rows, 'seconds'):.2f} s with the failures; {proven} proven optimal"
        finishers = Counter(row["finished_by"] for row in rows if row.get("finished_by")).most_common()
        yield f"  finished by: {', '.join(f'{name} {count}' for name, count in finishers) or 'none'}"
        yield f"  not solved: {_selection(failed)}"
        return
    both = _solved(solved, _OURS)
    for key, unit in (("pushes", ".0f"), ("seconds", ".2f")):
        theirs, own = _sum(both, side + key), _sum(both, key)
        yield f"  on the {len(both)} that both solve: {theirs:{unit}} {key}, puzzletui {own:{unit}}"
    yield f"  only {_name(side)}: {_selection([row for row in solved if row not in both])}"
    yield f"  only puzzletui: {_selection([row for row in ours if row not in both])}"


def _tried(rows: Sequence[Row], side: str) -> list[Row]:
    return [row for row in rows if f"{side}pushes" in row]


def _solved(rows: Sequence[Row], side: str) -> list[Row]:
    """A peer has no status, only pushes."""
    return [row for row in rows if row[f"{side}pushes"] and row.get(f"{side}status", "solved") == "solved"]


def _group(row: Row) -> str:
    return _GROUPS[bisect_left(_MOST_BOXES, int(row["boxes"]))]


def _name(side: str) -> str:
    return side.removesuffix("_") or "puzzletui"


def _sum(rows: Sequence[Row], key: str) -> float:
    return sum(float(row[key]) for row in rows)


def _table_line(cells: Sequence[str]) -> str:
    return f"{cells[0]:<18}" + "".join(f"{cell:>12}" for cell in cells[1:])


def _selection(rows: Sequence[Row]) -> str:
    """Set by set, as `--level` takes it."""
    numbers: dict[str, list[int]] = {}
    for row in rows:
        numbers.setdefault(row["set"], []).append(int(row["level"]))
    return "; ".join(f"{name} {','.join(map(str, sorted(each)))}" for name, each in numbers.items()) or "none"
