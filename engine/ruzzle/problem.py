"""Which board is best? The one value that says what is asked, and the key under which answers are stored."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

from engine.ruzzle.board import Size, check_size
from engine.ruzzle.constraints import NO_CONSTRAINTS, BoardSpace, Constraints, played_constraints
from engine.ruzzle.rules import Game, Objective, Rules, check_choice
from engine.ruzzle.words.letters import capitals, fold
from engine.ruzzle.words.lexicon import MAX_LETTERS, Lexicon

_OFF_THE_BOARD = -1
_MOST_NAMED = 100  # letters; a script such as Chinese has thousands


def check_objective(objective: Objective, lexicon: Lexicon) -> None:
    """Raises RulesError for an unknown objective, or one that the list cannot be scored by."""
    check_choice("objective", objective, Objective)
    if objective == Objective.COMMON:
        _ = lexicon._common_trie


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
        constraints = played_constraints(constraints, lexicon.language, rules)
        needed = "".join((*constraints.locked.values(), *constraints.required))
        vars(self).update(  # plain assignment is refused, since the class is frozen
            lexicon=lexicon._narrowed(fold(needed, lexicon.language)),
            rules=(rules or Rules(language=lexicon.language)).for_size((size[0], size[1])),
            size=tuple(size),
            objective=Objective(objective),
            constraints=constraints,
        )

    @cached_property
    def key(self) -> str:
        """The same on any machine, whatever the list's name and however the constraints were typed."""
        return hashlib.sha256(json.dumps(self._terms()).encode()).hexdigest()[:16]

    @property
    def left_out(self) -> str:
        """The letters that a free tile may have, but that no search tries. With any, nothing is proven."""
        if len(self.constraints.locked) == self.size[0] * self.size[1]:
            return ""
        excluded = fold(self.constraints.excluded, self.rules.language)
        return "".join(letter for letter in self.lexicon._left_out if letter not in excluded)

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
    def _space(self) -> BoardSpace:
        """Raises BoardError if the constraints do not suit the list or the size."""
        return BoardSpace(self.lexicon, self.rules, self.size, self.constraints)

    def _terms(self) -> dict[str, Any]:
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
        if self.objective is Objective.COMMON:  # the list's own fingerprint leaves out its ratings
            terms["set of common words"] = self.lexicon._common_fingerprint
        if self.objective is Objective.POINTS and rules.game is Game.BOGGLE and rules.super_big:
            terms["table of points"] = "super-big"
        return terms

    def _cell(self, row: int, column: int) -> int:
        rows, columns = self.size
        return row * columns + column if 0 <= row < rows and 0 <= column < columns else _OFF_THE_BOARD


class ProblemJob:
    """A job that can be given a `BoardProblem` whole, in place of its five parts."""

    problem: BoardProblem

    @classmethod
    def for_problem(cls, problem: BoardProblem, **options: Any) -> Self:
        """The options are the job's other keyword arguments."""
        make: Callable[..., Self] = cls
        return make(**{part.name: getattr(problem, part.name) for part in fields(problem)}, **options)
