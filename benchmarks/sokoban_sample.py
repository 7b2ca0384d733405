"""Draws one random playable level from each collection in a folder, and prints them as one collection."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from random import Random

from engine.errors import PuzzleError
from engine.sokoban import Collection, Level, bundled_collections, twin_key, write_collection
from tui.cli.sokoban.sources import read_sources


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, metavar="N", help="draw from at most this many collections")
    parser.add_argument(
        "--unlike",
        nargs="+",
        default=[],
        metavar="SOURCE",
        help="leave out each collection with a twin of a level in these, as is done for the bundled ones",
    )
    return parser.parse_args()


def keys(levels: Iterable[Level]) -> set[str]:
    return {twin_key(level) for level in levels if not level.problems}


def sample(options: argparse.Namespace) -> Collection:
    known = read_sources([*bundled_collections(), *options.unlike])
    if known.problems:
        raise PuzzleError("--unlike: every source must be read, or its levels could be drawn")
    seen = keys(level for collection in known.collections.values() for level in collection.levels)
    collections = sorted(read_sources([options.folder]).collections.items())
    random, drawn = Random(options.seed), []
    random.shuffle(collections)
    for source, collection in collections:
        if len(drawn) == options.count:
            break
        playable = [each for each in enumerate(collection.levels, 1) if not each[1].problems]
        if playable and seen.isdisjoint(keys(collection.levels)):
            number, level = random.choice(playable)
            seen.add(twin_key(level))
            title = f"{Path(source).stem} {number}"
            drawn.append(Level(level.rows, title=title, author=level.author or collection.author))
    print(f"{len(drawn)} levels, from a folder of {len(collections)} collections", file=sys.stderr)
    return Collection(tuple(drawn))


if __name__ == "__main__":
    try:
        sys.stdout.write(write_collection(sample(parse_arguments())))
    except (PuzzleError, OSError) as error:
        sys.exit(str(error))
