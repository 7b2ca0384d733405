"""Which board is best? The one value that says what is asked, and the key under which answers are stored."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypedDict

from engine.ruzzle.board import (
    BLOCKED,
    Board,
    Size,
    Square,
    check_size,
    neighbour_masks,
    require_plain,
    symmetries,
)
from engine.ruzzle.errors import BoardError
from engine.ruzzle.languages import capitals, fold
from engine.ruzzle.rules import Game, Objective, Rules
from engine.ruzzle.scoring import check_objective, make_scorer, score_boards
from engine.ruzzle.words.lexicon import MAX_LETTERS, Lexicon
from engine.text import square_text

if TYPE_CHECKING:
    from engine.ruzzle.kernels.words.scorer import Scorer


_OFF_THE_BOARD = -1
_MOST_VALUE = 999_999_999
_MOST_NAMED = 100  # letters; a script such as Chinese has thousands


@dataclass(frozen=True, kw_only=True)
class Constraints:
    """A locked tile may hold a letter that is excluded from the others. A lock of `.` blocks its cell."""

    locked: Mapping[Square, str] = field(default_factory=dict)
    excluded: str = ""
    required: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    between: tuple[int, int] | None = None  # the least and the most value; without it, more is better

    def __post_init__(self) -> None:
        if self.between is not None and not 0 <= self.between[0] <= self.between[1] <= _MOST_VALUE:
            raise BoardError(
                f"a range goes from its least value to its most, within 0-{_MOST_VALUE}, "
                f"unlike {self.between[0]}-{self.between[1]}"
            )

    def __bool__(self) -> bool:
        return bool(self.locked or self.excluded or self.beyond_proof)

    @property
    def beyond_proof(self) -> str:
        """What it has that a proof cannot take, or nothing."""
        parts = {"required words": self.required, "forbidden words": self.forbidden, "range": self.between}
        return " or ".join(name for name, given in parts.items() if given)

    def met_by(self, value: int) -> bool:
        """Whether there is a range, and the value lies in it."""
        return self.between is not None and self.between[0] <= value <= self.between[1]

    def merit(self, value: int) -> float:
        """What boards are ranked by: the value, or its ratio to the range's nearer end. As in `TopTen`."""
        if self.between is None:
            return value
        least, most = self.between
        return min((value + 1) / (least + 1), (most + 1) / (value + 1), 1)

    def with_shape_of(self, board: Board) -> "Constraints":
        """With the board's blocked cells too, where there is no lock."""
        cells = (cell for cell, tile in enumerate(board.letters) if tile == BLOCKED)
        return replace(self, locked={divmod(c, board.size[1]): BLOCKED for c in cells} | dict(self.locked))


def parse_range(text: str) -> tuple[int, int]:
    """Reads `40-45`, `40 to 45`, or one number for exactly that value."""
    number = r"\s*(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})\s*"
    if not (match := re.fullmatch(rf"{number}(?:(?:[-–—]|\.\.|to){number})?", text, re.IGNORECASE)):
        raise BoardError(f"{text!r} is not a range: give the least and the most value, as in 40-45")
    least, most = (int(end.replace(",", "")) for end in match.groups(match[1]))
    if least > most:
        raise BoardError(f"the range {least}-{most} is empty: give the least value first")
    return least, most


NO_CONSTRAINTS = Constraints()


