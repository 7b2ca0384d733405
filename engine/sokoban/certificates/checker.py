"""Checks a certificate that a solution has the fewest pushes. It needs nothing but Python.

A *spot* is a lone box's cell, with the region that the player is in. The certificate gives each spot a
*potential*. A push's *penalty* is 1, plus the potential after it, less the one before. Added up along any
solution, the potentials in between cancel:

    pushes = the potentials at the start - the potentials at the end + all the penalties.

No penalty is negative, so any that a *group* of boxes is shown to pay may stand for them all. That is shown
by trying every way to move the group with no other box on the board: fewer boxes never hinder.

No push counts twice. A group that is *pushed* from the start counts only pushes from outside the *area*, one
that is *pulled* from the goals only those from inside it, and the groups of each kind have no box in common.

A cell is one bit, and a set of cells is their sum.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import Any

VERSION = 1

Position = tuple[int, int]  # the boxes, and the cells that the player can walk to
Penalties = Mapping[tuple[int, int], int]  # by the cells that a box leaves and enters


class Fault(Exception):
    """Why a certificate proves nothing."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(fault)


def each(cells: int) -> Iterator[int]:
    while cells:
        yield cells & -cells
        cells &= cells - 1


class Board:
    def __init__(self, rows: Sequence[str]) -> None:
        self.width = max(map(len, rows)) + 1  # the spare column keeps the rows apart
        text = "".join(row.ljust(self.width - 1) + "#" for row in rows)
        self.floor, self.boxes, self.goals, self.player = (
            sum(1 << at for at, symbol in enumerate(text) if symbol in symbols)
            for symbols in (" .$*@+", "$*", ".*+", "@+")
        )
        self.floor = self.region(0, self.player)
        require(self.boxes & ~self.floor == self.goals & ~self.floor, "a box or a goal is walled off")
        self.boxes, self.goals = self.boxes & self.floor, self.goals & self.floor

    def cell(self, square: Sequence[int]) -> int:
        require(list(map(type, square)) == [int, int], f"{square} is not a row and a column")
        row, column = square
        inside = 0 <= column < self.width and 0 <= row * self.width < self.floor.bit_length()
        require(inside and self.floor >> row * self.width + column & 1, f"{square} is not on the floor")
        return 1 << row * self.width + column

    def square(self, cell: int) -> list[int]:
        return list(divmod(cell.bit_length() - 1, self.width))

    def region(self, boxes: int, cells: int) -> int:
        free, width, before = self.floor & ~boxes, self.width, 0
        while cells != before:
            before, cells = cells, (cells | cells << 1 | cells >> 1 | cells << width | cells >> width) & free
        return cells

    def positions(self, boxes: int) -> set[Position]:
        """With the player anywhere."""
        found, left = set(), self.floor & ~boxes
        while left:
            found.add((boxes, region := self.region(boxes, left & -left)))
            left ^= region
        return found

    def moves(self, position: Position, movable: int, pulling: bool) -> Iterator[tuple[int, int, int]]:
        """Every push or pull of these boxes: the box, where it goes, and where the player then stands."""
        region, free = position[1], self.floor & ~position[0]
        for box in each(movable):
            for step in (1, self.width):
                for behind, ahead, beyond in (
                    (box >> step, box << step, box << 2 * step),
                    (box << step, box >> step, box >> 2 * step),
                ):
                    if (ahead & region and beyond & free) if pulling else (behind & region and ahead & free):
                        yield box, ahead, beyond if pulling else box

    def after(self, boxes: int, box: int, target: int, player: int) -> Position:
        return boxes ^ box ^ target, self.region(boxes ^ box ^ target, player)

    def spots_from(self, spots: set[Position], pulling: bool) -> set[Position]:
        pending = list(spots := set(spots))
        for spot in pending:
            fresh = {self.after(spot[0], *move) for move in self.moves(spot, spot[0], pulling)} - spots
            spots |= fresh
            pending += fresh
        return spots

    def frozen(self, boxes: int, usable: int) -> int:
        """The boxes that can never be pushed again, if only the usable cells may be entered."""
        while True:
            free, loose = self.floor & ~boxes, 0
            for step in (1, self.width):
                loose |= boxes & free << step & free >> step & (usable << step | usable >> step)
            if not loose:
                return boxes
            boxes ^= loose

    def pushes_of(self, solution: str) -> int:
        boxes, player, pushes = self.boxes, self.player, 0
        for number, letter in enumerate(solution.lower(), 1):
            require(letter in "lurd", f"move {number} of the solution is not a direction")
            step = self.width if letter in "ud" else 1
            player, beyond = (player << n * step if letter in "rd" else player >> n * step for n in (1, 2))
            require(player & self.floor, f"move {number} of the solution runs into a wall")
            if player & boxes:
                require(beyond & self.floor & ~boxes, f"move {number} of the solution pushes a blocked box")
                boxes, pushes = boxes ^ player ^ beyond, pushes + 1
        require(boxes == self.goals, "the solution leaves a box off the goals")
        return pushes


