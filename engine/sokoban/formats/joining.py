"""Puts collections, and copies of a level, together so that nothing of either is lost."""

from collections.abc import Mapping
from dataclasses import replace

from engine.sokoban.formats.sok.notes import Notes
from engine.sokoban.level import Collection, Level


def join_collections(collections: Mapping[str, Collection], title: str) -> Collection:
    """`collections` are by source. Each level says where it came from, unless there is only one."""
    parts = list(collections.values())
    if len(parts) == 1:
        return parts[0]
    authors = {part.author for part in parts}
    return Collection(
        tuple(credited(level, part) for part in parts for level in part.levels),
        title=title,
        author=authors.pop() if len(authors) == 1 else "",
        notes="\n\n".join(f"Notes of {part.title}:\n{part.notes}" for part in parts if part.notes),
        notices=tuple(f"{source}: {each}" for source, part in collections.items() for each in part.notices),
    )


def credited(level: Level, collection: Collection) -> Level:
    """With its collection's title in its notes, unless they name one already."""
    if not collection.title or "\nCollection: " in f"\n{level.notes}":
        return level
    return replace(level, notes=merge_notes(level.notes, f"Collection: {collection.title}"))


def merge_headers(kept: Collection, other: Collection) -> Collection:
    """`kept`, fit to hold the other's levels too. An author of only some levels stays with those."""
    author = kept.author if kept.author == other.author else ""
    return replace(kept, author=author, notes=merge_notes(kept.notes, other.notes))


def merge_levels(kept: Level, other: Level) -> Level:
    """`kept`, with the notes and snapshots that only the other copy has; itself if there are none."""
    snapshots = list(kept.snapshots)
    for new in other.snapshots:
        for at, old in enumerate(snapshots):
            if (old.moves, old.current) == (new.moves, new.current) and new.title in ("", old.title):
                if (notes := merge_notes(old.notes, new.notes)) != old.notes:
                    snapshots[at] = replace(old, notes=notes)
                break
        else:
            snapshots.append(new)
    author, notes = kept.author or other.author, merge_notes(kept.notes, other.notes)
    if (author, notes, tuple(snapshots)) == (kept.author, kept.notes, kept.snapshots):
        return kept
    return replace(kept, author=author, notes=notes, snapshots=tuple(snapshots))


def merge_notes(kept: str, other: str) -> str:
    """`kept` and the lines that only `other` has. Notes read from a file keep their form and hidden lines."""
    known = {tuple(line.split()) for line in kept.split("\n")}
    added = [line for line in other.split("\n") if line.strip() and tuple(line.split()) not in known]
    if not added:
        return kept
    if not kept:
        added = other.split("\n")
    text = "\n".join([kept, *added]).removeprefix("\n")
    if not isinstance(kept, Notes):
        return text
    lines = "\n".join(kept.lines).rstrip("\n").splitlines()
    return Notes.read_from(text, [*lines, *added], kept.title_line)