class BoardSpace:
    """The boards that the locks and exclusions allow, in a list's own letters."""

    def __init__(self, lexicon: Lexicon, rules: Rules, size: Size, constraints: Constraints) -> None:
        self.size = size
        self._tiles = lexicon.alphabet.ljust(MAX_LETTERS + 1, BLOCKED)  # by code
        excluded = fold(constraints.excluded, rules.language)
        self.letters = "".join(letter for letter in lexicon.alphabet if letter not in excluded)
        self.locked: dict[int, str] = {}  # by cell
        for (row, column), written in constraints.locked.items():
            if not (0 <= row < size[0] and 0 <= column < size[1]):
                raise BoardError(
                    f"the lock at {square_text((row, column))} is off a {size[0]}x{size[1]} board"
                )
            require_plain(written)
            letter = self.locked[row * size[1] + column] = fold(written, rules.language)
            if len(letter) != 1 or letter not in lexicon.alphabet + BLOCKED:
                raise BoardError(
                    f"no word in {lexicon.name} has the letter {capitals(written, rules.language)!r}"
                )
        self.free = [cell for cell in range(size[0] * size[1]) if cell not in self.locked]
        self.blocked = [cell for cell, tile in self.locked.items() if tile == BLOCKED]
        if len(self.blocked) == size[0] * size[1]:
            raise BoardError("every cell is blocked")
        if self.free and not self.letters:
            raise BoardError("every letter is excluded")
        # The rotations and reflections that leave the locks where they are.
        self.symmetries = tuple(
            order
            for order in symmetries(size)
            if all(self.locked.get(order[c]) == t for c, t in self.locked.items())
        )

    def allows(self, cell: int, letter: str) -> bool:
        return self.locked[cell] == letter if cell in self.locked else letter in self.letters

    def decode(self, codes: bytes) -> Board:
        """To the kernels, a blocked cell holds the letter that no word has."""
        return Board.from_letters("".join(self._tiles[code] for code in codes), columns=self.size[1])

    def representative(self, board: Board) -> Board:
        """The first turned or mirrored copy that has the locked tiles in place. Rankings list only that one.

        Unlike `canonical`, it takes turns that move the locks, as when two corners have the locked letter.
        """
        letters = board.letters
        turned = ("".join(letters[cell] for cell in order) for order in symmetries(self.size))
        first = min(copy for copy in turned if all(copy[cell] == letters[cell] for cell in self.locked))
        return Board.from_letters(first, columns=self.size[1])

    def canonical(self, board: Board) -> Board:
        """As journals list it."""
        first = min("".join(board.letters[cell] for cell in order) for order in self.symmetries)
        return Board.from_letters(first, columns=self.size[1])


