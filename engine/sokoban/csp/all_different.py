"""Matching-based filtering for "all goals differ" (Régin, 1994), with as many goals as boxes."""

from collections.abc import Iterator, Mapping


def supported(domains: Mapping[int, int]) -> dict[int, int] | None:
    """For each box, the goals that it has in some complete assignment. None if there is no such."""
    holders = _match(domains)
    if holders is None:
        return None
    # A box can trade its goal for another just when a cycle of such trades joins the two.
    component = _components({goal: domains[box] for goal, box in holders.items()})
    return {box: domains[box] & component[goal] for goal, box in holders.items()}


def _match(domains: Mapping[int, int]) -> dict[int, int] | None:
    holders: dict[int, int] = {}
    taken = tried = 0

    def place(box: int) -> bool:
        nonlocal taken, tried
        if free := domains[box] & ~taken:
            holders[lowest(free)] = box
            taken |= free & -free
            return True
        while untried := domains[box] & ~tried:
            goal = lowest(untried)
            tried |= 1 << goal
            if place(holders[goal]):
                holders[goal] = box
                return True
        return False

    for box in domains:
        tried = 0
        if not place(box):
            return None
    return holders


def _components(edges: Mapping[int, int]) -> dict[int, int]:
    """Each node's strongly connected component, by Gabow's path-based method."""
    component: dict[int, int] = {}
    path: list[int] = []  # open components, in the order found
    visited = still_open = 0

    def visit(node: int) -> None:
        nonlocal visited, still_open
        visited |= 1 << node
        still_open |= 1 << node
        depth = len(path)
        path.append(1 << node)
        while unvisited := edges[node] & ~visited:
            visit(lowest(unvisited))
        while edges[node] & still_open & ~path[-1]:
            path[-2:] = [path[-2] | path[-1]]
        if len(path) > depth:
            closed = path.pop()
            still_open &= ~closed
            component.update((member, closed) for member in members(closed))

    for node in edges:
        if not visited >> node & 1:
            visit(node)
    return component


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def members(bits: int) -> Iterator[int]:
    while bits:
        yield lowest(bits)
        bits &= bits - 1