class GroupSearch:
    """In one direction. A box that has got `beyond` is taken off the board, and pays no more."""

    def __init__(self, board: Board, penalties: Penalties, area: int, pulling: bool) -> None:
        self.board, self.pulling, self.penalties = board, pulling, penalties
        self.ends, self.beyond = (board.boxes, board.floor & ~area) if pulling else (board.goals, area)
        self.usable = sum({target for _, target in penalties})
        if pulling:
            self.penalties = {(to, box): paid * bool(box & area) for (box, to), paid in penalties.items()}

    def least_paid(self, group: int, ceiling: int) -> int:
        """The least that the group pays on its way, or the ceiling. It is Dijkstra's algorithm."""
        board = self.board
        starts = board.positions(group) if self.pulling else {(group, board.region(group, board.player))}
        queue, seen, expanded = sorted((0, start) for start in starts), set(), set()
        while queue and queue[0][0] < ceiling:
            paid, position = heappop(queue)
            if position in seen:
                continue
            seen.add(position)
            boxes, _ = position = self.thinned(position)
            if not boxes & ~self.ends:
                return paid
            if position in expanded:
                continue
            expanded.add(position)
            for box, target, player in board.moves(position, boxes, self.pulling):
                if (box, target) in self.penalties and paid + self.penalties[box, target] < ceiling:
                    child = board.after(boxes, box, target, player)
                    if self.pulling or not board.frozen(child[0], self.usable) & ~board.goals:
                        heappush(queue, (paid + self.penalties[box, target], child))
        return ceiling

    def thinned(self, position: Position) -> Position:
        """Taking off any box is sound, and leaves less to search. So a fault here can prove nothing false."""
        boxes, region = position[0] & ~self.beyond, position[1]
        while True:
            region = self.board.region(boxes, region)
            leaving = next((box for box in each(boxes) if self.gets_out((boxes, region), box)), 0)
            if not leaving:
                return boxes, region
            boxes ^= leaving

    def gets_out(self, position: Position, box: int) -> bool:
        """Whether it can get to an end or beyond for nothing, while the others stand."""
        others, pending, seen = position[0] ^ box, [position], {position}
        while pending:
            now = pending.pop()
            for move in self.board.moves(now, now[0] ^ others, self.pulling):
                if self.penalties.get(move[:2]) == 0:
                    if move[1] & (self.ends | self.beyond):
                        return True
                    if (child := self.board.after(now[0], *move)) not in seen:
                        seen.add(child)
                        pending.append(child)
        return False


def potentials_bound(board: Board, listed: Sequence[Any]) -> tuple[int, Penalties]:
    """What the potentials alone prove, and the penalty of every push that a solution could make."""
    starts = {(box, board.region(box, board.player)) for box in each(board.boxes)}
    ends = {spot for goal in each(board.goals) for spot in board.positions(goal)}
    live = board.spots_from(starts, False) & board.spots_from(ends, True)
    given = {(board.cell(box), board.region(board.cell(box), board.cell(at))): n for box, at, n in listed}
    penalties = {}
    for spot in live:
        require(type(given.get(spot)) is int, f"a box on {board.square(spot[0])} has no potential")
    for spot in live:
        for box, target, player in board.moves(spot, spot[0], False):
            if (after := board.after(box, box, target, player)) in live:
                penalties[box, target] = 1 + given[after] - given[spot]
                require(
                    penalties[box, target] >= 0, f"a push from {board.square(box)} has a negative penalty"
                )
    at_end = sum(max(given[spot] for spot in live if spot[0] == goal) for goal in each(board.goals))
    return sum(given[spot] for spot in starts) - at_end, penalties


def check(rows: Sequence[str], certificate: Mapping[str, Any]) -> int:
    """Returns the pushes that are proven to be the fewest, or raises Fault."""
    require(certificate["version"] == VERSION, f"its version is not the number {VERSION}")
    board = Board(rows)
    pushes = board.pushes_of(certificate["solution"])
    bound, penalties = potentials_bound(board, certificate["potentials"])
    area, claims = sum(set(map(board.cell, certificate["area"]))), []
    for kind, unused in (("pushed", board.boxes), ("pulled", board.goals)):
        search = GroupSearch(board, penalties, area, pulling=kind == "pulled")
        for number, group in enumerate(certificate[kind], 1):
            name, boxes, pays = (
                f"{kind} group {number}",
                sum(set(map(board.cell, group["boxes"]))),
                group["pays"],
            )
            require(type(pays) is int, f"{name} does not say what it pays")
            require(not boxes & ~unused, f"{name} has a box that is not there, or is in an earlier group")
            unused, bound = unused & ~boxes, bound + pays
            claims.append((name, search, boxes, pays))
    # A push takes a box to a square of the other colour, so no solution has exactly one push fewer.
    require(bound >= pushes - 1, f"it claims only {bound} pushes, and its solution has {pushes}")
    for name, search, boxes, pays in claims:
        paid = search.least_paid(boxes, pays)
        require(paid == pays, f"{name} is said to pay {pays}, but may get away with {paid}")
    return pushes
