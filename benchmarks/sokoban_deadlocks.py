"""Looks for false deadlocks along known solutions and in small random levels, and stops at the first.

Run it from the project's root: python -m benchmarks.sokoban_deadlocks MAPS
"""

import argparse
import random
import time
from collections import Counter
from pathlib import Path

from engine.sokoban import load_collection
from engine.sokoban.lurd import read_moves
from tests.engine.sokoban import oracle
from tests.engine.sokoban.deadlock import soundness


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", type=Path, help="a folder of NAME.sok and NAME.sol, as in cavepacker-data")
    parser.add_argument("--analyze-every", type=int, default=1, metavar="N", help="pushes per full analysis")
    parser.add_argument("--levels", type=int, default=2000, help="how many random levels")
    parser.add_argument("--sample", type=int, default=1, metavar="N", help="take every Nth solution")
    parser.add_argument("--most-boxes", type=int, metavar="N", help="pass over larger levels, which are slow")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not options.maps.is_dir():
        parser.error(f"{options.maps} is not a folder")
    chance, counts = random.Random(options.seed), Counter[str]()
    for path in sorted(options.maps.glob("*.sol"))[:: options.sample]:
        level = load_collection(path.with_suffix(".sok")).levels[0]
        if options.most_boxes and level.box_count > options.most_boxes:
            continue
        moves = read_moves(path.read_text())
        soundness.check_solution(level, moves, counts, chance, analyze_every=options.analyze_every)
        counts["solutions"] += 1
        print(f"{path.stem}: {counts['positions']:,} positions, {time.process_time():.1f} s", flush=True)
    report(counts)
    chance, counts = random.Random(options.seed), Counter[str]()
    for _ in range(options.levels):
        soundness.check_exhaustively(oracle.random_rows(chance, side=5, most_boxes=5), counts, most=400)
    report(counts)


def report(counts: Counter[str]) -> None:
    for name, count in sorted(counts.items()):
        print(f"{count:>9,} {name}")
    print(f"no false deadlock after {time.process_time():.0f} s of CPU\n", flush=True)


if __name__ == "__main__":
    main()
