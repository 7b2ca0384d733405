"""Searches with required words from several seeds, on one core, and reports whether they agree."""

import argparse
import random
import time
from collections.abc import Iterator

from engine.jobs import Limits
from engine.ruzzle import (
    BoardError,
    Constraints,
    Lexicon,
    Optimizer,
    deal_board,
    find_words,
    load_lexicon,
    parse_size,
)

_SHORTEST = 4


def drawn_sets(lexicon: Lexicon, size: tuple[int, int], counts: list[int], seed: int) -> Iterator[list[str]]:
    """Each word comes from a random board of its own. One that does not fit with the rest is passed over."""
    chance = random.Random(seed)
    for count in counts:
        words: list[str] = []
        for _ in range(100 * count):
            found = find_words(deal_board(lexicon, size=size, seed=chance.getrandbits(32)), lexicon)
            choices = [word.text for word in found if len(word.text) >= _SHORTEST and word.text not in words]
            if choices and fit(lexicon, size, more := [*words, chance.choice(choices)]):
                words = more
            if len(words) == count:
                break
        yield words


def fit(lexicon: Lexicon, size: tuple[int, int], words: list[str]) -> bool:
    try:
        Optimizer(lexicon, size=size, constraints=Constraints(required=tuple(words)), limits=Limits(seed=0))
    except BoardError:
        return False
    return True


def measure(lexicon: Lexicon, size: tuple[int, int], words: list[str], seeds: range, boards: int) -> str:
    began, results = time.process_time(), []
    for seed in seeds:
        limits, constraints = Limits(work=boards, threads=1, seed=seed), Constraints(required=tuple(words))
        try:
            results.append(Optimizer(lexicon, size=size, constraints=constraints, limits=limits).run())
        except BoardError:
            return f"refused with seed {seed}"
    values = [result.value for result in results]
    hits = sum(ranked.hits for result in results for ranked in result.top if ranked.value == max(values))
    return (
        f"{values.count(max(values))}/{len(values)} seeds reached {max(values)} {values}; "
        f"{hits}/{sum(result.restarts for result in results)} restarts; "
        f"{(time.process_time() - began) / len(values):.1f} s a seed"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="WORD,WORD", help="a set of required words")
    parser.add_argument(
        "--draw", type=int, nargs="+", default=[], metavar="N", help="add random sets of N words"
    )
    parser.add_argument("--draw-seed", type=int, default=1)
    parser.add_argument("--dict", default="english")
    parser.add_argument("--size", type=parse_size, default=(4, 4))
    parser.add_argument("--boards", type=int, default=1_500_000, help="the limit, for each seed")
    parser.add_argument("--seeds", type=int, default=6)
    options = parser.parse_args()
    lexicon, seeds = load_lexicon(options.dict), range(1, options.seeds + 1)
    drawn = drawn_sets(lexicon, options.size, options.draw, options.draw_seed)
    for words in [*(text.split(",") for text in options.sets), *drawn]:
        print(
            f"{','.join(words)}: {measure(lexicon, options.size, words, seeds, options.boards)}", flush=True
        )


if __name__ == "__main__":
    main()
