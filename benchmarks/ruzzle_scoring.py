"""Boards a second on one core, beside danvk/hybrid-boggle's C++ scorer. Boggle points, 4x4.

The two take turns on the same boards, timed by the thread's CPU clock, and must agree on every value.
"""

import argparse
import importlib
import random
import statistics
import string
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.ruzzle import Board, Game, Objective, Rules, load_lexicon, score_boards

Scoring = Callable[[], list[int]]
BEST_KNOWN = "perslatgsineters"


def random_boards(chance: random.Random, count: int) -> list[str]:
    return ["".join(chance.choices(string.ascii_lowercase, k=16)) for _ in range(count)]


def dense_boards(chance: random.Random, count: int) -> list[str]:
    """Within two changed letters of the best Boggle board."""
    boards = []
    for _ in range(count):
        tiles = list(BEST_KNOWN)
        for cell in chance.sample(range(16), 2):
            tiles[cell] = chance.choice(string.ascii_lowercase)
        boards.append("".join(tiles))
    return boards


def peer_scorer(folder: Path, word_list: Path) -> Callable[[list[str]], list[int]]:
    sys.path.insert(0, str(folder))
    peer = importlib.import_module("cpp_boggle")
    trie = peer.Trie.create_from_file(str(word_list))
    boggler = peer.Boggler44(trie)

    def score(boards: list[str], _keep_alive: object = trie) -> list[int]:
        return list(map(boggler.score, boards))

    return score


def race(name: str, contenders: dict[str, Scoring], rounds: int) -> None:
    rates: dict[str, list[float]] = {contender: [] for contender in contenders}
    for _ in range(rounds):
        answers = []
        for contender, score in contenders.items():
            began = time.thread_time()
            answers.append(score())
            rates[contender].append(len(answers[-1]) / (time.thread_time() - began))
        if answers[0] != answers[-1]:
            sys.exit(f"{name}: the scorers disagree")
    line = "  ".join(f"{who} {statistics.median(rate):9,.0f}/s" for who, rate in rates.items())
    if len(rates) == 2:
        ratios = [ours / theirs for ours, theirs in zip(*rates.values(), strict=True)]
        line += f"  ratio {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"{name:7}{line}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word_list", type=Path, help="a plain list, such as ENABLE2K")
    parser.add_argument("--peer", type=Path, help="the folder with hybrid-boggle's built cpp_boggle module")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    lexicon, chance = load_lexicon(options.word_list), random.Random(options.seed)
    peer = peer_scorer(options.peer, options.word_list) if options.peer else None
    ours = partial(score_boards, rules=Rules(game=Game.BOGGLE), objective=Objective.POINTS, threads=1)
    for name, texts in (("random", random_boards(chance, 50_000)), ("dense", dense_boards(chance, 8_000))):
        contenders: dict[str, Scoring] = {
            "puzzletui": partial(ours, list(map(Board.from_letters, texts)), lexicon)
        }
        if peer:
            contenders["hybrid-boggle"] = partial(peer, texts)
        race(name, contenders, options.rounds)


if __name__ == "__main__":
    main()
