"""Rewriting LURD, and finding places in it."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import takewhile
from operator import eq

from engine.sokoban.game import Game
from engine.sokoban.grid import Square
from engine.sokoban.level import Level, Position
from engine.sokoban.lurd import MovesError
from engine.sokoban.play.routing import Router
from engine.sokoban.rules import neighbour, verify, walk_end


@dataclass(frozen=True)
class Push:
    box: Square  # before the push
    letter: str  # L, U, R or D

    @property
    def target(self) -> Square:
        return neighbour(self.box, self.letter)


def pushes_in(position: Position, moves: str) -> Iterator[tuple[int, Push]]:
    """Each with its index in the moves, which are plain LURD with the pushes in upper case."""
    player = position.player
    assert player is not None
    for index, letter in enumerate(moves):
        player = neighbour(player, letter)
        if letter.isupper():
            yield index, Push(player, letter)


def a_walk_apart(level: Level, here: Position, there: Position) -> bool:
    """Whether the player can get from one position to the other without a push."""
    if here.boxes is not there.boxes and here.boxes != there.boxes:
        return False
    if here.player is None or there.player is None:
        return True
    steps = abs(here.player[0] - there.player[0]) + abs(here.player[1] - there.player[1])
    return steps <= 1 or Router(level, here).walk(there.player) is not None


def with_new_start(level: Level, moves: str, old_start: Square, position: Position) -> str:
    """Moves made for a player on `old_start`, with their first walk beginning at `position` instead."""
    rest = moves.lstrip("lurd")
    new_walk = Router(level, position).walk(walk_end(old_start, moves.removesuffix(rest)))
    if new_walk is None:
        raise MovesError("the player cannot walk to the first push")
    return new_walk + rest


def push_boundary(moves: str, moves_made: int, direction: int) -> int:
    """The moves made just after the next push, or backwards just before the last. Else the nearer end."""
    if direction > 0:
        return next((at + 1 for at in range(moves_made, len(moves)) if moves[at].isupper()), len(moves))
    return next((at for at in reversed(range(moves_made)) if moves[at].isupper()), 0)


def undone_to(game: Game, pushes: int) -> Game:
    """A copy of the game, just before the push after this many."""
    copy = Game(game.level)
    copy.play(game.moves)
    while copy.pushes_made > pushes:
        copy.seek_push(-1)
    return copy


def moves_through_push(game: Game, pushes: int) -> str:
    """The game's moves up to and including this many pushes."""
    return undone_to(game, pushes).moves.rstrip("lurd")


def switch_to(game: Game, moves: str, *, by_solver: bool) -> None:
    """Make these the game's moves. Those that it began with already stay whose they were."""
    shared = sum(1 for _ in takewhile(bool, map(eq, game.moves, moves)))
    game.seek(shared)
    if shared < len(moves):
        game.play(moves[shared:], by_solver=by_solver)


def play_pasted(game: Game, text: str) -> None:
    """A whole solution counts from the start; other moves go on from where the game stands."""
    if verify(game.level, text).valid:
        game.seek(0)
    game.play(text)


def copy_of(game: Game) -> Game:
    return deepcopy(game, {id(game.level): game.level})


def continues(game: Game, earlier: Game) -> bool:
    """Whether the game stands on all of the earlier one's moves, and can redo what it could."""
    return game.moves.startswith(earlier.moves) and game.history.startswith(earlier.history)
