import ast
import json
import sys
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

import pytest

from engine.errors import FileError, LimitError
from engine.jobs import Limits
from engine.sokoban import Certifier, Level, MovesError, check_certificate, load_collection, solve
from engine.sokoban.certificates import checker
from tests.engine.sokoban import oracle

LIMITS = Limits(threads=1, work=5000, memory_mb=128)
LEVEL = load_collection("microban").level(5)


def certified(level):
    solution = solve(level, optimal="pushes", shorten=False, limits=LIMITS).solution
    made = solution is not None and Certifier(level, solution, limits=LIMITS).run().certificate
    return json.loads(made) if made else None


@cache
def small_cases():
    """Each a level, its fewest pushes by plain search, and its certificate or None."""
    random = Random(5)
    levels = [Level(oracle.crowded_room(random, counts=(2, 3, 4))) for _ in range(250)]
    levels += load_collection("microban").levels[:30]
    known = [(level, oracle.fewest(level.rows)) for level in levels if not level.problems]
    return [(level, fewest, certified(level)) for level, fewest in known if fewest is not None]


def verdict(level, certificate):
    return check_certificate(level, json.dumps(certificate))


def test_the_checker_accepts_what_the_certifier_writes():
    cases = [case for case in small_cases() if case[2]]
    assert [verdict(level, certificate).pushes for level, _, certificate in cases] == [
        fewest for _, fewest, _ in cases
    ]
    for kind in ("pushed", "pulled"):
        assert sum(bool(certificate[kind]) for _, _, certificate in cases) >= 3


def test_no_groups_in_no_area_can_be_made_to_pay_more_than_the_fewest_pushes_allow():
    random, raised = Random(1), 0
    for level, fewest, certificate in (case for case in small_cases() if case[2]):
        board = checker.Board(level.rows)
        base, penalties = checker.potentials_bound(board, certificate["potentials"])
        for share in (0, 0.3, 0.7, 1):
            area, paid = sum(cell for cell in checker.each(board.floor) if random.random() < share), 0
            for pulling, boxes in enumerate((board.boxes, board.goals)):
                search = checker.GroupSearch(board, penalties, area, bool(pulling))
                some = sum(box for box in checker.each(boxes) if random.random() < 0.8)
                paid += search.least_paid(some, 99) + search.least_paid(boxes ^ some, 99)
            assert base + paid <= fewest, level.rows
            raised += paid > 0
    assert raised >= 20


def test_a_longer_solution_is_never_proven_whatever_is_claimed():
    room = Level(("########", "#      #", "#@$ .  #", "#      #", "########"))
    certificate = certified(room) | {"solution": "RRRurrdL"}
    assert "claims only 2 pushes" in verdict(room, certificate).problem
    assert Certifier(room, "RRRurrdL", limits=LIMITS).run().certificate is None
    for kind, box, area in (("pushed", [2, 2], []), ("pulled", [2, 4], sorted(room.floor))):
        boast = certificate | {kind: [{"boxes": [box], "pays": 2}], "area": area}
        assert verdict(room, boast).problem == f"{kind} group 1 is said to pay 2, but may get away with 0"


def test_every_group_that_claims_two_more_than_the_whole_gap_is_refused():
    tried = 0
    for level, fewest, certificate in (case for case in small_cases() if case[2]):
        for kind in ("pushed", "pulled"):
            for index in range(len(certificate[kind])):
                boast = deepcopy(certificate)
                boast[kind][index]["pays"] += 2
                assert "may get away with" in verdict(level, boast).problem, (level.rows, fewest)
                tried += 1
    assert tried >= 15


def _raise_a_start(certificate):
    next(each for each in certificate["potentials"] if tuple(each[0]) in LEVEL.start.boxes)[2] += 9


