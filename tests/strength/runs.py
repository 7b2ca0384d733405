"""Runs on bundled data whose work is fixed, so that they give the same figures on every machine."""

import zlib
from functools import cache
from itertools import islice

from engine.jobs import Limits
from engine.ruzzle import Objective, Optimizer, Prover, Rules, load_lexicon
from engine.ruzzle.proof.classes import Classes, choose_buckets
from engine.ruzzle.proof.closing import ClassTask, close_class
from engine.sokoban import Shortener, load_collection, solve
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.search.fess.searches import PortfolioWorker
from engine.sokoban.search.mixes import mix_for
from engine.sokoban.search.parts.by_parts import PartsWorker


def level(name):
    """A bundled level, named as in "microban 5"."""
    collection, number = name.split()
    return load_collection(collection).level(int(number))


def checksum(text):
    return f"{zlib.crc32(text.encode()):08x}"


@cache
def first_solution(name, most_nodes=50_000, mix=None):
    """What the feature-space searches find before any shortening, or None, and the nodes that it took."""
    puzzle = Puzzle(level(name), level(name).start)
    worker = PortfolioWorker(puzzle, mix or mix_for(puzzle), 0, 1 << 28)
    while not (answer := worker.advance()) and worker.nodes < most_nodes:
        pass
    worker.close()
    assert not answer or answer.solution, f"{name} has a solution, but the search says {answer.status}"
    return answer and answer.solution, worker.nodes


@cache
def by_parts(name, most_nodes=10_000):
    """The same for the search by parts."""
    worker = PartsWorker(Puzzle(level(name), level(name).start), 0, 1 << 28)
    while not (answer := worker.advance()) and worker.nodes < most_nodes:
        pass
    return answer and answer.solution, worker.nodes


@cache
def solved(name, *, work, **options):
    return solve(level(name), limits=Limits(threads=1, work=work), **options)


@cache
def shortened(name, *, work, metric="pushes"):
    return Shortener(
        level(name), first_solution(name)[0], metric=metric, limits=Limits(threads=1, work=work)
    ).run()


def optimized(seed, *, work, strategy="anneal", **options):
    limits = Limits(threads=1, work=work, seed=seed)
    return Optimizer(load_lexicon("english"), strategy=strategy, limits=limits, **options).run()


@cache
def closed_classes(size, threshold, count, *, game="ruzzle", objective=Objective.WORDS):
    """The share of a proof's classes closed, the work that they took, and the best of each."""
    context = Prover(load_lexicon("english"), rules=Rules(game=game), size=size, objective=objective)._context
    classes = Classes(choose_buckets(context.pairs, context.space), context.space.symmetries)
    work, bests = 0, []
    for number in islice(classes, count):
        closed = close_class(context, ClassTask(number, classes.letters(number), threshold), lambda: False)
        work += context.search().work
        bests.append(closed.best)
    return len(bests) / classes.count, work, bests
