"""Boards a second on one core, beside danvk/hybrid-boggle's C++ scorer. Boggle points, 4x4.

The two take turns on the same boards, timed by the thread's CPU clock, and must agree on every value.
With --walks, it compares the kernel's own walks. With --command, it times `ruzzle score` on a file,
start-up included, beside the bare kernel.
"""

import argparse
import importlib
import os
import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.ruzzle import Board, Game, Lexicon, Objective, Rules, load_lexicon, score_boards
from engine.ruzzle.board import neighbour_masks
from engine.ruzzle.scoring import make_scorer

Scoring = Callable[[], list[int]]
BEST_KNOWN = "perslatgsineters"
BOGGLE = Rules(game=Game.BOGGLE)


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


def shuffled_boards(chance: random.Random, count: int) -> list[str]:
    """Shuffles of the best board: rich in words, but with little in common for the caches to keep."""
    return ["".join(chance.sample(BEST_KNOWN, 16)) for _ in range(count)]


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
        line += f"  {describe_ratios(*rates.values())}"
    print(f"{name:9}{line}")


def walk(lexicon: Lexicon, texts: list[str], *, vectors: bool = True, near: str = "") -> Scoring:
    """The bare kernel, ready to run."""
    scorer = make_scorer(lexicon, BOGGLE, Objective.POINTS)
    scorer.set_shape(neighbour_masks((4, 4)), vectors=vectors)
    return partial(scorer.score_all, lexicon.encode("".join(texts)), lexicon.encode(near))


def compare_walks(lexicon: Lexicon, kinds: dict[str, list[str]], rounds: int) -> None:
    for name, texts in kinds.items():
        race(name, {"vector": walk(lexicon, texts), "portable": walk(lexicon, texts, vectors=False)}, rounds)
    dense = kinds["dense"]
    race(
        "dense", {"rescoring": walk(lexicon, dense, near=BEST_KNOWN), "vector": walk(lexicon, dense)}, rounds
    )


def kernel_seconds(lexicon: Lexicon, texts: list[str]) -> tuple[float, list[int]]:
    score = walk(lexicon, texts)
    began = time.thread_time()
    values = score()
    return time.thread_time() - began, values


def command_seconds(word_list: Path, boards: Path) -> tuple[float, list[int]]:
    program = Path(sys.executable).with_name("puzzletui")
    options = ["--dict", str(word_list), "--rules", "boggle", "--objective", "points", "--jobs", "1"]
    with tempfile.TemporaryFile() as output:
        before = os.times()
        subprocess.run([program, "ruzzle", "score", boards, *options], stdout=output, check=True)
        after = os.times()
        output.seek(0)
        values = [int(line.split()[1]) for line in output]
    return after.children_user + after.children_system - before.children_user - before.children_system, values


def time_command(name: str, word_list: Path, texts: list[str], rounds: int) -> None:
    lexicon, kernel, command = load_lexicon(word_list), [], []
    with tempfile.TemporaryDirectory() as folder:
        boards = Path(folder, "boards.txt")
        boards.write_text("\n".join(texts) + "\n")
        for _ in range(rounds):
            bare, whole = kernel_seconds(lexicon, texts), command_seconds(word_list, boards)
            if bare[1] != whole[1]:
                sys.exit(f"{name}: the command and the kernel disagree")
            kernel.append(bare[0])
            command.append(whole[0])
    times = f"kernel {statistics.median(kernel):.2f} s  command {statistics.median(command):.2f} s"
    print(f"{name:9}{len(texts):9,} boards  {times}  {describe_ratios(command, kernel)}")


def describe_ratios(these: list[float], those: list[float]) -> str:
    ratios = [this / that for this, that in zip(these, those, strict=True)]
    return f"ratio {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word_list", type=Path, help="a plain list, such as ENABLE2K")
    parser.add_argument("--peer", type=Path, help="the folder with hybrid-boggle's built cpp_boggle module")
    parser.add_argument("--walks", action="store_true", help="compare the kernel's own walks")
    parser.add_argument("--command", action="store_true", help="time `ruzzle score` beside the kernel")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    lexicon, chance = load_lexicon(options.word_list), random.Random(options.seed)
    if options.command:
        time_command("random", options.word_list, random_boards(chance, 5_000_000), options.rounds)
        time_command("dense", options.word_list, dense_boards(chance, 1_000_000), options.rounds)
        return
    peer = peer_scorer(options.peer, options.word_list) if options.peer else None
    ours = partial(score_boards, rules=BOGGLE, objective=Objective.POINTS, threads=1)
    kinds = {
        "random": random_boards(chance, 50_000),
        "dense": dense_boards(chance, 8_000),
        "shuffled": shuffled_boards(chance, 8_000),
    }
    if options.walks:
        compare_walks(lexicon, kinds, options.rounds)
        return
    for name, texts in kinds.items():
        contenders: dict[str, Scoring] = {
            "puzzletui": partial(ours, list(map(Board.from_letters, texts)), lexicon)
        }
        if peer:
            contenders["hybrid-boggle"] = partial(peer, texts)
        race(name, contenders, options.rounds)


if __name__ == "__main__":
    main()
