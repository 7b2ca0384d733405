"""Replaying: a solution played on the grid, at any speed and either way."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from engine.sokoban import Playback, SolveResult
from tui.sokoban.desk import Desk
from tui.sokoban.modes.mode import Mode
from tui.wording import duration_text

_SPEEDS = (2, 4, 8, 15, 30, 60, 120, 240, 480)  # moves a second
_MOST_FRAMES = 30


class Replaying(Mode):
    DEFAULT_CSS = "Replaying > Static { height: 6; padding: 0 1; text-wrap: nowrap; }"
    KEYS = [
        Binding("space", "play_or_pause", "Play", tooltip="Replay: play or pause"),
        Binding("comma", "step(-1)", "Step", key_display=",.", tooltip="Replay: a move back or on"),
        Binding("full_stop", "step(1)", show=False),
        Binding("less_than_sign", "push(-1)", show=False, tooltip="Replay: a push back or on"),
        Binding("greater_than_sign", "push(1)", show=False, tooltip="Replay: a push back or on"),
        Binding("left_square_bracket", "jump(-1)", show=False, tooltip="Replay: the start or the end"),
        Binding("right_square_bracket", "jump(1)", show=False, tooltip="Replay: the start or the end"),
        Binding("minus", "speed(-1)", "Speed", key_display="-+", tooltip="Replay: slower or faster"),
        Binding("plus,equals_sign", "speed(1)", show=False),
        Binding("escape", "close", "Back", tooltip="Replay: close"),
    ]

    playback: Playback

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._speed = _SPEEDS.index(8)
        self._pushes = 0
        self._ticker: Timer | None = None
        self._figures = Static(classes="panel")
        self._figures.border_title = "Replay"

    def compose(self) -> ComposeResult:
        yield self._figures

    def start(self, result: SolveResult) -> None:
        self.playback, self._pushes = self.desk.show_solution(result), result.pushes or 0
        self._figures.border_subtitle = f"found in {duration_text(result.seconds)}"
        self._set_playing(True)

    def draw(self) -> None:
        selected = self.desk.assignment.rows.selected
        self.desk.draw(self.playback.position, selected and self.playback.remaining(selected.number))
        self._show_figures()

    def leave(self) -> None:
        if self._ticker:
            self._ticker.stop()
            self._ticker = None

    def on_resize(self) -> None:
        if self.display:
            self._show_figures()

    def action_play_or_pause(self) -> None:
        if self._at_end:
            self.playback.seek(0)
        self._set_playing(not self._ticker)

    def action_step(self, step: int) -> None:
        self.leave()
        self._seek(self.playback.moves_made + step)

    def action_push(self, step: int) -> None:
        """Go to just after the next push, or to just before the last one."""
        solution, made = self.playback.solution, self.playback.moves_made
        ahead = range(made, len(solution)) if step > 0 else range(made - 1, -1, -1)
        distance = next((n for n, index in enumerate(ahead, 1) if solution[index].isupper()), len(ahead))
        self.action_step(step * distance)

    def action_jump(self, direction: int) -> None:
        self.action_step(direction * len(self.playback.solution))

    def action_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_SPEEDS) - 1)
        self._set_playing(bool(self._ticker))

    def action_close(self) -> None:
        self.desk.host.resume_play()

    @property
    def _at_end(self) -> bool:
        return self.playback.moves_made == len(self.playback.solution)

    def _set_playing(self, playing: bool) -> None:
        self.leave()
        if playing and not self._at_end:
            self._ticker = self.set_interval(1 / min(_SPEEDS[self._speed], _MOST_FRAMES), self._tick)
        self.draw()

    def _tick(self) -> None:
        if self._ticker:
            self._seek(self.playback.moves_made + max(_SPEEDS[self._speed] // _MOST_FRAMES, 1))

    def _seek(self, moves_made: int) -> None:
        self.playback.seek(moves_made)
        if self._at_end:
            self.leave()
        self.draw()
        if player := self.playback.position.player:
            self.desk.stage.board.reveal(player)

    def _show_figures(self) -> None:
        playback, width = self.playback, max(self._figures.size.width, 1)
        solution, made = playback.solution, playback.moves_made
        state = "► Playing" if self._ticker else "■ Solved" if self._at_end else "‖ Paused"
        filled = width * made // len(solution) if solution else width
        first = max(min(made - width // 2, len(solution) - width), 0)
        lines = [
            Content.assemble((f"{state:<18}", "bold $accent"), f"{_SPEEDS[self._speed]} moves/s"),
            Content(f"{f'move {made}/{len(solution)}':<17} push {playback.pushes_made}/{self._pushes}"),
            Content.assemble(("━" * filled, "$primary"), ("─" * (width - filled), "$foreground 30%")),
            Content.assemble(
                (solution[first:made], "$foreground 55%"),
                (solution[made : made + 1], "bold reverse"),
                solution[made + 1 : first + width],
            ),
        ]
        self._figures.update(Content("\n").join(lines), layout=False)
