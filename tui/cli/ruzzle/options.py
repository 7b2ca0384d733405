"""The options that the Ruzzle commands share."""

import functools
from collections.abc import Callable
from typing import Any

import click

from engine.ruzzle import DEFAULT_LIST, Game, Objective, Rules

Command = Callable[..., int]

objective_option = click.option(
    "--objective",
    type=click.Choice(Objective, case_sensitive=False),
    default="words",
    help="What a board's value counts.  [default: words]",
)


def rules_options(command: Command) -> Command:
    """Adds the RULES options, and passes the command `word_list` and `rules`."""

    @click.option(
        "--dict",
        "word_list",
        default=DEFAULT_LIST,
        show_default=True,
        metavar="NAME|PATH",
        help="The word list.",
    )
    @click.option(
        "--rules",
        "game",
        type=click.Choice(Game, case_sensitive=False),
        default="ruzzle",
        help="The game.  [default: ruzzle]",
    )
    @click.option("--min-length", type=int, metavar="N", help="The shortest word.  [default: 2; Boggle 3]")
    @click.option(
        "--language",
        default="en",
        show_default=True,
        metavar="CODE",
        help="Tile values: en, es, fr, it or nl.",
    )
    @functools.wraps(command)
    def with_rules(game: Game, min_length: int | None, language: str, **others: Any) -> int:
        return command(rules=Rules(game=game, min_length=min_length, language=language.lower()), **others)

    return with_rules
