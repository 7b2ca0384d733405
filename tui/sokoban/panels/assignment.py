"""The assignment panel: the verdict, and one row for each box."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Analysis, Delivery, Model, SolveResult
from engine.text import printable, square_text
from tui.theme import stylesheet
from tui.widgets.line_list import LineList
from tui.wording.sokoban import delivery_text, result_text

_MOST_REASONS = 4
_TWO_COLUMNS = 32  # the least width for both counts
_COLUMN = 7  # as wide as its heading
_LEAST_COLUMN = 5  # any narrower, and the pushes stand under the wrong heading
_ROWS_MEASURED = 200  # from the end, where the numbers are longest


class DeliveryList(LineList):
    HELP = """The assignment

    Each box is a variable, and its domain is the goals that it can be pushed to. A row shows the goal
    chosen, the pushes to get there and the size of the domain. Select a row to light the box, its goal,
    its route and its other possible goals, and to number the boxes on the grid. Once the level is solved,
    the rows show where each box really went. Squares are (row,column), from 0."""

    deliveries: Sequence[Delivery] = ()
    _longest: Sequence[int] = ()  # in each wording
    _figures = 0
    _with_domains = True

    def show(self, deliveries: Sequence[Delivery], *, with_domains: bool = True) -> None:
        """The selection stays with its box, even if that has just been pushed."""
        cursor = self._row_for_selection(deliveries)
        self._with_domains = with_domains
        self.deliveries = deliveries
        measured = deliveries[-_ROWS_MEASURED:]
        self._longest = [max(map(len, texts)) for texts in zip(*map(_wordings, measured), strict=True)]
        self._figures = len(str(max((max(d.pushes, d.domain_size) for d in measured), default=0))) + 1
        if (len(deliveries), cursor) == (self.count, self.cursor):
            self.refresh()
        else:
            self.reset(len(deliveries), cursor)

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
        room = width - (max(self._figures, _LEAST_COLUMN) * 2 if len(counts) == 2 else self._figures)
        wording = next((n for n, longest in enumerate(self._longest) if longest <= room), -1)
        column = max(self._figures, min((width - self._longest[wording]) // len(counts), _COLUMN))
        figures = "".join(f"{count:>{column}}" for count in counts)
        words = _wordings(delivery)[wording]
        return Text.assemble(words.ljust(width - len(figures)), (figures, self.tone("muted")))

    @property
    def count_columns(self) -> int:
        """A slim panel has room for the pushes alone."""
        return 2 if self._with_domains and self.size.width >= _TWO_COLUMNS else 1


def _wordings(delivery: Delivery) -> tuple[str, ...]:
    """From the longest to the shortest."""
    number, box, goal = delivery.number, square_text(delivery.box), square_text(delivery.goal)
    return (
        delivery_text(delivery),
        f"Box {number} {box} -> {goal}",
        f"{number} {box}→{goal}",
        f"{number}→{goal}",
    )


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
        self.border_subtitle = "# numbers"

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

    def show(self, analysis: Analysis | None, model: Model, *, waiting: str = "") -> None:
        """`waiting` stands in for a verdict that is still to come."""
        lines = waiting.splitlines()
        lost = bool(analysis and (analysis.deadlocks or analysis.problems))
        if analysis and (lost or analysis.assignment or not waiting):
            others = analysis.deadlocks[0 if analysis.problems else 1 :][:_MOST_REASONS]
            lines = [analysis.verdict, *(deadlock.reason for deadlock in others)]
            lines += [analysis.moves] if analysis.moves else []
        self.rows.show((analysis and analysis.assignment) or ())
        self._label(f"Assignment: {model} model", lines, lost=lost)

    def show_solution(self, result: SolveResult, deliveries: Sequence[Delivery]) -> None:
        self.shows_solution = True
        self.announce("")
        self.rows.show(deliveries, with_domains=False)
        self._label("Where each box went", [result_text(result)])

    def _label(self, title: str, verdict: Sequence[str], *, lost: bool = False) -> None:
        # A new layout costs more than all else that a push does, so only what has changed is touched.
        text = "\n".join(map(printable, verdict))
        (old_title, old_text), self._said = self._said, (title, text)
        if title != old_title:
            self.border_title = title
        if text != old_text:
            room = self._verdict.size.width
            one_line = all(0 < len(each) <= room and "\n" not in each for each in (text, old_text))
            self._verdict.update(Content(text), layout=not one_line)
        self._show_heading()
        self._verdict.set_class(lost, "-lost")
        self._heading.display = bool(self.rows.count)
        self.set_class(not self.rows.count, "-empty")

    def _show_heading(self) -> None:
        heading = " ".join(("pushes", "domain")[: self.rows.count_columns])
        if heading != self._heading.content:
            self._heading.update(heading, layout=False)

    def on_resize(self) -> None:
        self._show_heading()
