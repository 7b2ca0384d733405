"""Several files' collections as one, in which each level still says where it came from."""

from collections.abc import Mapping
from dataclasses import replace

from engine.sokoban.level import Collection, Level


def join_collections(collections: Mapping[str, Collection], title: str) -> Collection:
    """`collections` are by source. A single one is returned as it is."""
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
    return replace(level, notes=f"Collection: {collection.title}\n{level.notes}".rstrip("\n"))
