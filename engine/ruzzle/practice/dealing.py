"""Deals random boards. The fewer words one has, the harder each is to find."""

import random
from collections.abc import Callable, Mapping
from enum import StrEnum
from string import ascii_lowercase

from engine.ruzzle.board import BLOCKED, Board, Bonus, Size, Square, check_size
from engine.ruzzle.errors import RulesError
from engine.ruzzle.practice.dice import dice_named
from engine.ruzzle.rules import Game, Rules, check_choice
from engine.ruzzle.scoring import score_boards
from engine.ruzzle.words.lexicon import Lexicon

_BONUSES = (Bonus.DL, Bonus.DW, Bonus.TL, Bonus.TW, Bonus.DL)  # for every 16 tiles
_FEWEST_CELLS = 9  # a smaller board is an example to try, and is played as it was typed


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    PLAIN = "plain"  # one roll or deal, as it falls


# How many random boards are compared: more make an easy board richer, and slower to deal.
DEALS = {Difficulty.EASY: 1000, Difficulty.NORMAL: 30, Difficulty.HARD: 30, Difficulty.PLAIN: 1}


def deal_board(
    lexicon: Lexicon, *, size: Size = (4, 4), seed: int | None = None, dice: str | None = None
) -> Board:
    """A random board, with letters drawn by their frequency in the list; or a roll of the `dice`."""
    if dice is not None:
        if set(ascii_lowercase).isdisjoint(lexicon.alphabet):
            raise RulesError(f"Boggle's dice have the letters A to Z, and no word in {lexicon.name} has any")
        return dice_named(dice).roll(seed)
    check_size(size)
    letters = random.Random(seed).choices(lexicon.alphabet, lexicon.letter_counts, k=size[0] * size[1])
    return Board.from_letters("".join(letters), columns=size[1])


def deal_round(
    lexicon: Lexicon,
    *,
    rules: Rules | None = None,
    size: Size = (4, 4),
    seed: int | None = None,
    difficulty: Difficulty = Difficulty.NORMAL,
    dice: str | None = None,
) -> tuple[Board, dict[Square, Bonus]]:
    """A board, the richer in words the easier, and its bonus tiles if the game has them.

    `dice` is a name in `DICE`. They set the size, and the rules if none are given.
    """
    check_choice("difficulty", difficulty, Difficulty)
    if rules is None:
        rules = Rules(language=lexicon.language)
        rules = rules if dice is None else dice_named(dice).rules(rules)
    chance = random.Random(seed)
    seeds = [chance.getrandbits(64) for _ in range(DEALS[difficulty])]
    boards = [deal_board(lexicon, size=size, seed=each, dice=dice) for each in seeds]
    ranked = sorted(zip(score_boards(boards, lexicon, rules=rules, threads=1), boards, strict=True))
    # The one with the most words, or for a hard round the lower quartile of those that have any.
    playable = [board for count, board in ranked if count]
    board = playable[len(playable) // 4] if playable and difficulty == Difficulty.HARD else ranked[-1][1]
    return board, deal_bonus(board, rules, chance)


def deal_bonus(board: Board, rules: Rules, chance: random.Random) -> dict[Square, Bonus]:
    return lay_bonus(board, rules, chance.sample)


def bonus_to_play(board: Board, rules: Rules, own: Mapping[Square, Bonus]) -> Mapping[Square, Bonus]:
    """For a player's board: its own bonus tiles, or else some that are the same each time."""
    if own or len(board.letters) < _FEWEST_CELLS:
        return own
    return deal_bonus(board, rules, random.Random(str(board)))


def lay_bonus(
    board: Board, rules: Rules, sample: Callable[[list[int], int], list[int]]
) -> dict[Square, Bonus]:
    """Bonus tiles on the cells that `sample` picks, whenever Ruzzle's rules give the board points."""
    if rules.game is not Game.RUZZLE or rules.unvalued(board.letters):
        return {}
    tiles = [cell for cell, tile in enumerate(board.letters) if tile != BLOCKED]
    cells = sample(tiles, max(len(tiles) * len(_BONUSES) // 16, 1))
    return {divmod(cell, board.size[1]): _BONUSES[turn % len(_BONUSES)] for turn, cell in enumerate(cells)}
