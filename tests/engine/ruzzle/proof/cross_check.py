"""Compares the prover with the plain prover on slices of a proof's classes, and plants boards in them.

python -m tests.engine.ruzzle.proof.cross_check LIST --slices 100 --seed 1 --open 4
python -m tests.engine.ruzzle.proof.cross_check LIST --slices 0 --planted
"""

import argparse
import sys
from itertools import cycle, islice
from math import isqrt, prod
from pathlib import Path
from random import Random

from engine.ruzzle import BoardProblem, load_lexicon
from engine.ruzzle.proof.classes import Classes, choose_buckets
from engine.ruzzle.proof.closing import ClassTask, ProofContext, close_class
from tests.engine.ruzzle.proof.plain_prover import PlainProver, first_turn, read_words, turns

BEST = "seropitslaneserg"
GOOD_BOARDS = (BEST, "perslatgsineters")  # the second has the most Boggle points
INNER, EDGES, CORNERS = (5, 6, 9, 10), (1, 2, 4, 7, 8, 11, 13, 14), (0, 3, 12, 15)
TILES = "eeeeaaaiiioosssrrrtttnnllddcmpgubhfkvwyjqxz"  # for random boards that have some words
MEMORY_BYTES = 1 << 30
MARGIN = 50  # boards within one part in so many of a slice's best are compared too


def with_cell(letters, cell, choices):
    return (*letters[:cell], choices, *letters[cell + 1 :])


def turn_within(letters, board):
    for turn in turns(board):
        if all(map(str.__contains__, letters, turn)):
            return turn
    raise LookupError(f"{board} is not in {' '.join(letters)}")


class RealProver:
    """The engine's, for a whole proof with no locks, in the plain prover's terms."""

    def __init__(self, lexicon, side=4):
        self.context = ProofContext(BoardProblem(lexicon, size=(side, side)), MEMORY_BYTES)
        self.buckets = choose_buckets(self.context.pairs, self.context.space)

    def close(self, letters, threshold):
        """The slice's best boards with their value, if that reaches the threshold."""
        best = close_class(self.context, ClassTask(0, tuple(letters), threshold), lambda: False).best
        if not best.more_boards:
            return {first_turn(board.letters): best.value for board in best.boards}
        cell = max(range(len(letters)), key=lambda cell: len(letters[cell]))  # too many ties for one list
        parts = [self.close(with_cell(letters, cell, tile), best.value) for tile in letters[cell]]
        return {board: value for part in parts for board, value in part.items()}

    def boards(self, letters, threshold):
        """All that reach the threshold: a best board is cut out of the slice, and the rest closed again."""
        found = self.close(letters, threshold)
        for cell, tile in enumerate(turn_within(letters, min(found)) if found else ()):
            if rest := letters[cell].replace(tile, ""):
                found = self.boards(with_cell(letters, cell, rest), threshold) | found
            letters = with_cell(letters, cell, tile)
        return found

    def bucket(self, cell, tile):
        return next(bucket for bucket in self.buckets[cell] if tile in bucket)

    def class_of(self, board):
        """The letters of the class that a proof would close for this board."""
        classes = Classes(self.buckets, self.context.space.symmetries)
        for turn in turns(board):
            number = 0
            for cell, buckets in reversed(list(enumerate(self.buckets))):
                number = number * len(buckets) + buckets.index(self.bucket(cell, turn[cell]))
            if classes.includes(number):
                return classes.letters(number)
        raise LookupError(f"no class has {board}")


