"""The history as a table, a round a row."""

import math
from collections.abc import Iterable
from pathlib import Path

from engine.ruzzle.practice.record import RoundRecord
from engine.storage.files import read_file
from engine.storage.outputs import EVERYTHING, write_output
from engine.storage.spreadsheet import csv_bytes

_COLUMNS = (
    *(
        "ended",
        "board",
        "origin",
        "difficulty",
        "replay",
        "game",
        "language",
        "list",
        "time_limit",
        "seconds",
    ),
    *("points", "possible_points", "found", "possible_words", "words"),
)


def round_facts(record: RoundRecord) -> dict[str, object]:
    deal, rules = record.deal, record.rules
    facts = (
        *(f"{record.ended:%Y-%m-%d %H:%M:%S}", str(deal.board), deal.origin, deal.difficulty, record.replay),
        *(rules.game, rules.language, record.list_name),
        *(round(record.seconds) if math.isfinite(record.seconds) else None, round(record.elapsed)),
        *(record.score, record.possible, len(record.found), record.word_count, " ".join(record.found)),
    )
    return dict(zip(_COLUMNS, facts, strict=True))


def export_rounds(rounds: Iterable[RoundRecord], path: Path, *, overwrite: bool) -> None:
    """An earlier export that has only grown loses nothing."""
    data = csv_bytes([_COLUMNS, *(round_facts(record).values() for record in rounds)])

    def loss(old: Path) -> str:
        return (
            ""
            if old.stat().st_size <= len(data) and data.startswith(read_file(old, len(data)))
            else EVERYTHING
        )

    write_output(path, data, overwrite=overwrite, loss=loss)