@pytest.mark.parametrize(
    ("alter", "fault"),
    [
        (lambda c: c.update(version=2), "version is not the number 1"),
        (lambda c: c.update(solution=c["solution"][:-1]), "leaves a box off the goals"),
        (lambda c: c.update(solution="LLuuu"), "move 2 of the solution pushes a blocked box"),
        (lambda c: c.update(solution="Luuu"), "move 4 of the solution runs into a wall"),
        (lambda c: c.update(solution="x"), "move 1 of the solution is not a direction"),
        (lambda c: c.update(potentials=[]), "has no potential"),
        (
            lambda c: c.update(potentials=[[*each[:2], each[2] + 0.5] for each in c["potentials"]]),
            "no potential",
        ),
        (
            lambda c: c.update(potentials=[[*each[:2], 0] for each in c["potentials"]], pushed=[], pulled=[]),
            "only 0",
        ),
        (_raise_a_start, "negative penalty"),
        (lambda c: c.update(area=[[None, 2.0]]), "[None, 2.0] is not a row and a column"),
        (lambda c: c.update(area=[[0, 99]]), "[0, 99] is not on the floor"),
        (
            lambda c: c.update(pushed=[{"boxes": [min(LEVEL.start.boxes)], "pays": 0}] * 2),
            "pushed group 2 has",
        ),
        (lambda c: c.update(pulled=[{"boxes": [LEVEL.start.player], "pays": 0}]), "pulled group 1 has"),
        (lambda c: c.update(pushed=[{"boxes": [], "pays": 1e9}]), "does not say what it pays"),
        (lambda c: c.update(pushed=[{"boxes": [], "pays": 99}]), "may get away with 0"),
    ],
)
def test_an_altered_certificate_is_refused_with_its_fault(alter, fault):
    certificate = certified(LEVEL)
    assert verdict(LEVEL, certificate).pushes == 6
    alter(certificate)
    assert fault in verdict(LEVEL, certificate).problem


def test_a_certificate_holds_for_its_own_level_only():
    assert verdict(load_collection("microban").level(6), certified(LEVEL)).pushes is None


@pytest.mark.parametrize(
    "text", ["", "[]", "3", '{"version": 1}', '{"version": 1, "solution": 3}', "[" * 99_999]
)
def test_other_text_is_no_certificate(text):
    with pytest.raises(FileError, match=r"notes\.txt is not a certificate"):
        check_certificate(LEVEL, text, "notes.txt")


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"solution": 3}, "'solution' should be text"),
        ({"area": [[1, 1], 7]}, "item 2 of 'area' should be a list"),
        ({"potentials": [[[1, 1], 0]]}, "item 1 of 'potentials' should have 3 items"),
        ({"pushed": [{"boxes": []}]}, "item 1 of 'pushed' lacks 'pays'"),
        ({"pulled": [{"boxes": None, "pays": 0}]}, "'boxes' in item 1 of 'pulled' should be a list"),
    ],
)
def test_a_field_of_the_wrong_kind_is_named(change, problem):
    with pytest.raises(FileError, match=f"is not a certificate: {problem}$"):
        verdict(LEVEL, certified(LEVEL) | change)


def test_any_value_in_any_place_gives_a_verdict_or_a_file_error():
    whole = next(case for case in small_cases() if case[2] and case[2]["pushed"])
    random, refused = Random(3), 0
    for _ in range(300):
        inner = certificate = deepcopy(whole[2])
        while isinstance(inner, dict | list) and inner and (inner is certificate or random.random() < 0.7):
            holder, key = inner, random.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
            inner = holder[key]
        holder[key] = random.choice([None, True, -1, 10**30, 0.5, "x", [], [[]], {}, [0, 0, 0]])
        try:
            assert verdict(whole[0], certificate).pushes in (None, whole[1])
        except FileError:
            refused += 1
    assert 50 < refused < 250


def test_frozen_boxes_and_a_solved_start_are_certified():
    for rows, pushes in ((("######", "#**  #", "#@$ .#", "######"), 2), (("####", "#@*#", "####"), 0)):
        assert verdict(Level(rows), certified(Level(rows))).pushes == pushes


def test_wrong_moves_and_a_huge_level_are_refused():
    with pytest.raises(MovesError):
        Certifier(LEVEL, "l")
    hall = Level(("#" * 100, "#@$." + " " * 95 + "#", *["#" + " " * 98 + "#"] * 97, "#" * 100))
    for attempt in (lambda: Certifier(hall, "R"), lambda: check_certificate(hall, "{}")):
        with pytest.raises(LimitError, match="8,192"):
            attempt()


def test_the_checker_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(Path(checker.__file__).read_text())))
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    assert names
    assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names


def test_xsokoban_56_takes_203_pushes(reference):
    level = load_collection(str(reference / "levels/xsokoban.xsb")).level(56)
    solution = solve(
        level, optimal="pushes", shorten=False, limits=Limits(threads=1, work=5_000_000)
    ).solution
    assert check_certificate(level, Certifier(level, solution).run().certificate).pushes == 203