class Slicer:
    """Cuts slices of 4x4 classes: `size` cells open to their buckets, or more cells to a few letters."""

    def __init__(self, real, seed, size):
        self.real, self.random, self.size = real, Random(seed), size

    def slices(self, count):
        kinds = [
            lambda: self.wide(BEST),
            lambda: self.wide(self.random.choices(TILES, k=16)),
            lambda: self.deep(BEST),
            lambda: self.deep(self.random.choices(TILES, k=16)),
            self.without_repeats,
            self.without_repeats,
        ]
        mirrors = cycle(list(turns(range(16)))[1:])
        kinds += [lambda: self.mirrored(next(mirrors))] * 4
        kinds += [lambda: self.nearly_mirrored(self.random.choice(list(turns(range(16)))[1:]))] * 2
        return [kind() for kind in islice(cycle(kinds), count)]

    def wide(self, board):
        cells = self._cells(self.size)
        return tuple(
            self.real.bucket(cell, tile) if cell in cells else tile for cell, tile in enumerate(board)
        )

    def deep(self, board):
        cells = self._cells(3 * self.size)
        return tuple(self._few(cell, tile, 1) if cell in cells else tile for cell, tile in enumerate(board))

    def without_repeats(self):
        """No word has two paths on a board, so a bound that counts paths has no slack to hide an error."""
        letters = self.random.sample("aeioustrnldcmpgh", 16)
        cells = self._cells(3 * self.size)
        for spare in "bfjkqvwxyz":
            if homes := [cell for cell in cells if spare in self.real.bucket(cell, letters[cell][0])]:
                letters[self.random.choice(homes)] += spare
        return tuple(letters)

    def mirrored(self, turn):
        """One that the turn leaves unchanged."""
        letters, pools = [""] * 16, cycle([TILES, "aeio", "strnld"])
        for cell in self._cells(16):
            if not letters[cell]:
                tile, opened = self.random.choice(next(pools)), sum(len(each) > 1 for each in letters)
                choices = self._few(cell, tile, 1 + (not opened)) if opened < 2 * self.size else tile
                while not letters[cell]:
                    letters[cell], cell = choices, turn[cell]
        return tuple(letters)

    def nearly_mirrored(self, turn):
        """The same but for one locked tile, so that no mirror image may be left out."""
        letters = self.mirrored(turn)
        cell = min(self._cells(16), key=lambda cell: (turn[cell] == cell, len(letters[cell])))
        return with_cell(letters, cell, self.random.choice([t for t in TILES if t not in letters[cell]]))

    def _cells(self, count):
        """An inner cell, an edge and a corner come first."""
        first = self.random.sample([self.random.choice(kind) for kind in (INNER, EDGES, CORNERS)], 3)
        return list(dict.fromkeys(first + self.random.sample(range(16), 16)))[:count]

    def _few(self, cell, tile, more):
        others = self.real.bucket(cell, tile).replace(tile, "")
        return "".join(sorted([tile, *self.random.sample(others, min(more, len(others)))]))


def plain_answer(real, plain, letters):
    """A threshold a little under the slice's best, and the plain prover's boards that reach it.

    The real prover only suggests the threshold. If it is wrong, the answer differs from its own.
    """
    best = max(real.close(letters, 0).values(), default=0)
    threshold = max(best - 1 - best // MARGIN, 0)
    return threshold, plain.boards(letters, threshold)


def disagreements(real, letters, threshold, boards):
    """Where the real prover differs from a plain answer: at the best value, just above it, and below it."""
    best = max(boards.values(), default=threshold)
    for asked, ask in ((best, real.close), (best + 1, real.close), (threshold, real.boards)):
        found, expected = ask(letters, asked), {board: n for board, n in boards.items() if n >= asked}
        if found != expected:
            yield f"{' '.join(letters)} at {asked}: the prover has {found}, the plain prover {expected}"


def reports(real, plain, letters, board):
    """Whether closing the class at a lower threshold reports the board.

    A class reports only its best, so each better board is scored again and then loses one of its letters.
    """
    value, own = plain.value(board), turn_within(letters, board)
    while found := real.close(letters, value - 1 - value // MARGIN):
        if first_turn(board) in found:
            return found[first_turn(board)] == value
        rival, worth = min(found.items())
        if not value < worth == plain.value(rival):
            break
        cell, tile = next(each for each in enumerate(turn_within(letters, rival)) if each[1] != own[each[0]])
        letters = with_cell(letters, cell, letters[cell].replace(tile, ""))
    return False


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("list", type=Path, help="a file with a lower-case word on each line")
    parser.add_argument("--slices", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--open", type=int, default=3, help="cells that are open to their whole bucket")
    parser.add_argument("--planted", nargs="*", metavar="BOARD", help="close these boards' whole classes")
    options = parser.parse_args(arguments)
    lexicon, plain = load_lexicon(options.list), PlainProver(read_words(options.list))
    real, failures = RealProver(lexicon), 0
    for letters in Slicer(real, options.seed, options.open).slices(options.slices):
        threshold, boards = plain_answer(real, plain, letters)
        wrong = list(disagreements(real, letters, threshold, boards))
        failures += bool(wrong)
        agreed = f"agreed: {len(boards)} of {prod(map(len, letters)):,} boards reach {threshold}"
        print("\n".join(wrong) or f"{agreed} in {' '.join(letters)}", flush=True)
    for typed in () if options.planted is None else options.planted or GOOD_BOARDS:
        board = typed.replace("/", "")
        real = RealProver(lexicon, isqrt(len(board)))
        found = reports(real, plain, real.class_of(board), board)
        failures += not found
        print(f"{'reported' if found else 'LOST'}: {typed}, with {plain.value(board):,} words", flush=True)
    print(f"{failures} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
