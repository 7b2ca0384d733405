"""How rounds of one kind have gone: their plot and their bests."""

from collections.abc import Sequence
from datetime import date, datetime
from itertools import pairwise
from math import ceil
from statistics import fmean

from textual.content import Content

from engine.ruzzle.languages import capitals
from engine.ruzzle.practice.record import Category, Origin, RoundRecord
from engine.ruzzle.practice.trend import AVERAGED_ROUNDS, Measure, Trend, moving_average
from engine.text import plural, printable
from tui.ruzzle.practice.wording import limit_text, measure_text
from tui.theme import stylesheet
from tui.widgets.canvas import Canvas, CanvasView, Dots
from tui.wording.ruzzle import clock_text

MEASURE_TITLES = {Measure.POINTS: "Points", Measure.WORDS: "Words found", Measure.SHARE: "Share of words"}
_TOP_ROUNDS = 10  # a small screen has no room for them
_MOST_WINDOWS = 20  # a long history is averaged over more rounds, or its line would be all noise
_ROWS_PER_LABEL = 4


def day_text(moment: datetime) -> str:
    return f"{moment.day} {moment:%b}" if moment.year == date.today().year else f"{moment:%b %Y}"


def kind_text(record: RoundRecord) -> str:
    deal = record.deal
    return "replay" if record.replay else str(deal.difficulty if deal.origin is Origin.DEALT else deal.origin)


def category_text(category: Category) -> str:
    kind = {Origin.DEALT: f"{category.difficulty}", Origin.DRILL: f"{category.difficulty} drills"}
    parts = (
        "{} {}x{}".format(category.rules.game.title(), *category.size),
        category.dice,
        "11 points at most" if category.rules.super_big is False else "",
        limit_text(category.seconds),
        kind.get(category.origin, category.origin),
        printable(category.list_name),
    )
    return " · ".join(filter(None, parts))


def bests(trend: Trend, measure: Measure, width: int) -> Content:
    """Each best with its day, how the latest rounds compare with those before, and the top rounds."""
    if not (longest := trend.longest_word()):
        return Content.styled("No round of this kind\ncounts yet.", "dim")
    rows = [
        (each.title(), measure_text(each, best[1]), best[0]) for each in Measure if (best := trend.best(each))
    ]
    rows.append(("Longest", capitals(longest[1], longest[0].rules.language), longest[0]))
    lines = [_dated(name, value, "bold $success", record, width) for name, value, record in rows]
    played = clock_text(ceil(sum(record.elapsed for record in trend.rounds)))
    lines += [Content(), Content.assemble("Played  ", (plural(len(trend.rounds), "round"), "bold"))]
    lines.append(Content.assemble("Time    ", (played, "bold")))
    if values := [value for _, value in trend.series(measure)]:
        lines += [_recent(values, measure), Content(), Content.styled("Top rounds", "bold $accent")]
    top = sorted(trend.series(measure), key=lambda entry: -entry[1])[:_TOP_ROUNDS]
    for place, (record, reached) in enumerate(top, 1):
        lines.append(_dated(f"{place}.", measure_text(measure, reached), "bold", record, width))
    return Content("\n").join(lines)


def _dated(name: str, value: str, style: str, record: RoundRecord, width: int) -> Content:
    day, room = day_text(record.ended), width - 8 - len(value)
    return Content.assemble(f"{name:8}", (value, style), (day.rjust(room) if room > len(day) else "", "dim"))


def _recent(values: list[float], measure: Measure) -> Content:
    latest, before = values[-AVERAGED_ROUNDS:], values[-2 * AVERAGED_ROUNDS : -AVERAGED_ROUNDS]
    line = Content.assemble(f"Last {len(latest):<3}", (measure_text(measure, fmean(latest)), "bold"))
    if any(before) and (change := round(100 * (fmean(latest) / fmean(before) - 1))):
        arrow, colour = ("▲", "$success") if change > 0 else ("▼", "$error")
        line += Content.styled(f" {arrow} {abs(change)}%", colour)
    return line


class TrendPlot(CanvasView):
    """A mark for each round of a trend, and a braille line for their moving average."""

    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {
        f"trend--{part}" for part in ("axis", "label", "round", "best", "selected", "average")
    }

    _series: Sequence[tuple[RoundRecord, float]] = ()
    _measure = Measure.POINTS
    _selected: RoundRecord | None = None

    def show(
        self, series: Sequence[tuple[RoundRecord, float]], measure: Measure, selected: RoundRecord
    ) -> None:
        self._series, self._measure, self._selected = series, measure, selected
        self.redraw()

    @property
    def _window(self) -> int:
        return max(AVERAGED_ROUNDS, len(self._series) // _MOST_WINDOWS)

    def draw(self, canvas: Canvas) -> None:
        if not (values := [value for _, value in self._series]):
            canvas.write(
                0, canvas.height // 2, "Your rounds are plotted here.".center(canvas.width), "trend--label"
            )
            return
        low = int(min(values)) if min(values) < max(values) else 0
        high = max(ceil(max(values)), low + 1)
        left = len(measure_text(self._measure, high)) + 1
        if canvas.height < 3 or canvas.width < left + 4:
            return
        self._draw_axes(canvas, left, low, high)
        dots, span = Dots(canvas.height - 1, low, high), (canvas.width - left - 2) * 2 - 1
        columns = [2 + round(span * place / max(len(values) - 1, 1)) for place in range(len(values))]
        average: dict[int, float] = {}
        for (x0, y0), (x1, y1) in pairwise(zip(columns, moving_average(values, self._window), strict=True)):
            average |= {x: y1 + (y0 - y1) * (x1 - x) / max(x1 - x0, 1) for x in range(x0, x1 + 1)}

        def mark(place: int, sign: str, style: str) -> None:
            canvas.write(left + columns[place] // 2, dots.level(values[place]) // 4, sign, f"trend--{style}")

        # Where rounds are so many that they would hide the line, it goes on top.
        crowded = len(values) > span // 4
        if average:
            dots.line(average, "trend--average")
        dots.draw(canvas, left)
        for place in range(len(values)):
            mark(place, "·" if crowded else "•", "round")
        if crowded:
            dots.draw(canvas, left)
        best = values.index(max(values))
        mark(best, "★", "best")
        for place, (record, _) in enumerate(self._series):
            if record is self._selected:
                mark(place, "★" if place == best else "◆", "selected")

    def _draw_axes(self, canvas: Canvas, left: int, low: int, high: int) -> None:
        bottom = canvas.height - 2
        for y in range(bottom + 1):
            between = y % _ROWS_PER_LABEL == 0 and y < bottom - 1 and high - low >= bottom
            labelled = between or y in (0, bottom)
            canvas.write(left - 1, y, "┤" if labelled else "│", "trend--axis")
            if labelled:
                label = measure_text(self._measure, round(high - (high - low) * y / bottom))
                canvas.write(0, y, label.rjust(left - 1), "trend--label")
        y = bottom + 1
        first, last = (f" {day_text(self._series[end][0].ended)} " for end in (0, -1))
        canvas.write(left - 1, y, "╰".ljust(canvas.width, "─"), "trend--axis")
        canvas.write(left, y, first, "trend--label")
        canvas.write(canvas.width - len(last), y, last, "trend--label")
        legend = (" ★ best ", "best"), (f"⠤ mean of {self._window} ", "average")
        width = sum(len(text) for text, _ in legend)
        if (x := (left + canvas.width - width) // 2) > left + max(len(first), len(last)):
            for text, style in legend:
                canvas.write(x, y, text, f"trend--{style}")
                x += len(text)
