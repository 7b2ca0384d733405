"""Deals a board that holds given words, by requiring them of the optimizer."""

import random
from collections.abc import Iterable
from itertools import islice

from engine.jobs import Limits
from engine.ruzzle.board import Size
from engine.ruzzle.errors import BoardError
from engine.ruzzle.optimize.optimizer import Optimizer
from engine.ruzzle.practice.dealing import Difficulty, deal_bonus, deal_round
from engine.ruzzle.practice.record import Deal, Origin
from engine.ruzzle.problem import BoardProblem, Constraints
from engine.ruzzle.rules import Rules
from engine.ruzzle.scoring import score_boards
from engine.ruzzle.words.lexicon import Lexicon

_TILES_PER_WORD = 3
_MOST_WORDS = 8
_MOST_MISFITS = 4  # it can take the optimizer 0.1 s to give a word up
_BOARDS = 3000  # the optimizer's limit, where the words allow no board as rich as the difficulty asks


class _DrillOptimizer(Optimizer):
    _repairs = 1  # another word will do as well, and the player is waiting


def deal_drill(
    words: Iterable[str],
    lexicon: Lexicon,
    *,
    rules: Rules,
    size: Size = (4, 4),
    difficulty: Difficulty = Difficulty.NORMAL,
    seed: int | None = None,
) -> Deal:
    """With the first of the words that fit together: five on 4x4. Raises BoardError if none fits."""
    chance, tiles = random.Random(seed), size[0] * size[1]
    # Left to climb, the optimizer would bury the words among a thousand others.
    usual, _ = deal_round(lexicon, rules=rules, size=size, difficulty=difficulty, seed=chance.getrandbits(64))
    (target,) = score_boards([usual], lexicon, rules=rules, threads=1)
    limits = Limits(work=_BOARDS, threads=1, seed=chance.getrandbits(32))
    wanted = min(max(tiles // _TILES_PER_WORD, 1), _MOST_WORDS)
    playable = (word for word in words if rules.shortest <= len(word) <= tiles and word in lexicon)
    laid: tuple[str, ...] = ()
    optimizer = None
    for word in islice(playable, wanted + _MOST_MISFITS):
        try:  # greedily, since annealing can come back to the words far above the target
            problem = BoardProblem(
                lexicon, rules=rules, size=size, constraints=Constraints(required=(*laid, word))
            )
            optimizer = _DrillOptimizer(problem, strategy="greedy", target=target, limits=limits)
        except BoardError:
            continue
        laid += (word,)
        if len(laid) == wanted:
            break
    if not (board := optimizer and optimizer.run().board):
        raise BoardError("no word that is due fits this board, list and rules")
    bonus = deal_bonus(board, rules, chance)
    return Deal(board=board, bonus=bonus, origin=Origin.DRILL, difficulty=difficulty, drilled=laid)
