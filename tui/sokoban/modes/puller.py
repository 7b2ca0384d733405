"""Plays a reverse game, by keys, by a cursor and by mouse."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.content import Content

from engine.sokoban import Square
from engine.sokoban.reverse import routing
from engine.sokoban.reverse.game import ReverseGame
from engine.text import plural
from tui.commands import Command
from tui.sokoban.board.directions import cursor_after, cursor_commands, direction_commands
from tui.sokoban.board.scene import Tile


class Puller:
    """`on_change` follows every key and click. `turned` gives the level's direction for one on the screen."""

    def __init__(
        self, game: ReverseGame, on_change: Callable[[], None], turned: Callable[[str], str] = str
    ) -> None:
        self.game = game
        self.cursor: Square | None = None
        self.lights: dict[Square, Tile] = {}
        self.held: Square | None = None  # the box that is to be sent
        self.remark = ""  # on the last key, until the next
        self._pulling = True
        self._on_change, self._turned = on_change, turned

    def commands(self) -> Iterator[Command]:
        """Escape is left to the owner, unless the cursor is out."""
        yield from self._cursor_commands() if self.cursor else self._move_commands()
        rank = 2 if self.cursor else 0
        yield Command("Next box", "b", "Cursor to the next box", partial(self.next_box, 1), footer=rank)
        yield Command("Previous box", "B", "Cursor to the previous box", partial(self.next_box, -1))

    def undo_commands(self) -> Iterator[Command]:
        yield Command("Undo", "u backspace", "Undo a move", partial(self.seek_by, -1), footer=1)
        yield Command("Undo pull", "U", "Undo a pull", partial(self.seek_pull, -1))
        yield Command("Redo", "y", "Redo a move", partial(self.seek_by, 1))
        yield Command("Redo pull", "Y", "Redo a pull", partial(self.seek_pull, 1))
        yield Command("Restart", "r", "Restart; redo brings the moves back", self.restart, footer=3)

    def _move_commands(self) -> Iterator[Command]:
        yield from direction_commands("Move", "Walk, and pull the box behind you", self.move)
        yield from direction_commands("Walk", "Walk without pulling", self.walk, shifted=True)
        name = "Let go" if self._pulling else "Pull"
        yield Command(name, "space", "Switch pulling off or on", self.toggle_pulling, footer=1)
        yield Command(
            "Cursor", "c", "Cursor: jump or walk to a square, or pull a box to one", self.point, footer=2
        )

    def _cursor_commands(self) -> Iterator[Command]:
        yield from cursor_commands(self.move_cursor)
        yield Command(
            "Choose", "enter space", "Go here, take this box, or pull it here", self.choose, footer=1
        )
        yield Command("Back", "escape c", "Put the cursor away", self.settle, footer=1)

    @property
    def counts(self) -> str:
        return f"{plural(self.game.pulls_made, 'pull')}, {plural(self.game.moves_made, 'move')}"

    def advice(self) -> Content:
        """The remark on the last key, and what the keys do now."""
        if self.held and len(self.lights) == 1:
            lines = ["This box cannot be pulled now."]
        elif self.held:
            lines = [
                f"The box can reach {plural(len(self.lights) - 1, 'square')}.",
                "Enter or a click sends it.",
            ]
        elif self.cursor:
            lines = [f"Enter {'walks' if self.game.pulls_made else 'jumps'} there, or takes a box."]
        elif self._pulling:
            lines = ["Step away from a box to pull it.", "With shift, walk without pulling."]
        else:
            lines = ["Pulling is off: space turns it on."]
        if not (self.cursor or self.game.pulls_made):
            lines.append("Until the first pull, c or a click jumps to any square.")
        remark = [Content.styled(self.remark, "bold $warning")] if self.remark else []
        return Content("\n").join([*remark, *(Content.styled(line, "$foreground 70%") for line in lines)])

    def move(self, way: str) -> None:
        way = self._turned(way)
        self.game.move(way.upper() if self._pulling and self.game.can_pull(way) else way)
        self.settle()

    def walk(self, way: str) -> None:
        self.game.move(self._turned(way))
        self.settle()

    def toggle_pulling(self) -> None:
        self._pulling = not self._pulling
        self.settle()

    def seek_by(self, steps: int) -> None:
        self.game.seek(self.game.steps_made + steps)
        self.settle()

    def seek_pull(self, direction: int) -> None:
        self.game.seek_pull(direction)
        self.settle()

    def restart(self) -> None:
        remark = "Restarted. y or Y replays it." if self.game.steps_made else ""
        self.game.seek(0)
        self.settle(remark)

    def point(self, square: Square | None = None) -> None:
        self.cursor = square or self.game.player
        self.say("")

    def move_cursor(self, way: str, distance: int) -> None:
        self.point(
            cursor_after(self.game.level, self.cursor or self.game.player, self._turned(way), distance)
        )

    def next_box(self, step: int) -> None:
        here = self.cursor or self.game.player
        if boxes := sorted(self.game.position.boxes & self.game.level.floor)[::step]:
            self.take(next((box for box in boxes if (box > here if step > 0 else box < here)), boxes[0]))

    def take(self, box: Square) -> None:
        self.held = box
        self.lights = dict.fromkeys(routing.reach(self.game, box), Tile.REACH) | {box: Tile.CHOSEN_BOX}
        self.point(box)

    def choose(self, square: Square | None = None) -> None:
        """The square under the cursor, unless another is given."""
        game = self.game
        square = square or self.cursor or game.player
        if square == self.held or (square not in game.level.floor and square != self.cursor):
            self.settle()
        elif square in game.position.boxes and square in game.level.floor:
            self.take(square)
        elif routing.send(game, self.held, square) if self.held else routing.go_to(game, square):
            self.settle()
        else:
            self.say("The box cannot be pulled there." if self.held else "You cannot get there.")

    def settle(self, remark: str = "") -> None:
        """Put the cursor away."""
        self.cursor, self.held, self.lights = None, None, {}
        self.say(remark)

    def say(self, remark: str) -> None:
        self.remark = remark
        self._on_change()
