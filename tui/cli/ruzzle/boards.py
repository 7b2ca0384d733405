"""Reads a board given as an argument."""

import shlex
from dataclasses import replace

from engine.ruzzle import Board, BoardError, Game, Rules, family_notice, parse_board, write_board
from engine.ruzzle.board import Size
from engine.ruzzle.languages import capitals
from engine.ruzzle.sharing.share_text import SharedBoard, has_share_text, read_share_text
from engine.ruzzle.words.catalog import shared_list
from engine.ruzzle.words.choice import ListChoice
from tui.cli.output import complain
from tui.cli.ruzzle.display import list_arguments, rules_arguments, tell_folded


def read_board(text: str, rules: Rules, size: Size = (4, 4)) -> Board:
    """A shared board has rules of its own, so it is refused with the arguments that would give them."""
    if has_share_text(text):
        raise BoardError(
            f"that is a shared board: `puzzletui TEXT` plays it. {_advice(read_share_text(text))}"
        )
    board = parse_board(text, rules=rules, size=size)
    tell_folded(text, rules)
    if board.bonus and rules.game is Game.BOGGLE:
        complain("Boggle has no bonus tiles, so the board's digits are passed over")
        return replace(board, bonus={})
    return board


def _advice(shared: SharedBoard) -> str:
    """How to get the words and points that practice gives."""
    from tui.cli.ruzzle.stored import app_store  # the store is slow to import

    rules = shared.rules
    with app_store() as store:
        found = shared_list(shared.word_list, store)
    arguments = [write_board(shared.board, shared.bonus), *rules_arguments(rules)]
    arguments += list_arguments(ListChoice(found.name if found else shared.word_list, rules.language))
    if not family_notice(rules.language):
        arguments.append("--family" if shared.family else "--no-family")
    needs = "" if found else f"Its list, {shared.word_list}, is not installed, so --dict needs its path. "
    if rules.values:
        lines = ", ".join(f"{capitals(tile, rules.language)} {value}" for tile, value in rules.values.items())
        needs += f"Its tile values go in a file, one a line: {lines}. "
        arguments += ["--values", "FILE"]
    return f"{needs}Here, give {shlex.join(arguments)}"
