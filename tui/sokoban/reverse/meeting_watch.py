"""Follows the forward game, until it meets the level's unfinished reverse game."""

from engine.sokoban import Finder, Game, Square
from engine.sokoban.library.records.reverse_games import ReverseGames
from engine.sokoban.reverse.meeting import Meeting, meet
from tui.sokoban.modes.mode import Host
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
