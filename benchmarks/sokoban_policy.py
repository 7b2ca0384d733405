"""Fits the weights of the solver's policy to the solver's own solutions. It needs NumPy and SciPy.

The solver that is built now solves the levels, so each fit learns from levels that the last could not solve.
It learns better from shortened solutions than from first ones, and if every move that could come next counts
as right. More units, or solutions reordered to its own taste, do not help.
"""

import argparse
import gzip
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import csr_array
from sokoban_policy_examples import Example, examples

from engine.jobs import Limits
from engine.sokoban import Level, solve
from engine.sokoban.kernels.policy.network import SHAPE, WEIGHT_UNIT
from engine.sokoban.search.fess import guided
from tui.cli.sokoban.sources import choose, read_sources

BIAS, BOX_OUTPUT, MOVE_OUTPUT = range(3)  # rows, as in network.pxd
BATCH, RATE, DECAY, WARM_UP = 128, 0.01, 0.1, 30
BOX_LOSS = 0.5  # against the moves'
IN_ORDER = 0.15  # of the reward, for the soonest of the right moves; without it, goal rooms go worse
HELD_BACK = 20  # one level in so many is only for the figures


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solutions", type=Path, metavar="JSONL", help="the solutions so far; it is added to")
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help="more levels to solve first")
    parser.add_argument("--time-limit", type=float, default=1, metavar="S")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--output", type=Path, default=Path(guided.__file__).parent, metavar="FOLDER")
    return parser.parse_args()


def solved(path: Path, sources: Sequence[str], seconds: float) -> Iterator[tuple[Level, str]]:
    with path.open("a+") as file:
        file.seek(0)
        known = [(Level(tuple(rows)), solution) for rows, solution in map(json.loads, file)]
        yield from known
        boards = {level.rows for level, _ in known}
        limits = Limits(seconds=seconds, threads=1)
        for level in [each.level for each in choose(read_sources(sources), None)] if sources else []:
            if level.rows not in boards and (solution := solve(level, limits=limits).solution):
                print(json.dumps([level.rows, solution]), file=file, flush=True)
                yield level, solution


def adding(rows: np.ndarray) -> csr_array:
    """The matrix that adds up these rows of weights, for each line of `rows`."""
    starts = np.arange(len(rows) + 1, dtype=np.int32) * rows.shape[1]
    return csr_array((np.ones(rows.size, np.float32), rows.ravel(), starts), (len(rows), SHAPE[0]))


