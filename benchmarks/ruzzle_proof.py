"""Closes the same random classes of a proof with this build and a release, in turn, and compares CPU time."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from random import Random

from engine.ruzzle import BoardProblem, load_lexicon, parse_size
from engine.ruzzle.proof.classes import Classes, choose_buckets
from engine.ruzzle.proof.closing import ClassTask, ProofContext, close_class


def close_each(options: argparse.Namespace) -> None:
    """One class for each line of standard input, so that the builds can take turns."""
    problem = BoardProblem(load_lexicon(options.list), size=parse_size(options.size))
    context = ProofContext(problem, options.memory << 20)
    classes = Classes(choose_buckets(context.pairs, context.space), context.space.symmetries)
    for _, number in zip(sys.stdin, classes.sample(Random(options.seed)), strict=False):
        letters = classes.letters(number)
        closed = close_class(context, ClassTask(number, letters, options.threshold), lambda: False)
        answer = f"{number}/{classes.count} {'.'.join(letters)} {closed.best.value} {len(closed.best.boards)}"
        print(closed.cpu_seconds, answer, flush=True)


def start(build: Path) -> subprocess.Popen:
    command = [sys.executable, __file__, *sys.argv[1:], "--worker"]
    environment = {**os.environ, "PYTHONPATH": str(build)}
    return subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def close_next(worker: subprocess.Popen) -> tuple[float, str]:
    print(file=worker.stdin, flush=True)
    seconds, answer = worker.stdout.readline().split(maxsplit=1)
    return float(seconds), answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list")
    parser.add_argument("--release", type=Path, required=True, help="a built checkout")
    parser.add_argument("--size", default="4x4")
    parser.add_argument("--threshold", type=int, default=1212)
    parser.add_argument("--classes", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--memory", type=int, default=4000, metavar="MB")
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.worker:
        return close_each(options)
    now = before = 0.0
    with start(Path(__file__).resolve().parents[1]) as ours, start(options.release) as theirs:
        for count in range(1, options.classes + 1):
            (new, answer), (old, old_answer) = close_next(ours), close_next(theirs)
            if answer != old_answer:
                sys.exit(f"The builds differ:\n{answer}{old_answer}")
            now, before = now + new, before + old
            number, total = map(int, answer.split()[0].split("/"))
            hours = f"{now / count * total / 3600:.0f} against {before / count * total / 3600:.0f} core hours"
            print(
                f"class {number}: {new:.1f} s against {old:.1f} s; in all {now / before:.2f}, {hours}",
                flush=True,
            )


if __name__ == "__main__":
    main()
