"""The assignment panel: the verdict, and one row for each box."""

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Analysis, Delivery, Level, Model, SolveResult, Square, goal_names
from engine.text import plural, printable, square_text
from tui.theme import stylesheet
from tui.widgets.line_list import LineList
from tui.wording.sokoban import result_text

_MOST_REASONS = 4
_TWO_COLUMNS = 34  # the least width for both counts
_COLUMN = 8  # as wide as its heading
_ROWS_MEASURED = 200  # from the end, where the numbers are longest
_TITLES = {
    Model.SOUND: "Which box goes where",
    Model.STATIC: "If the others stay: static model",
    Model.ORDERED: "One at a time: ordered model",
}
_WIN_TITLE = "How good was it?"
_SLIM_TITLES = {_WIN_TITLE: "Your win"} | dict(
    zip(_TITLES.values(), ("Box → goal", "Static", "Ordered"), strict=True)
)
_TITLE_MARGIN = 4


class DeliveryList(LineList):
    HELP = """The assignment

    Each box needs a goal of its own. A row gives the letter that a box and its goal share on the grid,
    their squares, the pushes to get there, and how many goals the box has to choose from. Select a row
    to light the box, its goal, its route and those other goals. Once the solver has solved the level,
    the rows show where each box really went. Squares are (row,column), from 0. # numbers the boxes."""

    numbered = False
    deliveries: Sequence[Delivery] = ()
    _longest: Sequence[int] = ()  # in each wording
    _figures = 0
    _with_domains = True
    _level: Level | None = None
    _names: Mapping[Square, str] = {}

    def show(self, level: Level, deliveries: Sequence[Delivery], *, with_domains: bool = True) -> None:
        """The selection stays with its box, even if that has just been pushed."""
        if level is not self._level:
            self._level, self._names = level, goal_names(level)
        cursor = self._row_for_selection(deliveries)
        self._with_domains = with_domains
        self.deliveries = deliveries
        self._measure()
        if (len(deliveries), cursor) == (self.count, self.cursor):
            self.refresh()
        else:
            self.reset(len(deliveries), cursor)

    def number(self, numbered: bool) -> None:
        self.numbered = numbered
        self._measure()
        self.refresh()

    def _measure(self) -> None:
        measured = self.deliveries[-_ROWS_MEASURED:]
        self._longest = [max(map(len, texts)) for texts in zip(*map(self._wordings, measured), strict=True)]
        self._figures = len(str(max((max(d.pushes, d.domain_size) for d in measured), default=0))) + 1

    def select_next(self, step: int) -> None:
        if self.count:
            self.place_cursor((min(step, 0) if self.cursor is None else self.cursor + step) % self.count)

    def _row_for_selection(self, deliveries: Sequence[Delivery]) -> int | None:
        if not (selected := self.selected):
            return None
        rows = {delivery.box: row for row, delivery in enumerate(deliveries)}
        moved = rows.keys() - {delivery.box for delivery in self.deliveries}
        return rows.get(selected.box, rows[moved.pop()] if len(moved) == 1 else None)

    @property
    def selected(self) -> Delivery | None:
        return None if self.cursor is None else self.deliveries[self.cursor]

    def line(self, index: int, width: int) -> Text:
        delivery = self.deliveries[index]
        counts = [delivery.pushes, delivery.domain_size][: self.count_columns]
        column = max(self._figures, _COLUMN if len(counts) == 2 else 0)
        room = width - column * len(counts)
        wording = next((n for n, longest in enumerate(self._longest) if longest <= room), -1)
        figures = "".join(f"{count:>{column}}" for count in counts)
        words = Text(self._wordings(delivery)[wording].ljust(room))
        words.highlight_regex(r"\b([A-Z]+|[a-z])\b", "bold")
        return Text.assemble(words, (figures, self.tone("muted")))

    @property
    def count_columns(self) -> int:
        """A slim panel has room for the pushes alone."""
        return 2 if self._with_domains and self.size.width >= _TWO_COLUMNS else 1

    def _wordings(self, delivery: Delivery) -> tuple[str, ...]:
        """From the longest to the shortest."""
        name, start, end = self._names[delivery.goal], square_text(delivery.box), square_text(delivery.goal)
        box = delivery.number if self.numbered else name
        whole = f"Box {box} at {start} → goal {name}"
        if self.numbered:
            return f"{whole} at {end}", whole, f"Box {box} → goal {name}", f"{box} → {name}"
        return (
            f"{whole} at {end}",
            f"Box {name} at {start} → {end}",
            f"{name} {start} → {end}",
            f"{name} {start}→{end}",
            f"{name} {start}",
            name,
        )


