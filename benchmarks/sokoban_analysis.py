"""Times the marks and the assignment for each level of a set, and counts the assignments of each model."""

import argparse
import statistics
import time
from collections import Counter

from engine.sokoban import Model, analyze, load_collection


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", metavar="SOURCE")
    for source in parser.parse_args().sources:
        for model in Model:
            outcomes, times = Counter[str](), []
            for level in load_collection(source).levels:  # read afresh, so that nothing is cached
                start = time.perf_counter()
                outcomes[analyze(level, model=model).outcome.value] += 1
                times.append(1000 * (time.perf_counter() - start))
            timing = f"median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms"
            print(f"{source} {model}: {dict(outcomes)}, {timing}")


if __name__ == "__main__":
    main()
