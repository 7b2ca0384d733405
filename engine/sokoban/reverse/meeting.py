"""Where a reverse game meets the start or a forward game, and the solution that they make together."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from engine.sokoban.game import Game
from engine.sokoban.grid import Square, fingerprint
from engine.sokoban.level import Level
from engine.sokoban.play.moves import pushes_in
from engine.sokoban.play.routing import Router
from engine.sokoban.reverse.game import ReverseGame, forward_moves
from engine.sokoban.rules import count_pushes, verify


@dataclass(frozen=True)
class Meeting:
    solution: str  # replayed
    forward_pushes: int  # 0 if the reverse game has reached the start
    helped: bool  # whether the forward part has moves of the solver's
    hinted: bool

    @property
    def pushes(self) -> int:
        return count_pushes(self.solution)


def meet(reverse: ReverseGame, forward: Game | None = None) -> Meeting | None:
    """Of all positions after a pull that the forward game has too, the one with the fewest pushes in all."""
    level, steps = reverse.level, reverse.steps
    moves = _unfinished_moves(forward) if forward else ""
    pushed = defaultdict(list)
    for pushes, (key, made) in enumerate(_forward_keys(level, moves)):
        pushed[key].append((pushes, made))
    candidates = [
        (pushes + pulls, made, steps_made, pushes)
        for pulls, (key, steps_made) in enumerate(_reverse_keys(reverse), 1)
        for pushes, made in pushed.get(key, ())
    ]
    for _, made, steps_made, pushes in sorted(candidates):
        ending = forward_moves(steps[:steps_made])
        if solution := _joined(level, moves[:made], steps[steps_made - 1].target, ending):
            helped = bool(forward and forward.helped_from is not None and forward.helped_from < made)
            return Meeting(solution, pushes, helped, hinted=bool(made and forward and forward.hinted))
    return None


def _unfinished_moves(game: Game) -> str:
    """With those that can be redone, unless they win: the first pull would meet any known solution."""
    if game.won:
        return ""
    return game.moves if verify(game.level, game.history).valid else game.history


def _forward_keys(level: Level, moves: str) -> Iterator[tuple[int, int]]:
    """At the start and after each push, with the moves made. A key is of what differs from the start."""
    key = 0
    yield key, 0
    for index, push in pushes_in(level.start, moves):
        key ^= fingerprint((push.box, push.target))
        yield key, index + 1


def _reverse_keys(game: ReverseGame) -> Iterator[tuple[int, int]]:
    """After each pull, with the number of steps made."""
    key = fingerprint(game.level.goals ^ game.level.start.boxes)
    for made, step in enumerate(game.steps, 1):
        if step.letter.isupper():
            key ^= fingerprint((step.box, step.source))
            yield key, made


def _joined(level: Level, opening: str, square: Square, ending: str) -> str | None:
    """None if the player cannot walk from the opening to where the ending begins, or two keys collided."""
    position = verify(level, opening).position
    walk = Router(level, position).walk(square)
    if walk is None:
        return None
    replay = verify(level, opening + walk + ending)
    return replay.solution if replay.valid else None
