"""The options that the Ruzzle commands share."""

import functools
from typing import Any

import click

from engine.ruzzle import (
    DEFAULT_LIST,
    LANGUAGES,
    Game,
    Lexicon,
    Objective,
    Rules,
    RulesError,
    family_friendly,
    family_notice,
    fold,
    load_values,
)
from engine.ruzzle.words.catalog import default_list
from engine.ruzzle.words.choice import ListChoice
from engine.ruzzle.words.lexicon import NOT_RATED
from tui.cli.completion import complete_file, complete_word_list
from tui.cli.output import Command, complain
from tui.cli.ruzzle.display import load_with_progress

_CHOICE = f"{__name__}.choice"

objective_option = click.option(
    "--objective",
    type=click.Choice(Objective, case_sensitive=False),
    default="words",
    help="What a board's value counts; `common` is common words only.  [default: words]",
)


def require_values(rules: Rules, tiles: str, *, instead: str = "--objective words") -> None:
    if notice := rules.values_notice(tiles):
        raise RulesError(f"cannot count points. {notice} Use --values FILE, or {instead}.")


def split_words(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    """The callback of an option that may be repeated, and have commas or spaces between its words."""
    return tuple(" ".join(given).replace(",", " ").split())


def require_commonness(lexicon: Lexicon) -> None:
    if not lexicon.rates_commonness:
        raise click.UsageError(f"--common: {lexicon.name} {NOT_RATED}")


def rules_options(command: Command, *, family: bool = False) -> Command:
    """Adds the RULES options, and passes the command `lexicon` and `rules`. `family` is its default."""

    @functools.partial(list_options, family=family)
    @click.option(
        "--rules",
        "game",
        type=click.Choice(Game, case_sensitive=False),
        default="ruzzle",
        help="The game.  [default: ruzzle]",
    )
    @click.option("--min-length", type=int, metavar="N", help="The shortest word.  [default: 2; Boggle 3]")
    @click.option(
        "--values",
        metavar="FILE",
        shell_complete=complete_file,
        help="Your own tile values, in lines such as: AEIO 1",
    )
    @click.option("--my-values", is_flag=True, help="Use the tile values loaded in the app.")
    @functools.wraps(command)
    def with_rules(
        lexicon: Lexicon,
        game: Game,
        min_length: int | None,
        values: str | None,
        my_values: bool,
        **others: Any,
    ) -> int:
        if (values is not None or my_values) and game is Game.BOGGLE:
            raise RulesError("tile values belong to Ruzzle's rules; Boggle has none")
        own = _own_values(values, my_values, lexicon.language)
        rules = Rules(game=game, min_length=min_length, language=lexicon.language, values=own)
        if objective := others.get("objective"):
            from engine.ruzzle.scoring import check_objective  # slow to import, and `words` has no objective

            check_objective(objective, lexicon)
        # A search may place any letter, whereas `score` checks the tiles of each board in its file.
        if objective is Objective.POINTS and "file" not in others:
            excluded = fold(others.get("exclude", ""), rules.language)
            require_values(rules, "".join(set(lexicon.narrowed().alphabet) - set(excluded)))
        return command(lexicon=lexicon, rules=rules, **others)

    return with_rules


def list_options(command: Command, *, family: bool = False) -> Command:
    """Adds the options that name a list, and passes the command `lexicon`. `family` is its default."""

    @click.option(
        "--dict",
        "word_list",
        metavar="NAME|PATH",
        shell_complete=complete_word_list,
        help="The word list; see `ruzzle lists`.  "
        f"[default: the journal's or the language's, or {DEFAULT_LIST}]",
    )
    @click.option(
        "--language",
        metavar="CODE",
        help=f"The list, the tiles and their values: {', '.join(LANGUAGES)}.  [default: from the list]",
    )
    @click.option(
        "--family/--no-family",
        default=family,
        show_default=True,
        help="Leave out slurs and obscenities (English only).",
    )
    @click.option(
        "--my-words",
        is_flag=True,
        help="Follow the words allowed and blocked in the app, by default in its list.",
    )
    @functools.wraps(command)
    def with_list(
        word_list: str | None, language: str | None, family: bool, my_words: bool, **others: Any
    ) -> int:
        return command(lexicon=_choose_list(word_list, language, family, my_words, others), **others)

    return with_list


def _own_values(file: str | None, my_values: bool, language: str) -> dict[str, int]:
    values = {} if file is None else dict(load_values(file, language=language))
    if not my_values:
        return values
    from tui.cli.ruzzle.stored import app_values  # the store is slow to import

    return app_values(language) | values


def chosen_list() -> ListChoice:
    """What the running command's options came to."""
    choice: ListChoice = click.get_current_context().meta[_CHOICE]
    return choice


def _choose_list(
    word_list: str | None, language: str | None, family: bool, my_words: bool, others: dict[str, Any]
) -> Lexicon:
    """Where no option names a list, a journal that the command is to read brings its own."""
    named = word_list is not None or language is not None or family or my_words
    language = language and language.lower()
    if word_list is None and not named:
        word_list = default_list(language)
    elif word_list is None:
        from tui.cli.ruzzle.stored import unnamed_list

        word_list, language = unnamed_list(language, my_words)
    lexicon = _load_list(ListChoice(word_list, language, family, my_words))
    journal = others.get("journal") or next(iter(others.get("journals", ())), None)
    if journal and not others.get("fresh"):
        from tui.cli.ruzzle.journal_lists import other_list

        if choice := other_list(journal, lexicon, named=named):
            return _load_list(choice)
    return lexicon


def _load_list(choice: ListChoice) -> Lexicon:
    click.get_current_context().meta[_CHOICE] = choice
    lexicon = load_with_progress(choice.source, choice.language)
    for notice in lexicon.notices:
        complain(f"{lexicon.name}: {notice}")
    if choice.family:
        lexicon = family_friendly(lexicon)
        if notice := family_notice(lexicon.language):
            complain(f"{lexicon.name}: {notice}")
    if not choice.my_words:
        return lexicon
    from tui.cli.ruzzle.stored import with_my_words

    return with_my_words(lexicon, choice.source)
