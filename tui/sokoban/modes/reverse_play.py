"""The open level's reverse game: what the grid and the panel show of it, and the solution that it becomes."""

from collections.abc import Callable, Iterator

from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Finder, Game, Position, SolveResult, Square, Status
from engine.sokoban.library.records.reverse_games import ReverseGames
from engine.sokoban.reverse.game import ReverseGame, redrawn
from engine.sokoban.reverse.meeting import Meeting, meet
from engine.sokoban.reverse.routing import dead_squares
from engine.text import plural
from tui.commands import Command
from tui.sokoban.board.board import Dragged
from tui.sokoban.board.scene import Scene, Tile, box_numbers
from tui.sokoban.modes.mode import Host
from tui.sokoban.modes.puller import Puller
from tui.sokoban.modes.replaying import Replaying
from tui.wording.sokoban import size_text


def record_meeting(host: Host, meeting: Meeting) -> str:
    """Keep its solution, and return its counts in words."""
    host.record(meeting.solution, Finder.SOLVER if meeting.helped else Finder.PLAYER, hinted=meeting.hinted)
    return size_text(meeting.pushes, len(meeting.solution))


class MeetingWatch:
    def __init__(self, host: Host) -> None:
        self.level = host.state.level
        self._host = host
        self._reverse = ReverseGames(host.state.store).unfinished(self.level)
        self._boxes: frozenset[Square] | None = None  # as last checked
        self._met: Meeting | None = None

    def check(self, game: Game) -> str | None:
        """The counts of a solution that it has just recorded. Going on along the same line makes no more."""
        if not self._reverse or game.position.boxes is self._boxes:
            return None
        self._boxes, meeting = game.position.boxes, meet(self._reverse, game)
        if not meeting or (self._met and self._met.pushes <= meeting.pushes):
            return None
        self._met = meeting
        return record_meeting(self._host, meeting)


class ReversePlay:
    def __init__(self, host: Host, game: ReverseGame, panel: Static, on_change: Callable[[], None]) -> None:
        self.game = game
        self.meeting: Meeting | None = None
        self.puller = Puller(game, self._changed, host.view.way_in_level)
        self._host, self._view, self._panel, self._on_change = host, host.view, panel, on_change
        self._forward = host.state.require_game()
        self._dead = dict.fromkeys(dead_squares(game.level), Tile.DEAD)
        self._judged: object = None  # the pulls for which `meeting` holds
        self._aim_at(game.level.start)

    def commands(self) -> Iterator[Command]:
        if self.meeting:
            yield Command("Replay", "enter", "Replay the solution forwards", self.replay, footer=1)
        else:
            yield from self.puller.commands()
            if self._forward.pushes_made and not self._forward.won:
                sentence = "Show the start or my forward game as the targets"
                yield Command("Targets", "f", sentence, self.switch_targets, footer=3)
        yield from self.puller.undo_commands()

    def switch_targets(self) -> None:
        self._aim_at(self._forward.position if self._aims_at_start else self.game.level.start)
        self.draw()

    def replay(self) -> None:
        if meeting := self.meeting:
            result = SolveResult(status=Status.SOLVED, solution=meeting.solution)
            replaying = self._host.enter(Replaying)
            replaying.start(result, "Played backwards", mine=not meeting.helped, hinted=meeting.hinted)

    def dragged(self, drag: Dragged) -> None:
        puller, game = self.puller, self.game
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
        view, puller, position = self._view, self.puller, self.game.position
        lost = position.boxes.intersection(self._dead)
        marks = (
            self._dead | dict.fromkeys(lost, Tile.AT_FAULT) if self._host.state.settings.marks_shown else {}
        )
        lights = puller.lights | dict.fromkeys(self._board.goals.intersection(puller.lights), Tile.REACH_GOAL)
        lights |= {puller.held: Tile.CHOSEN_BOX} if puller.held else {}
        labels = box_numbers(position.boxes) if view.numbers_shown else {}
        view.show(Scene(self._board, position, marks, lights, puller.cursor, labels))
        standing = Content.styled(*self._standing(lost=bool(lost)))
        lines = [Content(puller.counts), standing, *([] if self.meeting else [Content(), puller.advice()])]
        self._panel.update(Content("\n").join(lines))
        view.set_status(f"Backwards · {puller.counts} · " + (Content(puller.remark) or standing))

    @property
    def _aims_at_start(self) -> bool:
        return self._board.goals == self.game.level.start.boxes

    def _aim_at(self, position: Position) -> None:
        """The grid draws the targets as goals."""
        self._board = redrawn(self.game.level, position.boxes, self.game.start)

    def _changed(self) -> None:
        if (pulls := (self.game.pulls_made, self.game.position.boxes)) != self._judged:
            self._judged, self.meeting = pulls, meet(self.game, self._forward)
            if self.meeting:
                counts = record_meeting(self._host, self.meeting)
                praise = "With help" if self.meeting.helped else "Solved backwards"
                self._view.celebrate(f"★ {praise}: {counts}", "enter replay · esc back to play")
            else:
                self._view.celebrate()
        self.draw()
        self._view.reveal(self.puller.cursor or self.game.player)
        self._on_change()

    def _standing(self, *, lost: bool) -> tuple[str, str]:
        if self.meeting:
            pushes = self.meeting.forward_pushes
            where = f"met your game after {plural(pushes, 'push')}" if pushes else "reached the start"
            return f"Solved! It has {where}.", "bold $success"
        if lost:
            undo = " U undoes the last pull." if self.game.pulls_made else ""
            return f"Lost: a box can reach no target.{undo}", "bold $error"
        aim = "the start" if self._aims_at_start else "your forward game"
        if away := len(self.game.position.boxes - self._board.goals):
            return f"{plural(away, 'box')} to go to {aim}.", ""
        if self.game.pulls_made:
            return f"The boxes are in place, but the player is cut off from {aim}.", "$warning"
        return "Pull a box, then bring all home.", ""
