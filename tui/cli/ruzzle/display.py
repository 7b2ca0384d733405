"""Boards and word lists, for people."""

from engine.ruzzle import LANGUAGES, Board, Lexicon, Rules
from engine.text import plural


def print_board(board: Board, rules: Rules) -> None:
    for row in board.rows:
        print("  " + "".join(rules.spelling(tile).title().ljust(3) for tile in row).rstrip())
    print()


def describe_setting(lexicon: Lexicon, rules: Rules) -> str:
    skipped = f", {lexicon.skipped:,} skipped" if lexicon.skipped else ""
    language = "" if rules.language == "en" else f"{LANGUAGES[rules.language]} tiles, "
    return f"{rules.game.title()} rules, {language}{lexicon.name} ({plural(len(lexicon), 'word')}{skipped})"
