"""Twins by their definition, on sets of squares. It shares no code with the engine."""

from tests.engine.sokoban.oracle import STEPS, parse, successors

TURNS = [
    lambda r, c: (r, c),
    lambda r, c: (c, -r),
    lambda r, c: (-r, -c),
    lambda r, c: (-c, r),
    lambda r, c: (r, -c),
    lambda r, c: (c, r),
    lambda r, c: (-r, c),
    lambda r, c: (-c, -r),
]


def flood(start, solid):
    found, waiting = {start}, [start]
    while waiting:
        r, c = waiting.pop()
        new = {(r + dr, c + dc) for dr, dc in STEPS.values()} - solid - found
        found |= new
        waiting += new
    return found


def in_play(rows):
    """Lift off every box that the player could push, until none is left."""
    walls, _, boxes, player = parse(rows)
    while True:
        solid = set(walls | boxes)
        area = flood(player, solid)
        pushed = {
            (r, c)
            for r, c in boxes
            for dr, dc in STEPS.values()
            if (r - dr, c - dc) in area and (r + dr, c + dc) not in solid
        }
        if not pushed:
            return area
        boxes -= pushed


def essence(rows):
    """Equal for two playable levels if and only if they are twins."""
    walls, goals, boxes, player = parse(rows)
    area = in_play(rows)
    decoration = (boxes & goals) - area
    parts = area, boxes - decoration, goals - decoration, flood(player, set(walls | boxes))
    forms = set()
    for turn in TURNS:
        turned = [[turn(*square) for square in part] for part in parts]
        top, left = min(turned[0])
        forms.add(tuple(frozenset((r - top, c - left) for r, c in part) for part in turned))
    return frozenset(forms)


def ever_used(rows):
    """The squares that hold the player or a moved box in any position that play can reach."""
    walls, _, boxes, player = parse(rows)
    seen, waiting = {(boxes, player)}, [(boxes, player)]
    while waiting:
        new = {(moved, stood) for _, moved, stood in successors(walls, *waiting.pop())} - seen
        seen |= new
        waiting += new
    return {square for moved, stood in seen for square in (stood, *(moved ^ boxes))}


def disguise(rows, random):
    """A twin: the player walks, all that is out of play is drawn anew, and the board is padded and turned."""
    walls, goals, boxes, player = parse(rows)
    area = in_play(rows)
    signs = dict.fromkeys(area, " ") | dict.fromkeys(goals & area, ".") | dict.fromkeys(boxes & area, "$")
    signs |= dict.fromkeys(goals & boxes & area, "*")
    signs |= dict.fromkeys(goals - boxes - area, ".") | dict.fromkeys(boxes - goals - area, "$")
    player = random.choice(sorted(flood(player, set(walls | boxes))))
    signs[player] = "+" if player in goals else "@"
    for r, c in list(signs):
        for dr, dc in STEPS.values():
            signs.setdefault((r + dr, c + dc), "#")
    for r in range(-random.randint(0, 3), len(rows) + random.randint(0, 3)):
        for c in range(-random.randint(0, 3), max(map(len, rows)) + random.randint(0, 3)):
            signs.setdefault((r, c), random.choice("#*  "))
    turn = random.choice(TURNS)
    signs = {turn(*square): sign for square, sign in signs.items()}
    down, across = (range(min(values), max(values) + 1) for values in zip(*signs, strict=True))
    return tuple("".join(signs.get((r, c), " ") for c in across).rstrip() for r in down)


def crowded_rows(random, height=3, width=4):
    """A tiny level, so that chance makes twins, near misses and fixed boxes."""
    count = height * width
    signs = ["@", *random.choice(["$.", "$.", "*"]), *random.choices("###** ", k=count)][:count]
    random.shuffle(signs)
    inner = ["#" + "".join(signs[at : at + width]) + "#" for at in range(0, count, width)]
    return ("#" * (width + 2), *inner, "#" * (width + 2))
