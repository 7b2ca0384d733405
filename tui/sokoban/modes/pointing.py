"""Pointing: a cursor, or the mouse, picks a square to go to, or a box and then where to send it."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Router, Square
from engine.text import plural, square_text
from tui.commands import Command, Topic
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.board.board import Dragged
from tui.sokoban.board.directions import cursor_after, cursor_commands
from tui.sokoban.board.scene import Tile
from tui.sokoban.modes.mode import Host, Mode


class Pointing(Mode):
    DEFAULT_CSS = "Pointing > Static { height: 6; padding: 0 1; }"
    SIDE_NEED = SideNeed.OPTIONAL

    cursor: Square
    _router: Router

    def __init__(self, host: Host) -> None:
        self._words = Static(classes="panel")
        super().__init__(host, self._words)
        self._held: Square | None = None
        self._reach: frozenset[Square] = frozenset()
        self._lights: dict[Square, Tile] = {}
        self._by_mouse = False

    def commands(self) -> Iterator[Command]:
        yield from cursor_commands(self.step)
        yield Command(
            "Choose", "enter space", "Go here, take this box, or send it here", self.choose, footer=1
        )
        box = "box that can be pushed"
        yield Command("Next box", "b", f"Cursor to the next {box}", partial(self.next_box, 1), footer=2)
        yield Command("Previous box", "B", f"Cursor to the previous {box}", partial(self.next_box, -1))
        yield Command("Next goal", "g", "Cursor to the next goal in reach", self.next_goal, footer=2)
        yield Command("Back", "escape c", "Let go of the box, or put the cursor away", self.back, footer=1)

    def entry_commands(self) -> Iterator[Command]:
        if self.state.in_progress:
            yield Command(
                "Cursor", "c", "Cursor: go to a square, or send a box to one", self.point, topic=Topic.MORE
            )

    def point(self) -> None:
        selected = self.view.selected
        if square := selected.box if selected else self.state.position.player:
            self.host.enter(Pointing).start(square)

    def start(self, square: Square, *, by_mouse: bool = False) -> None:
        """On a box, the box is taken at once."""
        self._router, self._by_mouse = Router(self.state.level, self.state.position), by_mouse
        self.board.focus()
        self._hold(square if square in self.state.position.boxes else None)
        self._place(square, reveal=not by_mouse)

    def draw(self, trouble: str = "") -> None:
        self.view.draw_game(lights=self._lights, cursor=self.cursor)
        if self._held:
            self._words.border_title = f"Send the box at {square_text(self._held)}"
            reach = (
                f"It can reach {plural(len(self._reach), 'square')}."
                if self._reach
                else "It cannot move now."
            )
            advice = "Enter, a click or a drop sends it."
        else:
            self._words.border_title = "Go to a square"
            reach, advice = "You can walk to the lit squares.", "Enter walks there, or takes a box."
        self._words.border_subtitle = square_text(self.cursor)
        words = Content.styled(trouble, "bold $warning") if trouble else Content(f"{reach}\n{advice}")
        self._words.update(words, layout=False)
        self.view.board_panel.set_status(
            words if trouble else Content(f"{square_text(self.cursor)} · {reach}")
        )

    def clicked(self, square: Square) -> None:
        if square in self.state.level.floor:
            self._by_mouse, self.cursor = True, square
            self.choose()
        else:
            self.host.resume_play()

    def dragged(self, drag: Dragged) -> None:
        if drag.begins:
            self.start(drag.start, by_mouse=True)
        if not drag.dropped:
            self._place(drag.square, reveal=False)
        elif drag.square == drag.start:
            self.host.resume_play()
        elif drag.square in self.state.position.boxes:
            self.draw("A box is in the way.")
        else:
            self.clicked(drag.square)

    def wheeled(self, step: int) -> None:
        self.host.resume_play().wheeled(step)

    def step(self, way: str, distance: int) -> None:
        self._place(cursor_after(self.state.level, self.cursor, self.view.way_in_level(way), distance))

    def next_box(self, step: int) -> None:
        if box := self._after_cursor(self._router.pushable, step):
            self._hold(box)
            self._place(box)

    def next_goal(self) -> None:
        if goal := self._after_cursor(self._reach & self.state.level.goals, 1):
            self._place(goal)
        else:
            self.draw("No goal is in reach just now.")

    def choose(self) -> None:
        if self.cursor == self._held:
            self.back()
        elif self.cursor in self.state.position.boxes:
            self._hold(self.cursor)
            self.draw()
        elif self._held:
            self._send(self._held)
        elif (moves := self._router.walk(self.cursor)) is not None:
            self._play(moves)
        else:
            self.draw("You cannot walk there.")

    def back(self) -> None:
        if self._held and not self._by_mouse:
            self._hold(None)
            self.draw()
        else:
            self.host.resume_play()

    def _after_cursor(self, squares: Iterable[Square], step: int) -> Square | None:
        """In reading order on the screen."""
        level = self.state.level
        shown = partial(self.board.symmetry.square, height=level.height, width=level.width)
        ordered, cursor = sorted(squares, key=shown)[::step], shown(self.cursor)
        beyond = [s for s in ordered if (shown(s) > cursor if step > 0 else shown(s) < cursor)]
        return next(iter(beyond or ordered), None)

    def _place(self, square: Square, *, reveal: bool = True) -> None:
        self.cursor = square
        self.draw()
        if reveal:
            self.board.reveal(square)

    def _hold(self, box: Square | None) -> None:
        state, self._held = self.state, box
        self._reach = self._router.reach(box) if box else self._router.walkable
        self._lights = dict.fromkeys(self._reach, Tile.REACH)
        self._lights |= dict.fromkeys(self._reach & state.level.goals, Tile.REACH_GOAL)
        if box:
            if state.analysis and state.settings.marks_shown:
                dead = self._reach.intersection(state.analysis.dead_squares)
                self._lights |= dict.fromkeys(dead, Tile.REACH_DEAD)
            self._lights[box] = Tile.CHOSEN_BOX

    def _send(self, box: Square) -> None:
        trouble = ""
        for moves in self._router.sends(box, self.cursor):
            deadlock = self.state.refusal(moves)
            if not deadlock:
                self._play(moves)
                return
            trouble = trouble or f"Refused. {deadlock.reason}"
        self.draw(trouble or "The box cannot get there.")

    def _play(self, moves: str) -> None:
        if self.state.game and moves:
            self.state.game.play(moves)
            self.host.game_changed()
        self.host.resume_play()
