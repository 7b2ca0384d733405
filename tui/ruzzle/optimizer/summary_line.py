"""The optimizer folded to one line: what it would look for, or how far it is, and its keys."""

from textual.content import Content
from textual.widget import Widget

from engine.ruzzle import DEFAULT_STRATEGY
from tui.ruzzle.optimizer.search import Search, SearchStatus
from tui.theme import stylesheet
from tui.wording.ruzzle import clock_text

_LEAST_SUMMARY = 30  # columns; narrower than this, a key gives way


class SummaryLine(Widget):
    DEFAULT_CSS = stylesheet(__file__)

    _typing = True

    def __init__(self, search: Search) -> None:
        super().__init__()
        self._search = search

    def offer_keys(self, *, typing: bool) -> None:
        """In a field, letters are text, so other keys are shown."""
        self._typing = typing
        self.refresh()

    def render(self) -> Content:
        width, keys = self.size.width, self._keys()
        summary = Content.assemble(("▸ Optimizer", "bold"), *(f" · {part}" for part in self._summary()))
        # The last keys give way to the summary, but the first two only on a very narrow screen.
        while keys and width - sum(map(len, keys)) < (len(summary) if len(keys) > 2 else _LEAST_SUMMARY):
            keys.pop()
        room = width - sum(map(len, keys))
        return Content.assemble(summary.truncate(room, ellipsis=True, pad=True), *keys)

    def _summary(self) -> list[str]:
        search, goal = self._search, self._search.goal
        parts = ["{}x{}".format(*search.size)] if search.setup else []
        if search.status is not SearchStatus.IDLE:
            parts.append(f"{search.status} {clock_text(search.progress.seconds)}")
            parts.append(f"best found {search.progress.value:,}")
        elif search.proven_value is not None:
            parts.append(f"proven best {search.proven_value:,}" + " (published)" * search.proof_published)
        elif not goal.constraints and search.strategy == DEFAULT_STRATEGY:
            return [*parts, f"Which board has the most {goal.objective.unit}s?"]
        parts.append(goal.aim)
        parts += [search.strategy] * (search.strategy != DEFAULT_STRATEGY)
        return [*parts, *filter(None, [goal.describe_constraints(search.size, search.language)])]

    def _keys(self) -> list[Content]:
        escape = "esc " if self._typing else ""
        keys = [(f"{escape}z", "open")]
        if not self._search.under_way:
            search, prove = ("F5", "F12") if self._typing else ("s", "P")
            keys = [(search, "search"), *keys, (prove, "prove")]
            keys += [(f"{escape}v", "race"), (f"{escape}c", "goal")]
        return [Content.assemble("  ", (key, "bold $accent"), f" {label}") for key, label in keys]
