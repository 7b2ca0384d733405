"""Boards and word lists, for people."""

from typing import TYPE_CHECKING

from engine.ruzzle import LANGUAGES, Board, Lexicon, Rules
from engine.ruzzle.languages import capitals, folding_notice
from engine.text import plural
from tui.cli.output import complain

if TYPE_CHECKING:
    from engine.ruzzle import BoardProblem, JournalSummary, ProofResult


def print_board(board: Board, rules: Rules) -> None:
    for row in board.rows:
        faces = (capitals(text[0], rules.language) + text[1:] for text in map(rules.spelling, row))
        print("  " + "".join(face.ljust(3) for face in faces).rstrip())
    print()


def print_best(claim: str, best: "ProofResult | JournalSummary", rules: Rules, unit: str) -> None:
    if best.boards:
        print_board(best.boards[0], rules)
        count = f"{'more than ' * best.more_boards}{plural(len(best.boards), 'board')}"
        print(f"{claim}: {plural(best.value, unit)}, on {count} up to symmetry")
        for board in best.boards:
            print(f"  {board}")


def print_left_out(problem: "BoardProblem") -> None:
    if problem.notice:
        print(problem.notice)


def tell_folded(typed: str, rules: Rules) -> None:
    if notice := folding_notice(typed, rules.language):
        complain(notice)


def describe_setting(lexicon: Lexicon, rules: Rules) -> str:
    skipped = f", {lexicon.skipped:,} skipped" if lexicon.skipped else ""
    language = "" if rules.language == "en" else f"{LANGUAGES[rules.language]} tiles, "
    return f"{rules.game.title()} rules, {language}{lexicon.name} ({plural(len(lexicon), 'word')}{skipped})"
