"""Meets a setter's requests from several seeds, on one core, and reports the CPU time of the slowest."""

import argparse
import statistics
import sys
import time
from typing import NamedTuple

from engine.jobs import Limits
from engine.ruzzle import (
    Board,
    Constraints,
    Game,
    Lexicon,
    Objective,
    Optimizer,
    Rules,
    find_words,
    load_lexicon,
    parse_locks,
    parse_range,
)

_ALLOWED_SECONDS = 5
_FOUR, _FIVE = "/".join(["...."] * 4), "/".join(["....."] * 5)


class Request(NamedTuple):
    locks: str
    between: str
    objective: Objective
    required: str = ""
    forbidden: str = ""
    excluded: str = ""
    game: Game = Game.RUZZLE


REQUESTS = (
    Request(_FOUR, "40-45", Objective.COMMON),
    Request(_FOUR, "40-45", Objective.COMMON, "planet star moon", "sat tan"),
    Request(_FOUR, "25-30", Objective.WORDS, "zebra lion"),
    Request("#..#/..../..../#..#", "60-65", Objective.COMMON, "garden", "rage red"),
    Request(_FOUR, "900-950", Objective.WORDS, forbidden="sin tit ass"),
    Request("s.../.#../..#./...e", "1000", Objective.POINTS, "house", excluded="qxz"),
    Request(_FIVE, "50-60", Objective.COMMON, "apple banana cherry lemon", "sap hell"),
    Request("##.##/#...#/...../#...#/##.##", "20-22", Objective.COMMON, "winter snow", "sin"),
    Request("...../.###./.###./.###./.....", "30-35", Objective.WORDS, "circle", "ice"),
    Request(_FIVE, "2000-2010", Objective.POINTS, "question", "die kill dead", game=Game.BOGGLE),
)


def meets(request: Request, board: Board, lexicon: Lexicon, rules: Rules) -> bool:
    """By the finder, which shares no code with the search."""
    words = find_words(board, lexicon, rules=rules)
    values = {
        Objective.WORDS: len(words),
        Objective.COMMON: sum(word.common for word in words),
        Objective.POINTS: sum(word.points for word in words),
    }
    found, (least, most) = {word.text for word in words}, parse_range(request.between)
    return (
        least <= values[request.objective] <= most
        and found.issuperset(request.required.split())
        and found.isdisjoint(request.forbidden.split())
        and all(board[square] == tile for square, tile in parse_locks(request.locks)[1].items())
    )


def measure(request: Request, lexicon: Lexicon, seed: int) -> tuple[bool, float]:
    size, locked = parse_locks(request.locks)
    rules = Rules(game=request.game)
    constraints = Constraints(
        locked=locked,
        excluded=request.excluded,
        required=tuple(request.required.split()),
        forbidden=tuple(request.forbidden.split()),
        between=parse_range(request.between),
    )
    limits = Limits(seconds=4 * _ALLOWED_SECONDS, threads=1, seed=seed)
    began = time.process_time()
    result = Optimizer(
        lexicon, rules=rules, size=size, objective=request.objective, constraints=constraints, limits=limits
    ).run()
    seconds = time.process_time() - began
    return seconds <= _ALLOWED_SECONDS and meets(request, result.board, lexicon, rules), seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dict", default="english-game")
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    lexicon, all_met = load_lexicon(options.dict), True
    for request in REQUESTS:
        met, seconds = zip(*(measure(request, lexicon, seed) for seed in range(options.seeds)), strict=True)
        all_met &= all(met)
        print(
            f"{request.locks} {request.between} {request.objective.unit}s, "
            f"with [{request.required}], never [{request.forbidden}]: {sum(met)}/{len(met)} seeds; "
            f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s",
            flush=True,
        )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
