"""Comparing: the stretches in which a solution parts from a better one. The place first, then the routes."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.content import Content

from engine.sokoban import Metric, Playback, Stretch, align
from engine.sokoban.library.records.solutions import list_moves
from engine.sokoban.library.records.starts import stored_solutions
from engine.sokoban.rules import walk_end
from tui.commands import Command, Topic
from tui.sokoban.board.scene import pushed_boxes, route_lights
from tui.sokoban.modes.mode import Host, JobPanel, SteppingMode
from tui.widgets.picker import Choice, Picker
from tui.wording.sokoban import count_text, solution_size_text

_MOST_ARROWS = 40  # of each route; more would cross themselves past reading
_ROWS = 8  # of stretches, which fit the smallest screen


class Comparing(SteppingMode):
    """Its steps go along the solution's route through a stretch, and then along the other."""

    SPEEDS = (2, 4, 8, 15, 30, 60)
    SPEED_CHOICE = "sokoban.route_speed"
    speed = 4

    stretches: list[Stretch]
    _playbacks: tuple[Playback, Playback]
    _metric = Metric.MOVES
    _number = 0
    _routes_shown = _mine = _hinted = False

    def __init__(self, host: Host) -> None:
        self.panel, self.stretches = JobPanel(), []
        super().__init__(host, self.panel)

    def commands(self) -> Iterator[Command]:
        if self.stretches:
            name = self.play_label if self._routes_shown else "Show routes"
            yield Command(name, "space", "Show both routes, then play or pause them", self.reveal, footer=1)
            turn = "The stretch before, or the next"
            yield Command("Stretch", "left <", turn, partial(self.turn, -1), footer=1, key_label="←→")
            yield Command("Stretch", "right >", turn, partial(self.turn, 1))
            yield Command("Try it", "enter", "Play on from the start of the stretch", self.try_it, footer=1)
        if self.stretches and self._routes_shown:
            move, speed = "A move back or on, along each route in turn", "Slower or faster"
            yield Command("Step", ",", move, partial(self.step, -1), footer=2, key_label=",.")
            yield Command("Step", ".", move, partial(self.step, 1))
            yield Command("Speed", "-", speed, partial(self.change_speed, -1))
            yield Command("Speed", "+ =", speed, partial(self.change_speed, 1))
        yield Command("Back", "escape", "Go back to play", self.host.resume_play, footer=1)
        yield from self.from_play(only="r")

    def entry_commands(self) -> Iterator[Command]:
        if (game := self.state.game) and game.won:
            yield self.offer(lambda: game.moves)

    def offer(self, solution: Callable[[], str]) -> Command:
        def choose() -> None:
            self._choose(solution())

        return Command("Waste", "w", "Where does it waste moves?", choose, footer=3, topic=Topic.SOLVE)

    def _choose(self, solution: str) -> None:
        """Ask which to compare with, if the best by moves is not the best by pushes."""
        level, better = self.state.level, dict[str, Metric]()
        stored = stored_solutions(self.state.store, level, Metric.MOVES)
        for metric in Metric:
            best = min((solution, *stored.all), key=metric.score)
            if metric.score(best)[0] < metric.score(solution)[0]:
                better[best] = metric

        def start(best: str) -> None:
            if self.state.level is level:
                self.start(solution, best, better[best])

        if not better:
            self.notify("No shorter solution is on record. In play, z and Z look for one.")
        elif len(better) == 1:
            start(*better)
        else:
            choices = [
                Choice(one, f"The best by {by}", solution_size_text(one)) for one, by in better.items()
            ]
            Picker("Compare with", choices).ask(start)

    def start(self, solution: str, better: str, metric: Metric) -> None:
        self.take_over()
        level, self.stretches = self.state.level, []
        own = [
            one for one in list_moves(self.state.store, level) if one.mine and one.checked.moves == solution
        ]
        self._metric, self._mine, self._hinted = metric, bool(own), any(one.hinted for one in own)
        self.panel.begin(f"Wasted {metric}")
        self.panel.border_subtitle = f"{metric.score(solution)[0]:,} → {metric.score(better)[0]:,}"

        def line_up() -> tuple[list[Stretch], Playback, Playback]:
            return align(level, solution, better), Playback(level, solution), Playback(level, better)

        self.panel.call(line_up, self._lined_up, self.give_up)
        self.panel.say("Lining the two up…")

    def _lined_up(self, found: tuple[list[Stretch], Playback, Playback]) -> None:
        stretches, self._playbacks = found[0], found[1:]
        self.stretches = [each for each in stretches if any(map(each.gain, Metric))]
        self.view.assignment.clear()
        self._open(0)

    def leave(self) -> None:
        super().leave()
        self.panel.abandon()

    def turn(self, step: int) -> None:
        self._open((self._number + step) % len(self.stretches))

    def reveal(self) -> None:
        if not self._routes_shown:
            self._routes_shown = True
            self.refresh_bindings()
        elif self.ticker:
            self.pause()
        else:
            self.index %= self.last
            self.play()
        self.draw()

    def try_it(self) -> None:
        moves = self._playbacks[0].solution[: self._stretch.start]
        self.play_on_from(moves, mine=self._mine, hinted=self._hinted or self._routes_shown)

    def wheeled(self, step: int) -> None:
        if self.stretches:
            (self.step if self._routes_shown else self.turn)(step)

    def seek(self, index: int) -> None:
        super().seek(index)
        self.board.reveal_player()

    def change_speed(self, step: int) -> None:
        super().change_speed(step)
        if self.ticker:
            self.play()

    def draw(self) -> None:
        if not self.stretches:
            super().draw()
            return
        stretch = self._stretch
        on_other = self.index > len(stretch.moves)
        made = self.index - on_other * (len(stretch.moves) + 1)
        route, playback = (stretch.other if on_other else stretch.moves), self._playbacks[on_other]
        playback.seek((stretch.other_start if on_other else stretch.start) + made)
        position, ahead = playback.position, route[made:]
        assert position.player is not None
        arrows = {}
        if self._routes_shown:
            arrows = route_lights(position.player, ahead[:_MOST_ARROWS], wasteful=not on_other)
            if not self.index:
                arrows |= route_lights(position.player, stretch.other[:_MOST_ARROWS])
        lights = arrows | pushed_boxes(position, ahead)
        self.view.draw_stretch(position, lights, walk_end(position.player, ahead.lower()))
        whose = "The other" if on_other else "Yours" if self._mine else "This one"
        self._tell(f"{whose}: move {made:,} of {len(route):,}." if self.index else "")

    @property
    def _stretch(self) -> Stretch:
        return self.stretches[self._number]

    def _open(self, number: int) -> None:
        self.pause()
        self._number, self._routes_shown = number, False
        self.last = len(self._stretch.moves) + 1 + len(self._stretch.other)
        self.view.assignment.show_lines(self.state.level, "Where the two part", self._summary())
        self.seek(0)
        self.refresh_bindings()

    def _summary(self) -> list[str]:
        gains = [stretch.gain(self._metric) for stretch in self.stretches]
        saved, lost = sum(gain for gain in gains if gain > 0), -sum(gain for gain in gains if gain < 0)
        back = f", and gives {lost:,} back" if lost else ""
        lines = [f"The other saves {count_text(saved, self._metric)}{back}.", ""]
        lines.append(f"{'From move':>11}{'Moves':>8}{'Pushes':>8}")
        first = self._number - self._number % _ROWS
        for number, stretch in enumerate(self.stretches[first : first + _ROWS], first):
            changes = (-stretch.gain(metric) for metric in (Metric.MOVES, Metric.PUSHES))
            figures = "".join(f"{change:>+8,}" if change else " " * 8 for change in changes)
            lines.append(f"{'►' if number == self._number else ' '}{stretch.start + 1:>10,}{figures}")
        return lines

    def _tell(self, step: str) -> None:
        stretch = self._stretch
        metric, second = sorted(Metric, key=lambda each: (not stretch.gain(each), each is not self._metric))
        taken, needed = metric.score(stretch.moves), metric.score(stretch.other)
        gains = stretch.gain(metric) > 0
        enough = f"and {needed[0]} will do" if needed[0] else "and none is needed"
        other = enough if gains else f"and the other takes {needed[0]}"
        headline = f"Here {'you take' if self._mine else 'it takes'} {count_text(taken[0], metric)}, {other}."
        place = f"{self._number + 1} of {len(self.stretches)}, from move {stretch.start + 1:,}."
        lines = [place]
        if stretch.gain(second):
            lines.append(f"{second.capitalize()}: {taken[1]:,} against {needed[1]:,}.")
        if not self._routes_shown:
            lines.append("It ends on the marked square.")
        elif step or max(len(stretch.moves), len(stretch.other)) > _MOST_ARROWS:
            lines.append(step or f"Arrows show the next {_MOST_ARROWS} moves.")
        self.panel.say(headline, *lines, tone="accent" if gains else "success")
        self.view.board_panel.set_status(Content(f"{headline} {step or place}"))
