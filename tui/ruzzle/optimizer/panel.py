"""Draws the search: its board, its figures, its plot and the top boards."""

from textwrap import wrap

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from engine.ruzzle import Board, RaceProgress
from tui.ruzzle.board.tiles import Tiles
from tui.ruzzle.optimizer.figures import Figures, ShownBoard, shown_board
from tui.ruzzle.optimizer.plot import Plot, standings
from tui.ruzzle.optimizer.search import Search, SearchStatus
from tui.ruzzle.optimizer.top_boards import TopBoards
from tui.theme import stylesheet
from tui.widgets.line_list import LineList
from tui.wording.ruzzle import clock_text

_LEAST_HEIGHT = 10
_TALL = 20  # from this height on, the plot lies under the rest
_CONSTRAINT_LINES = 3
_LEAST_PLOT = 20  # columns, with its scale
_TILES, _LARGE_TILES = 39, 53  # columns
_RULE = 2  # the line that parts two columns, and its margin
_KEYS = (("F5 s", "search"), ("F12 P", "prove"), ("v", "race"), ("c", "set the goal"))


class OptimizerPanel(Vertical):
    DEFAULT_CSS = stylesheet(__file__)
    HELP = """Optimizer

    Looks for the board with the most words, points or common words, on all cores, while you go on working.
    In the plot, the line is the best value found and the dots are the board that the search stands on.
    In a race, each strategy's line carries its sign. A search proves nothing: a better board may exist.
    F12 proves the best board, if it is small or enough tiles are locked."""

    def __init__(self, search: Search) -> None:
        super().__init__(classes="panel")
        self.top = TopBoards()
        self._search, self._tiles_width = search, _TILES
        self._tiles, self._figures, self._plot = Tiles(), Figures(), Plot()
        self._legend, self._constraints = Static("×N: times found", id="legend"), Static(id="constraints")
        self._top_column = Vertical(Static("Top boards", classes="heading"), self.top, self._legend, id="top")

    def compose(self) -> ComposeResult:
        with Horizontal(id="search"):
            yield self._tiles
            yield self._figures
            yield self._plot
            yield self._top_column
        yield self._constraints

    @property
    def board(self) -> Board | None:
        """The one that it shows, or would show if it were not folded."""
        return self._shown().board

    def _shown(self) -> ShownBoard:
        return shown_board(self._search, (self.top.cursor or 0) if self.top.has_focus else 0)

    def on_click(self) -> None:
        self.top.focus()

    @on(events.Resize)
    def fit(self) -> None:
        """Fit the parts to the panel's size and the search's, and draw them."""
        width, height = self.size
        rows = self._search.size[0]
        tall = height >= _TALL
        beside_plot = height // 2 if tall else height
        roomy = width >= (110 if tall else 140) and beside_plot >= max(15, 2 * rows + 1)
        self.set_class(roomy, "-roomy").set_class(tall, "-plot-below")
        self._tiles_width = _LARGE_TILES if tall and width >= 140 else _TILES
        self._tiles.styles.width = self._tiles_width
        self._figures.with_board, self._figures.with_times = not roomy, tall or width >= 110
        self._place_constraints(width)
        goal = self._search.goal
        self._plot.invitation = (
            *("Which board has", f"{'' if goal.constraints.between else 'the '}{goal.aim}?", ""),
            *(f"{key:>5}  {label:12}" for key, label in _KEYS),
        )
        self.draw()

    def _place_constraints(self, width: int) -> None:
        """In the frame if they fit, and else on lines of their own."""
        text = self._search.goal.describe_constraints(self._search.size, self._search.language)
        text += " · W paths" * bool(self._search.goal.constraints.required)
        if ranking := self._search.ranking:
            source = "✓ proven best, from the published result" * self._search.proof_published
            text = " · ".join(filter(None, (text, ranking.problem.notice, source)))
        lines = wrap(text, max(width, 20), max_lines=_CONSTRAINT_LINES, placeholder=" …")
        lines = lines if len(text) > width - 4 else []
        self._constraints.update(Content("\n".join(lines)))
        self._constraints.display = bool(lines)
        self.styles.min_height = _LEAST_HEIGHT + len(lines)
        self.border_subtitle = Content("" if lines else text)

    @on(LineList.Highlighted)
    @on(events.DescendantBlur)
    def draw(self) -> None:
        search, progress = self._search, self._search.progress
        if self.border_title != (title := self._title()):
            self.border_title = title
        self.top.language = search.language
        self.top.show(search.top_boards, search.proven_value)
        self._legend.display = self.top.shows_hits
        shown = self._shown()
        if shown.rows != self._figures.shown.rows:
            self._tiles.show(shown.rows)
        self._figures.show(progress, shown)
        self._fit_top_boards()
        lanes = progress.lanes if isinstance(progress, RaceProgress) else ()
        self._plot.show(search.history.samples, standings(lanes))

    def _fit_top_boards(self) -> None:
        """They take what they need to show whole, and the plot has the rest."""
        room = (
            self.size.width
            - self._figures.columns
            - (self._tiles_width + 2) * self.has_class("-roomy")
            - _RULE
        )
        if not self.has_class("-plot-below"):
            room -= _RULE + max(_LEAST_PLOT, room // 3)
        self._top_column.styles.width = self.top.width_within(room) + 1

    def _title(self) -> str:
        search = self._search
        parts = [
            "Optimizer",
            "{}x{}".format(*search.size),
            search.goal.aim,
            search.strategy,
        ]
        if search.status is not SearchStatus.IDLE:
            parts.append(f"{search.status} {clock_text(search.progress.seconds)}")
        return " · ".join(parts)