def _verdict(analysis: Analysis) -> str:
    if analysis.model is not Model.SOUND or not analysis.assignment or analysis.deadlocks:
        return analysis.verdict
    bound = analysis.lower_bound
    return f"At least {plural(bound, 'push')} to go." if bound else "Every box is on a goal."


class AssignmentPanel(Vertical):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.rows = DeliveryList()
        self.shows_solution = False
        self._notice = Static(id="notice")
        self._verdict = Static(id="verdict")
        self._heading = Static(id="heading")
        self._said = "", ""
        self._notice.display = False

    def compose(self) -> ComposeResult:
        yield self._notice
        yield self._verdict
        yield self._heading
        yield self.rows

    def clear(self) -> None:
        self.shows_solution = False
        self.rows.place_cursor(None)
        self.announce("")

    def announce(self, text: str) -> None:
        """A line above the verdict, until the next move."""
        if text and self.parent and not self.parent.display:
            self.notify(printable(text), severity="warning", markup=False)
        if text or self._notice.display:
            self._notice.update(Content(printable(text)))
            self._notice.display = bool(text)

    def show(self, level: Level, analysis: Analysis, *, waiting: str = "", title: str = "") -> None:
        """`waiting` stands in for a verdict that is still to come."""
        lines = waiting.splitlines()
        lost = bool(analysis.deadlocks or analysis.problems)
        if lost or analysis.assignment or not waiting:
            others = analysis.deadlocks[0 if analysis.problems else 1 :][:_MOST_REASONS]
            lines = [_verdict(analysis), *(deadlock.reason for deadlock in others)]
            lines += [analysis.moves] if analysis.moves else []
        self.rows.show(level, analysis.assignment or ())
        self._label(title or _TITLES[analysis.model], lines, lost=lost)

    def show_win(self, level: Level, lines: Sequence[str]) -> None:
        self.show_lines(level, _WIN_TITLE, lines)

    def show_lines(self, level: Level, title: str, lines: Sequence[str]) -> None:
        self.rows.show(level, ())
        self._label(title, lines)

    def show_solution(self, level: Level, result: SolveResult, deliveries: Sequence[Delivery]) -> None:
        self.shows_solution = True
        self.announce("")
        self.rows.show(level, deliveries, with_domains=False)
        self._label("Where each box went", [result_text(result)])

    def _label(self, title: str, verdict: Sequence[str], *, lost: bool = False) -> None:
        # A new layout costs more than all else that a push does, so only what has changed is touched.
        text = "\n".join(map(printable, verdict))
        (_, old_text), self._said = self._said, (title, text)
        if text != old_text:
            room = self._verdict.size.width
            one_line = all(0 < len(each) <= room and "\n" not in each for each in (text, old_text))
            self._verdict.update(Content(text), layout=not one_line)
        self._show_heading()
        self._verdict.set_class(lost, "-lost")
        self._heading.display = bool(self.rows.count)
        if bool(self.border_subtitle) != bool(self.rows.count):
            self.border_subtitle = "b: routes" if self.rows.count else ""
        self.set_class(not self.rows.count, "-empty")

    def _show_heading(self) -> None:
        title = self._said[0]
        if 0 < self.size.width < len(title) + _TITLE_MARGIN:
            title = _SLIM_TITLES.get(title, title)
        if title != self.border_title:
            self.border_title = title
        heading = " ".join(("pushes", "choices")[: self.rows.count_columns])
        if heading != self._heading.content:
            self._heading.update(heading, layout=False)

    def on_resize(self) -> None:
        self._show_heading()
