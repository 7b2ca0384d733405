"""Times `sokoban duplicates` on one core and on all, beside only reading the same levels."""

import argparse
import time

from engine.errors import PuzzleError
from engine.jobs import Limits, available_cores
from engine.sokoban import load_collection
from engine.sokoban.formats.collection_files import collection_files
from engine.sokoban.library.duplicates import DuplicateFinder
from engine.sokoban.play.twins import twin_key


def time_stages(sources: list[str]) -> None:
    reading = checking = keying = 0.0
    for file in (file for source in sources for file in collection_files(source)):
        start = time.process_time()
        try:
            levels = load_collection(file.source).levels
        except PuzzleError:
            continue
        read = time.process_time()
        for level in levels:
            _ = level.problems
        checked = time.process_time()
        for level in levels:
            twin_key(level)
        reading += read - start
        checking += checked - read
        keying += time.process_time() - checked
    print(f"CPU: reading {reading:.1f} s, checking {checking:.1f} s, keys {keying:.1f} s")
    print(f"keys take {keying / (reading + checking):.0%} of the time to read and check")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", metavar="SOURCE")
    sources = parser.parse_args().sources
    time_stages(sources)
    for jobs in sorted({1, available_cores()}):
        finder = DuplicateFinder(sources, limits=Limits(threads=jobs))
        found = finder.run()
        groups = f"{len(found.groups):,} groups among {found.levels:,} levels"
        print(f"--jobs {jobs}: {groups} in {finder.seconds:.1f} s")


if __name__ == "__main__":
    main()
