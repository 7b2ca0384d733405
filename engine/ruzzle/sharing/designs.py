"""Boards that a setter has named and kept, and their headings for each language's sheets."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from engine.errors import PuzzleError
from engine.ruzzle.board import Board, Bonus, Square
from engine.ruzzle.errors import BoardError
from engine.ruzzle.finder import Word, trace_word
from engine.ruzzle.languages import fold
from engine.ruzzle.notation.entry import parse_board
from engine.ruzzle.optimize.reach import range_text
from engine.ruzzle.rules import Objective, Rules
from engine.ruzzle.saved_goal import SavedGoal, read_goal, write_goal
from engine.ruzzle.sharing.headings import HEADINGS, SheetError, tidy
from engine.ruzzle.words.catalog import BUNDLED_LISTS
from engine.store import Store
from engine.text import plural

_DESIGNS, _HEADINGS = "ruzzle.designs.v1", "ruzzle.headings.v1"
MAX_NAME = 80


@dataclass(frozen=True, kw_only=True)
class Design:
    name: str
    board: Board
    bonus: Mapping[Square, Bonus] = field(default_factory=dict)
    source: str  # a bundled list's name, or a file's path
    rules: Rules  # without tile values, which the player sets for a whole language
    goal: SavedGoal = field(default_factory=SavedGoal)
    clues: Mapping[str, str] = field(default_factory=dict)

    @property
    def common(self) -> bool:
        """Whether its goal counts only the common words."""
        return self.goal.objective is Objective.COMMON

    @property
    def has_list(self) -> bool:
        """False if its list's file has been moved or deleted."""
        return self.source in BUNDLED_LISTS or os.path.exists(self.source)  # noqa: PTH110 (never raises)

    @property
    def wanted(self) -> tuple[str, ...]:
        """The goal's required words, and any other that has a line among the clues."""
        return tuple(dict.fromkeys((*self.goal.constraints.required, *self.clues)))

    @property
    def required(self) -> tuple[str, ...]:
        """The wanted words that the board spells: it may have been edited since the search."""
        spelled = []
        for word in self.wanted:
            with suppress(BoardError):
                trace_word(word, self.board, self.rules, {})
                spelled.append(word)
        return tuple(spelled)

    @property
    def notice(self) -> str:
        """A sentence on the wanted words that a sheet leaves out, or nothing."""
        required = self.required
        lacking = ", ".join(word for word in self.wanted if word not in required)
        return lacking and f"{self.name} does not spell these, so its sheet leaves them out: {lacking}"

    def off_goal(self, answers: Sequence[Word]) -> str:
        """Sentences on how a sheet's answers miss the goal, or nothing."""
        constraints, sentences = self.goal.constraints, []
        counted = self.goal.objective is not Objective.POINTS
        if counted and constraints.between and not constraints.met_by(len(answers)):
            sentences.append(
                f"{self.name} has {plural(len(answers), 'answer')}, though its goal is "
                f"{range_text(constraints.between, self.goal.objective.unit)}. Unlike a search, a sheet "
                "adds rare required words and follows the family filter; or the board has changed."
            )
        forbidden = {fold(word, self.rules.language) for word in constraints.forbidden}
        if spelled := ", ".join(word.spelling for word in answers if word.text in forbidden):
            sentences.append(f"Its answers have words that its goal forbids: {spelled}.")
        return " ".join(sentences)

    def common_only(self) -> "Design":
        """A range of all words says nothing of the common ones."""
        if self.common:
            return self
        constraints = replace(self.goal.constraints, between=None)
        return replace(self, goal=SavedGoal(Objective.COMMON, constraints, self.goal.size))


class Designs:
    """Names are told apart as people do, whatever their case and spacing. A damaged entry is passed over."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Design]:
        """The one last changed comes first."""
        designs = []
        for saved in reversed(self._store.setting(_DESIGNS, dict[str, Any]()).values()):
            with suppress(AttributeError, LookupError, TypeError, ValueError, PuzzleError):
                designs.append(_read(saved))
        return designs

    def find(self, name: str) -> Design | None:
        return next((design for design in self.all() if _key(design.name) == _key(name)), None)

    def keep(self, design: Design) -> Design:
        """It replaces any other of its name. Returns it as it is kept."""
        design = replace(design, name=_checked(design.name))
        self._store.set_entry(_DESIGNS, _key(design.name), _write(design))
        return design

    def rename(self, design: Design, name: str) -> Design:
        moves = _key(name) != _key(design.name)
        if moves and (other := self.find(name)):
            raise SheetError(f"another board is named {other.name}")
        renamed = self.keep(replace(design, name=name))
        if moves:
            self.delete(design)
        return renamed

    def delete(self, design: Design) -> None:
        self._store.set_entry(_DESIGNS, _key(design.name), None)

    def headings(self, language: str) -> dict[str, str]:
        saved = self._store.setting(_HEADINGS, dict[str, Any]()).get(language)
        pairs = saved.items() if isinstance(saved, dict) else ()
        return {key: text for key, text in pairs if key in HEADINGS and isinstance(text, str)}

    def set_headings(self, language: str, headings: Mapping[str, str]) -> None:
        own = {key: text for key, text in headings.items() if text != HEADINGS[key]}
        self._store.set_entry(_HEADINGS, language, own or None)


def is_written_board(text: str) -> bool:
    """Rows joined by / are a board wherever a name could stand. Other text may be either."""
    with suppress(PuzzleError):
        return "/" in text and bool(parse_board(text))
    return False


def _key(name: str) -> str:
    return tidy(name).casefold()


def _checked(name: str) -> str:
    name = tidy(name)
    if not 1 <= len(name) <= MAX_NAME:
        raise SheetError(f"a board's name has 1 to {MAX_NAME} characters, not {len(name):,}")
    if is_written_board(name):
        raise SheetError(f"{name!r} reads as a board, so it cannot name one: leave out the /")
    return name


def _write(design: Design) -> dict[str, object]:
    rules = design.rules
    return {
        "name": design.name,
        "board": str(design.board),
        "bonus": [[*square, bonus] for square, bonus in design.bonus.items()],
        "list": design.source,
        "rules": {"game": rules.game, "min_length": rules.min_length, "language": rules.language},
        "goal": write_goal(design.goal),
        "clues": dict(design.clues),
    }


def _read(saved: dict[str, Any]) -> Design:
    board, clues = Board.from_stored(saved["board"]), saved["clues"]
    if not all(isinstance(text, str) for text in (saved["name"], saved["list"], *clues.values())):
        raise TypeError("a name or a clue is not text")
    return Design(
        name=saved["name"],
        board=board,
        bonus={(row, column): Bonus(bonus) for row, column, bonus in saved["bonus"] if board[row, column]},
        source=saved["list"],
        rules=Rules(**saved["rules"]),
        goal=read_goal(saved["goal"]),
        clues=clues,
    )
