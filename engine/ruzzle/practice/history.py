"""Every round played, in the store's `rounds` table."""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from engine.errors import PuzzleError
from engine.ruzzle.board import Board, Size
from engine.ruzzle.practice.record import Deal, RoundRecord
from engine.ruzzle.rules import Rules
from engine.store import Store

_COLUMNS = (
    *("ended", "board", "bonus", "origin", "difficulty", "dice", "drilled", "replay", "source", "list_name"),
    *("list", "rules", "seconds", "elapsed", "found", "missed", "word_count", "score", "possible"),
)
_IDENTITY = ("ended", "elapsed", "replay", "list", "found", "missed")
_DAMAGE = (PuzzleError, ValueError, TypeError, AttributeError, OverflowError, OSError)


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, record: RoundRecord) -> None:
        row = _row(record) | {"canonical": _canonical(record.deal.board)}
        query = f"INSERT INTO rounds ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        self._store.write((query, list(row.values())))

    def delete(self, record: RoundRecord) -> None:
        """Bests and drills follow from the rounds, so they forget it too."""
        row = _row(record)
        same = " AND ".join(f"{column} = ?" for column in _IDENTITY)
        query = f"DELETE FROM rounds WHERE id = (SELECT max(id) FROM rounds WHERE {same})"
        self._store.write((query, [row[column] for column in _IDENTITY]))

    def has_played(self, board: Board) -> bool:
        """Turned, mirrored or with other bonuses, a board still has the same words."""
        return bool(self._store.read("SELECT 1 FROM rounds WHERE canonical = ?", _canonical(board)))

    def rounds(self) -> list[RoundRecord]:
        """Oldest first. A damaged row is passed over."""
        records = []
        for row in self._store.read(f"SELECT {', '.join(_COLUMNS)} FROM rounds ORDER BY id"):
            with suppress(*_DAMAGE):
                records.append(_record(dict(zip(_COLUMNS, row, strict=True))))
        return records


def _canonical(board: Board) -> str:
    """A board that is taller than wide is laid on its side first."""
    rows, columns = board.size
    wide = Board(tuple(map("".join, zip(*board.rows, strict=True)))) if rows > columns else board
    return str(wide.canonical())


def _row(record: RoundRecord) -> dict[str, object]:
    deal = record.deal.stored()
    return {
        "ended": int(record.ended.timestamp()),
        **deal,
        "bonus": json.dumps(deal["bonus"]),
        "replay": record.replay,
        "source": json.dumps(record.source),
        "list_name": json.dumps(record.list_name),
        "list": record.fingerprint,
        "rules": json.dumps(asdict(record.rules)),
        "seconds": record.seconds if math.isfinite(record.seconds) else None,
        "elapsed": record.elapsed,
        "found": " ".join(record.found),
        "missed": " ".join(record.missed),
        "word_count": record.word_count,
        "score": record.score,
        "possible": record.possible,
    }


def _record(row: Mapping[str, Any]) -> RoundRecord:
    deal = Deal.from_stored({**row, "bonus": json.loads(row["bonus"])})
    return RoundRecord(
        ended=datetime.fromtimestamp(row["ended"]),
        deal=deal,
        replay=bool(row["replay"]),
        source=str(json.loads(row["source"])),
        list_name=str(json.loads(row["list_name"])),
        fingerprint=row["list"],
        rules=_rules(row["rules"], deal.board.size),
        seconds=float(row["seconds"] or math.inf),
        elapsed=float(row["elapsed"]),
        found=_words(row["found"]),
        missed=_words(row["missed"]),
        word_count=max(int(row["word_count"]), 1),
        score=None if row["score"] is None else int(row["score"]),
        possible=None if row["possible"] is None else int(row["possible"]),
    )


def _words(text: str) -> tuple[str, ...]:
    return tuple(str.split(text))  # refuses bytes


@lru_cache(maxsize=64)
def _rules(text: str, size: Size) -> Rules:
    """A round that does not say was scored by the ordinary table, whatever its size."""
    rules = Rules(**(saved := json.loads(text)))
    if "super_big" not in saved and rules.for_size(size).super_big:
        return replace(rules, super_big=False)
    return rules
