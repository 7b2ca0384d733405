"""`puzzletui ruzzle deal`"""

import random
from collections.abc import Iterator
from datetime import date, datetime

import click
from click.core import ParameterSource

from engine.ruzzle import (
    DICE,
    Difficulty,
    Game,
    Lexicon,
    Rules,
    deal_round,
    load_lexicon,
    parse_size,
    write_board,
)
from engine.ruzzle.notation.bonus_layout import write_bonus
from engine.ruzzle.practice.daily import daily_rules, deal_daily
from engine.ruzzle.practice.dice import dice_notice
from engine.ruzzle.sharing.share_text import SharedBoard, write_share_text
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.ruzzle.options import chosen_list, rules_options


@click.command()
@rules_options
@click.option("--size", metavar="RxC", help="Rows x columns.  [default: 4x4]")
@click.option("--seed", type=int, metavar="N", help="The same seed deals the same boards.")
@click.option("--count", type=click.IntRange(min=1), default=1, show_default=True, metavar="N")
@click.option(
    "--difficulty",
    type=click.Choice(Difficulty, case_sensitive=False),
    default="normal",
    help="The easier, the more words; plain is one roll, as it falls.  [default: normal]",
)
@click.option(
    "--dice",
    type=click.Choice(list(DICE), case_sensitive=False),
    help="Roll Boggle's dice. They set the size, and the rules unless --rules is given.",
)
@click.option("--daily", is_flag=True, help="Today's board, the same for everyone with the list.")
@click.option(
    "--date",
    "day",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The daily board of that day; with --count, of the next days too.",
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
    daily: bool,
    day: datetime | None,
    share: bool,
    as_json: bool,
) -> int:
    """Deal boards as practice does, one a line.

    A digit after a letter marks a bonus tile: 1 DL, 2 TL, 3 DW, 4 TW.
    """
    if daily or day:
        for shared, each in _daily_boards(day.date() if day else date.today(), count):
            _print(shared, {"seed": None, "date": each.isoformat()}, share=share, as_json=as_json)
        return Exit.DONE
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
        shared = SharedBoard(board=board, bonus=bonus, rules=rules, word_list=lexicon.name)
        _print(shared, {"seed": seed}, share=share, as_json=as_json)
    return Exit.DONE


def _daily_boards(first: date, count: int) -> Iterator[tuple[SharedBoard, date]]:
    for option in ("size", "seed", "difficulty", "dice", "rules", "min-length"):
        name = "game" if option == "rules" else option.replace("-", "_")
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"the daily board is the same for everyone, so it takes no --{option}")
    if count - 1 > (date.max - first).days:
        raise click.UsageError(f"--count {count} goes past the last date, {date.max}")
    choice = chosen_list()
    lexicon = load_lexicon(choice.source, language=choice.language)  # without the filter and the rulings
    rules = daily_rules(lexicon.language)
    for day in map(date.fromordinal, range(first.toordinal(), first.toordinal() + count)):
        dealt = deal_daily(lexicon, day)
        yield SharedBoard(board=dealt.board, bonus=dealt.bonus, rules=rules, word_list=lexicon.name), day


def _print(shared: SharedBoard, origin: dict[str, object], *, share: bool, as_json: bool) -> None:
    board, bonus, text = shared.board, shared.bonus, write_share_text(shared)
    if as_json:
        layout = write_bonus(bonus, board) if bonus else None
        print_json({"board": str(board), "bonus": layout, "share": text} | origin)
    else:
        print(text if share else write_board(board, bonus), flush=True)
