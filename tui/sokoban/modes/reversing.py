"""Reversing: the level played backwards, and the solution that it becomes."""

from collections.abc import Iterator, Mapping

from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from engine.sokoban import Finder, LevelError, Position, Snapshot, SolveResult, Square, Status
from engine.sokoban.library.play_state import MeetingWatch
from engine.sokoban.reverse.game import ReverseGame, redrawn
from engine.sokoban.reverse.meeting import Meeting, meet
from engine.sokoban.reverse.notation import resume
from engine.sokoban.reverse.routing import dead_squares
from engine.text import plural
from tui.commands import Command, Topic
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.board.board import Dragged
from tui.sokoban.board.directions import direction_commands
from tui.sokoban.board.scene import Scene, Tile, box_numbers, letters_after, names_of_goals
from tui.sokoban.modes.mode import Host, Mode
from tui.sokoban.modes.puller import Puller
from tui.sokoban.modes.replaying import Replaying
from tui.wording.sokoban import size_text

_SAVE_AFTER_SECONDS = 0.5


class Reversing(Mode):
    DEFAULT_CSS = "Reversing, Reversing > Static { height: 1fr; } Reversing > Static { padding: 0 1; }"
    SIDE_NEED = SideNeed.OPTIONAL

    game: ReverseGame
    puller: Puller
    meeting: Meeting | None = None
    _judged: object = None  # the pulls for which `meeting` holds

    def __init__(self, host: Host) -> None:
        self._panel = Static(classes="panel")
        super().__init__(host, self._panel)
        self._panel.border_title = "Playing backwards"
        self._saving: Timer | None = None
        self._watch: MeetingWatch | None = None

    def commands(self) -> Iterator[Command]:
        if not self.board.has_focus:  # a sideways key in a list must not move the player unawares
            yield from direction_commands("Grid", "Back to the grid", lambda _: self.board.focus())
        if not hasattr(self, "puller"):  # it has never been entered
            return
        if self.meeting:
            yield Command("Replay", "enter", "Replay the solution forwards", self.replay, footer=1)
        else:
            yield from self.puller.commands()
            if self.state.require_game().pushes_made and not self.state.won:
                sentence = "Show the start or my forward game as the targets"
                yield Command("Switch targets", "f", sentence, self.switch_targets, footer=3)
        yield from self.puller.undo_commands()
        if not self.puller.cursor:
            yield Command(
                "Back to play",
                "escape P",
                "Back to play; the reverse game is kept",
                self.host.resume_play,
                footer=1,
            )
        yield from self.from_play(only="v V e")

    def entry_commands(self) -> Iterator[Command]:
        if self.state.playable:
            yield Command(
                "Play backwards",
                "P",
                "Play backwards: pull the boxes from the goals",
                self.start,
                topic=Topic.MORE,
            )

    def on_unmount(self) -> None:
        self._save()

    def start(self, snapshot: Snapshot | None = None) -> None:
        """Go on with the level's reverse game, or put a snapshot in its place."""
        self._save()
        level, problem = self.state.level, None
        try:
            if snapshot:
                game, problem = resume(level, snapshot)
            else:
                game = self.state.reverse_games.unfinished(level) or ReverseGame(level)
        except LevelError as error:
            self.notify(f"This level cannot be played backwards: {error}.", severity="error", markup=False)
            return
        if problem and not game.history:
            self.notify(f"The reverse game is not legal here: {problem}.", severity="error", markup=False)
            return
        if snapshot and self.state.reverse_games.set_aside(level, snapshot):
            self.notify("The reverse game that you had is kept as a snapshot.")
        self.take_over()
        self.game, self.puller = game, Puller(game, self._changed, self.view.way_in_level)
        self._dead, self._judged = dict.fromkeys(dead_squares(game.level), Tile.DEAD), None
        self._aim_at(game.level.start)
        self.view.assignment.display = False
        self.puller.say(f"Resumed as far as it is legal: {problem}." if problem else "")

    def forward_game_changed(self) -> None:
        """The forward game may also be the one to arrive."""
        game = self.state.game
        if not game or not game.pushes_made or game.won:
            return

        if not self._watch or self._watch.level is not game.level:
            self._watch = MeetingWatch(game.level, self.state.reverse_games)
        if meeting := self._watch.new_meeting(game):
            counts = self._record(meeting)
            self.notify(f"You have met your reverse game, which makes a solution: {counts}. v replays it.")

    def records_changed(self) -> None:
        """The reverse game is among them."""
        self._watch = None

    def leave(self) -> None:
        self._save()
        self.view.board_panel.celebrate()
        self.view.assignment.display = True

    def clicked(self, square: Square) -> None:
        if not self.meeting:
            self.puller.choose(square)

    def wheeled(self, step: int) -> None:
        self.puller.seek_by(step)

    def switch_targets(self) -> None:
        self._aim_at(self.state.position if self._aims_at_start else self.game.level.start)
        self.draw()

    def replay(self) -> None:
        if meeting := self.meeting:
            result = SolveResult(status=Status.SOLVED, solution=meeting.solution)
            replaying = self.host.mode_of(Replaying)
            replaying.start(result, "Played backwards", mine=not meeting.helped, hinted=meeting.hinted)

    def dragged(self, drag: Dragged) -> None:
        puller, game = self.puller, self.game
        if self.meeting:
            return
        if drag.begins:
            puller.settle()
            puller.choose(drag.start)
        if not drag.dropped:
            puller.point(drag.square)
        elif drag.square in game.position.boxes or drag.square not in game.level.floor:
            puller.settle()
        else:
            puller.choose(drag.square)

    def draw(self) -> None:
        view, puller, position = self.view, self.puller, self.game.position
        lost = position.boxes.intersection(self._dead)
        marks = self._dead | dict.fromkeys(lost, Tile.AT_FAULT) if self.state.settings.marks_shown else {}
        lights = puller.lights | dict.fromkeys(
            self._targeted.goals.intersection(puller.lights), Tile.REACH_GOAL
        )
        lights |= {puller.held: Tile.CHOSEN_BOX} if puller.held else {}
        labels = box_numbers(position.boxes) if view.numbers_shown else {}
        view.board_panel.show(
            Scene(
                self._targeted,
                position,
                marks,
                lights,
                puller.cursor,
                labels,
                self._letters(),
                forward=self.game.level,
            )
        )
        standing = Content.styled(*self._standing(lost=bool(lost)))
        lines = [Content(puller.counts), standing, *([] if self.meeting else [Content(), puller.advice()])]
        self._panel.update(Content("\n").join(lines))
        view.board_panel.set_status(f"Backwards · {puller.counts} · " + (Content(puller.remark) or standing))

    def _letters(self) -> Mapping[Square, str]:
        """A box bears the letter of the goal that it was pulled from, where it would end in forward play."""
        level = self.game.level
        pulls = ((step.box, step.source) for step in self.game.steps if step.letter.isupper())
        return letters_after(level, names_of_goals(level), pulls)

    def _save(self) -> None:
        """A finished game is kept as its solution."""
        if self._saving:
            self._saving.stop()
            self._saving = self._watch = None
            if self.meeting:
                self.state.reverse_games.forget(self.game.level)
            else:
                self.state.reverse_games.keep(self.game)

    def _record(self, meeting: Meeting) -> str:
        """Keep its solution, and return its counts in words."""
        finder = Finder.SOLVER if meeting.helped else Finder.PLAYER
        self.host.record(meeting.solution, finder, hinted=meeting.hinted)
        return size_text(meeting.pushes, len(meeting.solution))

    @property
    def _aims_at_start(self) -> bool:
        return self._targeted.goals == self.game.level.start.boxes

    def _aim_at(self, position: Position) -> None:
        """The grid draws the targets as goals."""
        self._targeted = redrawn(self.game.level, position.boxes, self.game.start)

    def _changed(self) -> None:
        if (pulls := (self.game.pulls_made, self.game.position.boxes)) != self._judged:
            self._judged, self.meeting = pulls, meet(self.game, self.state.require_game())
            if self.meeting:
                counts = self._record(self.meeting)
                praise = "With help" if self.meeting.helped else "Solved backwards"
                self.view.board_panel.celebrate(f"★ {praise}: {counts}", "enter replay · esc back to play")
            else:
                self.view.board_panel.celebrate()
        self.draw()
        self.board.reveal(self.puller.cursor or self.game.player)
        self._saving = self._saving or self.set_timer(_SAVE_AFTER_SECONDS, self._save)
        self.refresh_bindings()

    def _standing(self, *, lost: bool) -> tuple[str, str]:
        if self.meeting:
            pushes = self.meeting.forward_pushes
            where = f"met your game after {plural(pushes, 'push')}" if pushes else "reached the start"
            return f"Solved! It has {where}.", "bold $success"
        if lost:
            undo = " U undoes the last pull." if self.game.pulls_made else ""
            return f"Lost: a box can reach no target.{undo}", "bold $error"
        aim = "the start" if self._aims_at_start else "your forward game"
        if away := len(self.game.position.boxes - self._targeted.goals):
            return f"{plural(away, 'box')} to go to {aim}.", ""
        if self.game.pulls_made:
            return f"The boxes are in place, but the player is cut off from {aim}.", "$warning"
        return "Pull a box, then bring all home.", ""
