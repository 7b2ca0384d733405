"""What the progress screen says of a category, a round and the bests."""

from datetime import date, datetime
from statistics import fmean

from textual.content import Content

from engine.ruzzle.languages import capitals
from engine.ruzzle.practice.record import Category, Origin, RoundRecord
from engine.ruzzle.practice.trend import AVERAGED_ROUNDS, Measure, Trend
from engine.text import plural, printable
from tui.ruzzle.practice.wording import clock_text, limit_text, measure_text

MEASURE_TITLES = {Measure.POINTS: "Points", Measure.WORDS: "Words found", Measure.SHARE: "Share of words"}
_TOP_ROUNDS = 10  # a small screen has no room for them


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
        kind.get(category.origin, "given boards"),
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
    played = clock_text(sum(record.elapsed for record in trend.rounds))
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
