"""Runs on bundled data whose work is fixed, so that they give the same figures on every machine."""

import zlib
from functools import cache
from itertools import islice

from engine.jobs import Limits
from engine.ruzzle import Objective, Optimizer, Prover, Rules, load_lexicon
from engine.ruzzle.proof.classes import Classes, choose_buckets
from engine.ruzzle.proof.closing import ClassTask, close_class
from engine.sokoban import Shortener, Solver, load_collection, solve
from engine.sokoban.search.auto import AUTO

FESS = tuple(entry.name for entry in AUTO if entry.needed)


def level(name):
    """A bundled level, named as in "microban 5"."""
    collection, number = name.split()
    return load_collection(collection).level(int(number))


def checksum(text):
    return f"{zlib.crc32(text.encode()):08x}"


@cache
def searched(name, searches, most_nodes, seed=0, **options):
    """What these searches find by themselves, before any shortening."""
    limits = Limits(threads=1, work=most_nodes, seed=seed)
    result = Solver(level(name), searches=searches, shorten=False, limits=limits, **options).run()
    assert result.status in ("solved", "timeout"), (
        f"{name} has a solution, but the search says {result.status}"
    )
    return result


@cache
def solved(name, *, work, **options):
    return solve(level(name), limits=Limits(threads=1, work=work), **options)


@cache
def shortened(name, *, work, metric="pushes"):
    """It begins from a search that uses no policy, so that new weights do not change what it is given."""
    given = searched(name, ("forward-packing", "backward-packing"), 50_000).solution
    return Shortener(level(name), given, metric=metric, limits=Limits(threads=1, work=work)).run()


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
