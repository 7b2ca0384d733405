"""The text that shares a board: `ruzzle1:BOARD+RULES+LIST+CHECK`. See docs/formats.md.

It has no sign that a shell or a chat program treats specially, and case does not matter.
"""

import binascii
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from engine.errors import PuzzleError
from engine.ruzzle.board import Board, Bonus, Square
from engine.ruzzle.errors import BoardError, RulesError
from engine.ruzzle.notation.entry import parse_board, write_board
from engine.ruzzle.rules import Game, Rules

_VERSION = "1"
_START = re.compile(r"ruzzle(\d{1,6}):", re.IGNORECASE)
_FIELDS = re.compile(r"([^+]+)\+([^+]+)\+([^+]+)\+([0-9a-f]{4})")
_RULES = re.compile(r"([a-z]+)-([a-z]+)(?:-min(\d{1,3}))?(-nofamily)?((?:-\D\d{1,3})*)")
_UNSEEN = re.compile(r"[\s\u00ad\u200b\u2060\ufeff]")  # what wrapping a long line may put in
_LONGEST = 2000


@dataclass(frozen=True, kw_only=True)
class SharedBoard:
    board: Board
    bonus: Mapping[Square, Bonus] = field(default_factory=dict, hash=False)
    rules: Rules
    word_list: str  # its name, never its path
    family: bool = True


def write_share_text(shared: SharedBoard) -> str:
    rules = shared.rules
    bonus = shared.bonus if rules.game is Game.RUZZLE else {}
    board = write_board(shared.board, bonus).replace("(", "=").replace(")", "")
    terms = [rules.game, rules.language]
    terms += [f"min{rules.min_length}"] if rules.min_length else []
    terms += [] if shared.family else ["nofamily"]
    terms += [f"{tile}{value}" for tile, value in sorted(rules.values.items())]
    name = quote(shared.word_list.lower(), safe="", errors="replace").replace("~", "%7e").lower()
    text = f"ruzzle{_VERSION}:{board}+{'-'.join(terms)}+{name}"
    return f"{text}+{_check(text)}"


def has_share_text(text: str) -> bool:
    """Whether the text is meant to share a board, sound or not."""
    return _START.search(text) is not None


def read_share_text(text: str) -> SharedBoard:
    """The first shared board in the text, which may be a whole message, with its lines wrapped."""
    if not (start := _START.search(text)):
        raise BoardError(f"no shared board: its text begins with ruzzle{_VERSION}:")
    if start[1] != _VERSION:
        raise BoardError(f"the shared board is in format {start[1]}, which needs a later puzzletui")
    rest = unicodedata.normalize("NFC", _UNSEEN.sub("", text[start.end() :][:_LONGEST]))
    if not (fields := _FIELDS.match(rest.lower())):
        raise BoardError("the shared board is cut short or mistyped: it ends with + and four hex digits")
    board, terms, name, check = fields.groups()
    if check != _check(f"ruzzle{_VERSION}:{board}+{terms}+{name}"):
        raise BoardError(f"the shared board has a typo: it does not fit its check, {check}. Copy it again")
    try:
        rules, family = _read_rules(terms)
        parsed = parse_board(re.sub("=(..)", r"(\1)", board), rules=rules)
    except PuzzleError as error:
        raise BoardError(f"the shared board: {error}") from error
    return SharedBoard(board=parsed, bonus=parsed.bonus, rules=rules, word_list=unquote(name), family=family)


def _read_rules(terms: str) -> tuple[Rules, bool]:
    if not (match := _RULES.fullmatch(terms)) or match[1] not in list(Game):
        raise RulesError(f"unknown rules {terms!r}")
    game, language, shortest, unfiltered, values = match.groups()
    rules = Rules(
        game=Game(game),
        language=language,
        min_length=int(shortest) if shortest else None,
        values={term[0]: int(term[1:]) for term in values.split("-") if term},
    )
    return rules, not unfiltered


def _check(text: str) -> str:
    """CRC-16, which catches any one wrong sign and any two neighbours swapped."""
    return f"{binascii.crc_hqx(text.encode(errors='replace'), 0xFFFF):04x}"
