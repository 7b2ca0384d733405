"""`puzzletui ruzzle deal`"""

import random

import click
from click.core import ParameterSource

from engine.ruzzle import DICE, Difficulty, Game, Lexicon, Rules, deal_round, parse_size, write_board
from engine.ruzzle.notation.bonus_layout import write_bonus
from engine.ruzzle.practice.dice import dice_notice
from engine.ruzzle.sharing.share_text import SharedBoard, write_share_text
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.ruzzle.options import rules_options


@click.command()
@rules_options
@click.option("--size", metavar="RxC", help="Rows x columns.  [default: 4x4]")
@click.option("--seed", type=int, metavar="N", help="The same seed deals the same boards.")
@click.option("--count", type=click.IntRange(min=1), default=1, show_default=True, metavar="N")
@click.option(
    "--difficulty",
    type=click.Choice(Difficulty, case_sensitive=False),
    default="normal",
    help="The easier, the more words.  [default: normal]",
)
@click.option(
    "--dice",
    type=click.Choice(list(DICE), case_sensitive=False),
    help="Roll Boggle's dice. They set the size, and the rules unless --rules is given.",
)
@click.option("--share", is_flag=True, help="Print each as a text that opens in practice.")
@json_option
def deal(
    lexicon: Lexicon,
    rules: Rules,
    size: str | None,
    seed: int | None,
    count: int,
    difficulty: Difficulty,
    dice: str | None,
    share: bool,
    as_json: bool,
) -> int:
    """Deal boards as practice does, one a line.

    A digit after a letter marks a bonus tile: 1 DL, 2 TL, 3 DW, 4 TW.
    """
    shape = parse_size(size or "4x4")
    if dice:
        if size and shape != DICE[dice].size:
            raise click.UsageError(
                "--size is {}, but the {} dice make {}x{}".format(size, dice, *DICE[dice].size)
            )
        if notice := dice_notice(lexicon):
            complain(notice)
        implied = click.get_current_context().get_parameter_source("game") is ParameterSource.DEFAULT
        rules = DICE[dice].rules(rules) if implied or rules.game is Game.BOGGLE else rules
    seed = random.getrandbits(32) if seed is None else seed
    chance = random.Random(str(seed))  # as a number, -1 would deal what 1 does
    for _ in range(count):
        board, bonus = deal_round(
            lexicon, rules=rules, size=shape, seed=chance.getrandbits(64), difficulty=difficulty, dice=dice
        )
        text = write_share_text(SharedBoard(board=board, bonus=bonus, rules=rules, word_list=lexicon.name))
        if as_json:
            layout = write_bonus(bonus, board) if bonus else None
            print_json({"board": str(board), "bonus": layout, "share": text, "seed": seed})
        else:
            print(text if share else write_board(board, bonus), flush=True)
    return Exit.DONE
