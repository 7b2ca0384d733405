"""What an import or an export has done, as the Sokoban tab and the commands both say it."""

from collections.abc import Iterator
from pathlib import Path

from engine.sokoban.library.transfer.export import Exported
from engine.sokoban.library.transfer.importing import Imported
from engine.text import plural


def moves_text(solutions: int, snapshots: int) -> str:
    counts = (solutions, "solution"), (snapshots, "snapshot")
    return " and ".join(plural(count, noun) for count, noun in counts if count) or "no solutions"


def imported_text(done: Imported) -> str:
    if not done.own_levels:
        return _imported_moves_text(done)
    restored = f"Restored {plural(done.own_levels, 'level')} to your collections."
    return f"{_imported_moves_text(done)} {restored}" if done.levels or done.mended else restored


def _imported_moves_text(done: Imported) -> str:
    mended = f"Mended the text of {plural(done.mended, 'entry', 'entries')}."
    if done.mended and not done.levels:
        return mended
    if not done.levels:
        found = "you have all of it already" if done.known else "no solutions or snapshots were found"
        return f"Nothing to import: {found}."
    text = f"Imported {moves_text(done.solutions, done.snapshots)}, for {plural(done.levels, 'level')}."
    if done.known:
        text += f" You had {done.known:,} already."
    if done.invalid:
        text += f" Kept {len(done.invalid):,} that did not replay, marked as not valid."
    return f"{text} {mended}" if done.mended else text


def exported_text(done: Exported, path: Path) -> str:
    if not done.levels:
        return "Nothing to export: no level has a solution, a snapshot or a game of yours."
    moves = moves_text(done.solutions, done.snapshots)
    return f"Exported {plural(done.levels, 'level')}, with {moves}, to {path}"


def unplaced_text(count: int, command: str) -> str:
    return (
        f"Left out: your moves for {plural(count, 'level')} whose board version 0.1.0 did not "
        f"keep. They stay saved. Open or import the file that has the level, and {command} again."
    )


def export_warnings(done: Exported) -> Iterator[str]:
    if done.unplaced:
        yield unplaced_text(done.unplaced, "export")
    if done.oversized:
        yield "The file is whole, but larger than puzzletui reads. To import it, split it between two levels."
