"""The assignment panel: the verdict, and one row for each box."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Analysis, Delivery, Model, SolveResult
from engine.text import printable, square_text
from tui.sokoban_wording import delivery_text, result_text
from tui.theme import stylesheet
from tui.widgets.line_list import LineList

_MOST_REASONS = 4
_ONE_LINE = 34  # the panel's least width
_ROWS_MEASURED = 200  # from the end, where the numbers are longest


class DeliveryList(LineList):
    HELP = """The assignment

    Each box is a variable, and its domain is the goals that it can be pushed to. A row shows the goal
    chosen, the pushes to get there and the size of the domain. Select a row to light the box, its goal,
    its route and its other possible goals. Once the level is solved, the rows show where each box really
    went. Squares are (row,column), from 0."""

    deliveries: Sequence[Delivery] = ()
    _longest = _figures = 0
    _with_domains = True

    def show(self, deliveries: Sequence[Delivery], *, with_domains: bool = True) -> None:
        """The selection stays with its box, even if that has just been pushed."""
        cursor = self._row_for_selection(deliveries)
        self._with_domains = with_domains
        self.deliveries = deliveries
        measured = deliveries[-_ROWS_MEASURED:]
        self._longest = max((len(delivery_text(delivery)) for delivery in measured), default=0)
        self._figures = len(str(max((max(d.pushes, d.domain_size) for d in measured), default=0))) + 1
        if (len(deliveries), cursor) == (self.count, self.cursor):
            self.refresh()
        else:
            self.reset(len(deliveries), cursor)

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
        column = max(self._figures, min((width - self._longest) // 2, 7))
        figures = f"{delivery.pushes:>{column}}"
        figures += f"{delivery.domain_size:>{column}}" if self._with_domains else ""
        words = delivery_text(delivery)
        if self._longest + len(figures) > width:
            words = f"Box {delivery.number} {square_text(delivery.box)} -> {square_text(delivery.goal)}"
        return Text.assemble(words.ljust(width - len(figures)), (figures, self.tone("muted")))


class AssignmentPanel(Vertical):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.rows = DeliveryList()
        self.shows_solution = False
        self._notice = Static(id="notice")
        self._verdict = Static(id="verdict")
        self._heading = Static(id="heading")
        self._said: tuple[str, str, str] = ("", "", "")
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
        self._label(f"Assignment: {model} model", lines, "pushes domain", lost=lost)

    def show_solution(self, result: SolveResult, deliveries: Sequence[Delivery]) -> None:
        self.shows_solution = True
        self.announce("")
        self.rows.show(deliveries, with_domains=False)
        self._label("Where each box went", [result_text(result)], "pushes")

    def _label(self, title: str, verdict: Sequence[str], heading: str, *, lost: bool = False) -> None:
        # A new layout costs more than all else that a push does, so only what has changed is touched.
        text = "\n".join(map(printable, verdict))
        (old_title, old_text, old_heading), self._said = self._said, (title, text, heading)
        if title != old_title:
            self.border_title = title
        if text != old_text:
            one_line = all(0 < len(each) <= _ONE_LINE and "\n" not in each for each in (text, old_text))
            self._verdict.update(Content(text), layout=not one_line)
        if heading != old_heading:
            self._heading.update(heading)
        self._verdict.set_class(lost, "-lost")
        self._heading.display = bool(self.rows.count)
        self.set_class(not self.rows.count, "-empty")
