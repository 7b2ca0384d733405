"""The options that repeat a choice, for the command lines that messages suggest."""

from engine.ruzzle import BUNDLED_LISTS, Game, Rules
from engine.ruzzle.words.choice import ListChoice


def list_arguments(choice: ListChoice) -> list[str]:
    """Even the default list is named, so that the advice holds on any machine and release."""
    arguments = ["--dict", choice.source]
    if choice.language and not (choice.source in BUNDLED_LISTS and choice.language == "en"):
        arguments += ["--language", choice.language]
    return arguments + ["--family"] * choice.family + ["--my-words"] * choice.my_words


def rules_arguments(rules: Rules) -> list[str]:
    """The language goes with the list."""
    arguments = [] if rules.game is Game.RUZZLE else ["--rules", str(rules.game)]
    return arguments + (["--min-length", str(rules.min_length)] if rules.min_length else [])
