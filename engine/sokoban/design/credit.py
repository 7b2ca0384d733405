"""A board that has been changed is not its author's work. Its notes say what it is based on."""

from engine.sokoban.formats.joining import merge_notes
from engine.sokoban.level import Level

_BASED_ON = "Based on "


def derived(source: Level, rows: tuple[str, ...]) -> Level:
    """Another board made from `source`, with its title and notes."""
    credit = f"{_BASED_ON}{source.title or 'a level'} by {source.author}" if source.author else ""
    return Level(rows, title=source.title, notes=merge_notes(source.notes, credit))


def credit_lines(notes: str) -> str:
    """The part of a level's notes that holds for any board made from it."""
    return "\n".join(line for line in notes.split("\n") if line.startswith(_BASED_ON) and " by " in line)
