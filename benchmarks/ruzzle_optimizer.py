"""Runs strategies from random starts on one core, and reports the values reached and the CPU time taken."""

import argparse
import statistics
import time

from engine.jobs import Limits
from engine.ruzzle import (
    DEFAULT_STRATEGY,
    STRATEGIES,
    Game,
    Objective,
    Optimizer,
    Rules,
    load_lexicon,
    parse_size,
)


def spread(numbers: list[float], form: str) -> str:
    return f"{statistics.median(numbers):{form}} ({min(numbers):{form}} to {max(numbers):{form}})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word_list")
    parser.add_argument("--strategies", nargs="+", choices=list(STRATEGIES), default=[DEFAULT_STRATEGY])
    parser.add_argument("--rules", type=Game, default=Game.RUZZLE)
    parser.add_argument("--objective", type=Objective, default=Objective.WORDS)
    parser.add_argument("--size", type=parse_size, default=(4, 4))
    parser.add_argument("--target", type=int)
    parser.add_argument("--boards", type=int, help="the limit on boards, for each seed")
    parser.add_argument("--seconds", type=float, default=30, help="the limit on time, for each seed")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    lexicon = load_lexicon(options.word_list)
    for strategy in options.strategies:
        results, seconds = [], []
        for seed in range(options.first_seed, options.first_seed + options.seeds):
            job = Optimizer(
                lexicon,
                rules=Rules(game=options.rules),
                objective=options.objective,
                size=options.size,
                strategy=strategy,
                target=options.target,
                limits=Limits(seconds=options.seconds, work=options.boards, threads=1, seed=seed),
            )
            began = time.thread_time()
            results.append(job.run())
            seconds.append(time.thread_time() - began)
        line = f"{strategy:9}value {spread([result.value for result in results], ',.0f')}"
        line += f"  boards {spread([result.evaluated for result in results], ',.0f')}"
        line += f"  seconds {spread(seconds, '.2f')}"
        if options.target is not None:
            line += f"  reached {sum(result.value >= options.target for result in results)}/{len(results)}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