def softmax(logits: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Over runs of these lengths."""
    starts = np.cumsum(counts) - counts
    odds = np.exp(logits - np.repeat(np.maximum.reduceat(logits, starts), counts))
    return odds / np.repeat(np.add.reduceat(odds, starts), counts)


def softmax_error(
    logits: np.ndarray, counts: np.ndarray, chosen: np.ndarray, chosen_counts: np.ndarray
) -> tuple[np.ndarray, float]:
    """The gradient of the loss, and the loss: less the log of the chance of any of a run's chosen ones."""
    error, firsts = softmax(logits, counts), np.cumsum(chosen_counts) - chosen_counts
    loss = -np.log(np.add.reduceat(error[chosen], firsts) + 1e-9).sum()
    np.subtract.at(error, chosen, (1 - IN_ORDER) * softmax(logits[chosen], chosen_counts))
    error[chosen[firsts]] -= IN_ORDER
    return error, loss


def summed(lines: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each run of lines, of these lengths."""
    ones, starts = np.ones(len(lines), np.float32), np.append(0, np.cumsum(counts))
    return csr_array((ones, np.arange(len(lines)), starts)) @ lines


def gradient(weights: np.ndarray, batch: Sequence[Example]) -> tuple[np.ndarray, float]:
    """With the loss of the moves. The sums are those of kernels/policy/policy.py."""
    position, *parts, per_box, chosen = zip(*batch, strict=True)
    of_position, of_box, of_all, of_move = map(adding, [np.stack(position), *map(np.concatenate, parts)])
    boxes, moves = (np.array([len(rows) for rows in part]) for part in (parts[0], parts[2]))
    per_box, rights = np.concatenate(per_box), np.array(list(map(len, chosen)))
    chosen = np.repeat(np.cumsum(moves) - moves, rights) + np.concatenate(chosen)

    box_sums = np.repeat(of_position @ weights + weights[BIAS], boxes, 0) + of_box @ weights
    box_units = np.maximum(box_sums, 0)
    move_units = np.maximum(np.repeat(box_sums + of_all @ weights, per_box, 0) + of_move @ weights, 0)
    move_error, loss = softmax_error(move_units @ weights[MOVE_OUTPUT], moves, chosen, rights)
    chosen_box = np.searchsorted(np.cumsum(per_box), chosen, "right")
    box_error = BOX_LOSS * softmax_error(box_units @ weights[BOX_OUTPUT], boxes, chosen_box, rights)[0]

    by_move = np.outer(move_error, weights[MOVE_OUTPUT]) * (move_units > 0)
    by_all = summed(by_move, per_box)
    by_box = by_all + np.outer(box_error, weights[BOX_OUTPUT]) * (box_units > 0)
    by_position = summed(by_box, boxes)
    total = of_move.T @ by_move + of_all.T @ by_all + of_box.T @ by_box + of_position.T @ by_position
    total[BIAS], total[BOX_OUTPUT] = by_position.sum(0), box_error @ box_units
    total[MOVE_OUTPUT] = move_error @ move_units
    return total, loss


def batches(chosen: Sequence[Example]) -> Iterator[Sequence[Example]]:
    return (chosen[start : start + BATCH] for start in range(0, len(chosen), BATCH))


def fit(training: list[Example], epochs: int) -> np.ndarray:
    """By AdamW (Loshchilov and Hutter, 2019). A row that no example has used ends as zeros."""
    weights = np.random.default_rng(0).normal(0, 0.05, SHAPE).astype(np.float32)
    weights[[BOX_OUTPUT, MOVE_OUTPUT]] *= 6
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    step, steps, most = 0, epochs * (len(training) // BATCH + 1), 127 / WEIGHT_UNIT
    for epoch in range(epochs):
        Random(epoch).shuffle(training)
        for batch in batches(training):
            slope, step = gradient(weights, batch)[0], step + 1
            mean, square = 0.9 * mean + 0.1 * slope, 0.995 * square + 0.005 * slope**2
            rate = RATE * min(step / WARM_UP, 1) * (1 - step / steps)
            weights -= rate * (mean / (np.sqrt(square / (1 - 0.995**step)) + 0.02) + DECAY * weights)
            np.clip(weights, -most, most, out=weights)
    return weights * square.any(1, keepdims=True)


def main(options: argparse.Namespace) -> None:
    training, held_back = ([], []), ([], [])
    random = Random(0)
    for level, solution in solved(options.solutions, options.sources, options.time_limit):
        kept_in = training if Random(str(level.rows)).randrange(HELD_BACK) else held_back
        for pulling, example in examples(level, solution, random):
            kept_in[pulling].append(example)
    for name, taught, tried in zip(guided.WEIGHT_FILES, training, held_back, strict=True):
        weights = fit(taught, options.epochs)
        rounded = np.round(weights * WEIGHT_UNIT).astype(np.int8)
        (options.output / name).write_bytes(gzip.compress(rounded.tobytes(), mtime=0))
        loss = sum(gradient(weights, batch)[1] for batch in batches(tried)) / max(len(tried), 1)
        blind = sum(np.log(len(each.moves) / len(each.chosen)) for each in tried) / max(len(tried), 1)
        print(f"{name}: {len(taught):,} moves; loss on {len(tried):,} others {loss:.3f}, blind {blind:.3f}")


if __name__ == "__main__":
    main(parse_arguments())