@dataclass(frozen=True, init=False, eq=False)
class BoardProblem:
    """A word list, rules, size, objective and constraints.

    A search takes 32 letters. Of a larger alphabet, `lexicon` has the words without those `left_out`.
    Two problems with the same `key` and `left_out` are equal.
    """

    lexicon: Lexicon
    rules: Rules
    size: Size
    objective: Objective
    constraints: Constraints

    def __init__(
        self,
        lexicon: Lexicon,
        *,
        rules: Rules | None = None,
        size: Size = (4, 4),
        objective: Objective = Objective.WORDS,
        constraints: Constraints = NO_CONSTRAINTS,
    ) -> None:
        check_size(size)
        check_objective(objective, lexicon)
        constraints = replace(constraints, locked=dict(constraints.locked))
        needed = "".join((*constraints.locked.values(), *constraints.required))
        vars(self).update(  # plain assignment is refused, since the class is frozen
            lexicon=lexicon.narrowed(fold(needed, lexicon.language)),
            rules=(rules or Rules(language=lexicon.language)).for_size((size[0], size[1])),
            size=tuple(size),
            objective=Objective(objective),
            constraints=constraints,
        )

    @cached_property
    def key(self) -> str:
        """The same on any machine, whatever the list's name and however the constraints were typed."""
        return hashlib.sha256(json.dumps(self.terms()).encode()).hexdigest()[:16]

    @property
    def left_out(self) -> str:
        """The letters that a free tile may have, but that no search tries. With any, nothing is proven."""
        if len(self.constraints.locked) == self.size[0] * self.size[1]:
            return ""
        excluded = fold(self.constraints.excluded, self.rules.language)
        return "".join(letter for letter in self.lexicon.left_out if letter not in excluded)

    @property
    def notice(self) -> str:
        """A sentence on the letters left out, or nothing."""
        if not (letters := self.left_out):
            return ""
        named = capitals(" ".join(letters[:_MOST_NAMED]), self.rules.language)
        more = f" and {len(letters) - _MOST_NAMED:,} more" if len(letters) > _MOST_NAMED else ""
        return (
            f"A search takes {MAX_LETTERS} letters, and leaves out {named}{more}: a better board may exist."
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BoardProblem):
            return NotImplemented
        return (self.key, self.left_out) == (other.key, other.left_out)

    def __hash__(self) -> int:
        return hash(self.key)

    @cached_property
    def space(self) -> BoardSpace:
        """Raises BoardError if the constraints do not suit the list or the size."""
        return BoardSpace(self.lexicon, self.rules, self.size, self.constraints)

    def scorer(self) -> "Scorer":
        """For one thread."""
        scorer = make_scorer(self.lexicon, self.rules, self.objective)
        scorer.set_shape(neighbour_masks(self.size))
        return scorer

    def values(self, boards: Iterable[Board]) -> list[int]:
        return score_boards(boards, self.lexicon, rules=self.rules, objective=self.objective)

    def terms(self) -> dict[str, Any]:
        """All that the answer depends on, under names fit for an error message.

        This is a stored format: a journal's header holds it, and `key` names files. So the names and their
        order stay, and a new term is left out wherever it has its default.
        """
        rules, alphabet, constraints = self.rules, self.lexicon.alphabet, self.constraints
        valued_tiles = alphabet if self.objective is Objective.POINTS else ""
        terms = {
            "word list": self.lexicon.fingerprint,
            "game": str(rules.game),
            "minimum length": rules.shortest,
            "objective": str(self.objective),
            "set of tile values": [rules.tile_value(tile) for tile in valued_tiles],
            "size": list(self.size),
            "set of locked tiles": sorted(
                [self._cell(*square), fold(tile, rules.language)]
                for square, tile in constraints.locked.items()
            ),
            "set of excluded letters": sorted(
                set(alphabet) & set(fold(constraints.excluded, rules.language))
            ),
        }
        if required := {fold(word.strip(), rules.language) for word in constraints.required} - {""}:
            terms["set of required words"] = sorted(required)
        if forbidden := {fold(word.strip(), rules.language) for word in constraints.forbidden} - {""}:
            terms["set of forbidden words"] = sorted(forbidden)
        if constraints.between:
            terms["range"] = list(constraints.between)
        if self.objective is Objective.COMMON:  # the list's own fingerprint leaves out its ratings
            terms["set of common words"] = self.lexicon.common_fingerprint
        if self.objective is Objective.POINTS and rules.game is Game.BOGGLE and rules.super_big:
            terms["table of points"] = "super-big"
        return terms

    def _cell(self, row: int, column: int) -> int:
        rows, columns = self.size
        return row * columns + column if 0 <= row < rows and 0 <= column < columns else _OFF_THE_BOARD


@lru_cache(maxsize=1)
def distinct_boards(boards: tuple[Board, ...] | frozenset[Board], problem: BoardProblem) -> tuple[Board, ...]:
    """In alphabetical order, with no turned copies. Remembered, since a proof's boards seldom change."""
    return tuple(sorted(set(map(problem.space.representative, boards))))


class ProblemOptions(TypedDict, total=False):
    """What a job takes beside a word list: the other arguments of `BoardProblem`."""

    rules: Rules | None
    size: Size
    objective: Objective
    constraints: Constraints


def as_problem(given: Lexicon | BoardProblem, options: ProblemOptions, size: Size = (4, 4)) -> BoardProblem:
    """A job's problem. The options replace parts of one that is given whole. `size` is the job's default."""
    if isinstance(given, BoardProblem):
        changes: dict[str, Any] = dict(options)
        return replace(given, **changes) if changes else given
    return BoardProblem(given, **ProblemOptions(size=size) | options)
