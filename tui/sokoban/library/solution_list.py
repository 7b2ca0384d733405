"""The lines of a level's solutions and snapshots, and what is said about the one under the cursor."""

from collections.abc import Sequence

from rich.text import Text
from textual.content import Content

from engine.sokoban.library.records.solutions import ListedMoves, Origin
from engine.sokoban.library.records.table import Kind
from engine.text import printable
from tui.widgets.line_list import LineList

_HEADINGS = ("Moves", "Pushes", "Lines", "Changes")
_COUNT_WIDTH, _WHOSE_WIDTH = 8, 13
_MARKS = {Kind.SOLUTION: ("✓", "good"), Kind.INVALID: ("✗", "bad"), Kind.SNAPSHOT: ("‖", "muted")}


class SolutionList(LineList):
    """A line of headings stands above the solutions, and another above the snapshots."""

    empty_text = "Nothing yet. Win the level, or make some moves and save them here with s."
    _lines: Sequence[ListedMoves | str] = ()

    @property
    def selected(self) -> ListedMoves | None:
        line = None if self.cursor is None else self._lines[self.cursor]
        return line if isinstance(line, ListedMoves) else None

    def show(self, listed: Sequence[ListedMoves], record_id: int | None = None) -> None:
        """The cursor goes to that record, or stays where it was."""
        lines: list[ListedMoves | str] = []
        for heading, snapshots in (("Solutions", False), ("Snapshots", True)):
            if group := [one for one in listed if (one.checked.kind is Kind.SNAPSHOT) == snapshots]:
                lines += [heading, *group]
        places = {at: one for at, one in enumerate(lines) if isinstance(one, ListedMoves)}
        wanted = (at for at, one in places.items() if one.record and one.record.id == record_id)
        nearest = min(places, key=lambda at: abs(at - (self.cursor or 0)), default=None)
        self._lines = lines
        self.reset(len(lines), next(wanted, nearest))

    def selectable(self, index: int) -> bool:
        return isinstance(self._lines[index], ListedMoves)

    def line(self, index: int, width: int) -> Text:
        one = self._lines[index]
        counts_width = _COUNT_WIDTH * len(_HEADINGS)
        room = max(width - counts_width - _WHOSE_WIDTH - 1, 8)
        if isinstance(one, str):
            columns = " " * _WHOSE_WIDTH + "".join(f"{name:>{_COUNT_WIDTH}}" for name in _HEADINGS)
            return Text.assemble((f"{one:<{room}}", self.tone("heading")), (columns, self.tone("muted")))
        mark, tone = _MARKS[one.checked.kind]
        title = Text.assemble((f"{mark} ", self.tone(tone)), printable(one.label))
        title.truncate(room, overflow="ellipsis", pad=True)
        if one.checked.problem:
            counts = Text(f"{'not valid':>{counts_width}}", self.tone("bad"))
        else:
            counts = Text("".join(f"{count:>{_COUNT_WIDTH}}" for count in one.counts))
        whose = Text(f" {_whose(one):<{_WHOSE_WIDTH - 1}}", self.tone("muted"))
        return Text.assemble(title, whose, counts)


def details(one: ListedMoves) -> Content:
    """Its problem or what is special about it, and its notes. Never its moves."""
    lines = [Content.styled(printable(remark), "$foreground 70%") for remark in _remarks(one)]
    if one.checked.problem:
        lines.insert(0, Content.styled(printable(f"Not valid: {one.checked.problem}."), "$error"))
    notes = [line.strip() for line in one.snapshot.notes[:600].splitlines() if line.strip()]
    return Content("\n").join([*lines, Content(printable(" · ".join(notes)))])


def _whose(one: ListedMoves) -> str:
    if one.origin is Origin.FILE:
        return "file"
    whose = "mine" if one.mine else "solver"
    return whose + (", hints" if one.hinted else ", twin" if one.twin else "")


def _remarks(one: ListedMoves) -> list[str]:
    remarks = []
    if one.twin:
        remarks.append(f"Carried over from a twin of this level, {one.twin.title or 'which has no title'}.")
    if one.origin is Origin.FILE:
        remarks.append("In the file. If its solutions are yours, press I to import them.")
    if one.hinted:
        remarks.append("Played with hints.")
    if one.proven:
        remarks.append(f"Proven to have the fewest {' and '.join(one.proven)}.")
    if one.snapshot.reverse:
        remarks.append("Played backwards, so its pushes are pulls.")
    return [" ".join(remarks)] if remarks else []
