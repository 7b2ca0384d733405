"""A braille plot over time: a search's best value found and current value, or a line for each racer."""

from collections.abc import Sequence

from engine.ruzzle import Lane
from tui.ruzzle.optimizer.search import Sample
from tui.theme import stylesheet
from tui.widgets.canvas import Canvas, CanvasView, Dots
from tui.wording.ruzzle import clock_text

LANE_COLOURS = tuple(f"lane-{n}" for n in range(5))  # as the style sheets name them
_MARKS = "●▼▲■◆+○□"
_SHORTEST_SECONDS = 5.0


def lane_mark(index: int) -> str:
    """The sign on a lane's line, which reads without colour."""
    return _MARKS[index % len(_MARKS)]


def lane_colour(index: int) -> str:
    return LANE_COLOURS[index % len(LANE_COLOURS)]


def standings(lanes: Sequence[Lane]) -> list[int]:
    """The lanes' indexes, the leader first. Of two with one value, the first to reach it leads."""
    return sorted(range(len(lanes)), key=lambda index: (-lanes[index].value, lanes[index].reached_at))


class Plot(CanvasView):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {f"plot--{part}" for part in ("axis", "label", "best", "current", *LANE_COLOURS)}

    samples: Sequence[Sample] = ()
    standings: Sequence[int] = ()  # in a race, the lanes from the leader down
    invitation: Sequence[str] = ()  # shown until there are samples

    def show(self, samples: Sequence[Sample], standings: Sequence[int] = ()) -> None:
        self.samples, self.standings = samples, standings
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        if not self.samples:
            for y, line in enumerate(self.invitation, (canvas.height - len(self.invitation)) // 2):
                canvas.write(0, y, line.center(canvas.width), "plot--label")
            return
        # With a range for its goal, the best value may fall, and lie below the current one.
        values = [value for sample in self.samples for value in sample.lanes or (sample.best, sample.current)]
        low = min(values)
        high = max(*values, low + 1)
        left, height = len(f"{high:,}") + 1, canvas.height - 1
        if height < 2 or canvas.width <= left:
            return
        seconds = max(self.samples[-1].seconds, _SHORTEST_SECONDS)
        self._draw_axes(canvas, left, low, high, seconds)
        last = (canvas.width - left) * 2 - 1
        columns = {round(sample.seconds / seconds * last): sample for sample in self.samples}
        dots = Dots(height, low, high)
        # A character has one colour, so where lines run together the better lane is drawn over the worse.
        lanes = {
            lane: dots.line({x: at.lanes[lane] for x, at in columns.items()}, f"plot--{lane_colour(lane)}")
            for lane in reversed(self.standings)
        }
        if not lanes:
            for x, sample in columns.items():
                dots.put(x, dots.level(sample.current), "plot--current")
            dots.line({x: sample.best for x, sample in columns.items()}, "plot--best")
        dots.draw(canvas, left)
        # Each line has its marks in columns of its own, so that all show. The leader's are at the end.
        gap = 1 if canvas.width < 30 else 2 if canvas.width < 60 else 3
        for place, lane in enumerate(self.standings):
            rows = lanes[lane]
            for x in range(max(rows) - place * gap, min(rows) - 1, -max(len(lanes) * gap, 8)):
                canvas.write(left + x, rows[x], lane_mark(lane), f"plot--{lane_colour(lane)}")

    def _draw_axes(self, canvas: Canvas, left: int, low: int, high: int, seconds: float) -> None:
        bottom = canvas.height - 2
        shown = {low, high}
        for y in range(bottom + 1):
            value = round(high - (high - low) * y / bottom)
            labelled = y in (0, bottom) or (y % 4 == 0 and y < bottom - 2 and value not in shown)
            canvas.write(left - 1, y, "┤" if labelled else "│", "plot--axis")
            if labelled:
                shown.add(value)
                canvas.write(0, y, f"{value:>{left - 1},}", "plot--label")
        y, end = bottom + 1, f" {clock_text(seconds)}"
        canvas.write(left - 1, y, "╰".ljust(canvas.width, "─"), "plot--axis")
        canvas.write(canvas.width - len(end), y, end, "plot--label")
        best, current = " ⠒ best found ", "⠢ current "
        room = canvas.width - left - len(end)
        if not self.samples[-1].lanes and room >= len(best):
            canvas.write(left, y, best, "plot--best")
            if room >= len(best + current):
                canvas.write(left + len(best), y, current, "plot--current")
