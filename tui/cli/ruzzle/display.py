"""What the commands tell people of boards, rules and word lists."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from engine.ruzzle import BUNDLED_LISTS, LANGUAGES, Board, Game, Lexicon, Rules, load_lexicon
from engine.ruzzle.languages import capitals, folding_notice
from engine.ruzzle.words.choice import ListChoice
from engine.text import plural, printable
from tui.cli.output import complain

if TYPE_CHECKING:
    from engine.ruzzle import BoardProblem, JournalSummary, ProofResult
    from tui.cli.running import Description

QUIET_SECONDS = 0.5  # most lists are read before a bar would be of use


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


def load_with_progress(source: str, language: str | None) -> Lexicon:
    """A terminal shows how far the reading of a large list has come."""
    name, began = printable(os.path.basename(source)), time.monotonic()  # noqa: PTH119
    bars: list[Callable[[Description], None] | None] = []
    with ExitStack() as stack:

        def report(stage: str, share: float | None) -> None:
            if not bars and time.monotonic() - began >= QUIET_SECONDS:
                from tui.cli.running import progress_bar  # slow to import, and seldom needed

                bars.append(stack.enter_context(progress_bar()))
            for show in filter(None, bars):
                show((f"{name}: {stage} (only this once)", share))

        return load_lexicon(source, language=language, progress=report)
