import errno
import json
import os
from dataclasses import replace
from functools import reduce

import pytest
from hypothesis import given, settings, strategies as st

from engine.sokoban import SolveResult, Status, load_collection, read_collection, verify, write_collection
from engine.sokoban.formats.provenance import with_solution
from engine.sokoban.library.solution_file import open_solution_file
from engine.storage.files import FileWriter
from tui.cli.output import complain

SOLVE = ("sokoban", "solve", "microban", "--jobs", 1)


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.sok"


@pytest.fixture
def fill_disk(monkeypatch):
    def fill(is_full):
        def sync(_):
            if is_full():
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        monkeypatch.setattr("os.fsync", sync)

    return fill


def solved(moves):
    return SolveResult(status=Status.SOLVED, solution=moves)


def solutions(path):
    return [level.solutions for level in load_collection(path).levels]


@pytest.mark.parametrize("extra", [(), ("--overwrite",)])
def test_a_second_run_is_refused_before_it_solves_or_writes(cli, output, monkeypatch, extra):
    monkeypatch.setattr("engine.storage.files._PATIENCE_SECONDS", 0)
    assert cli(*SOLVE, "--level", 1, "--output", output)[0] == 0
    before = output.read_bytes()
    with open_solution_file(
        output, {"microban": load_collection("microban")}, overwrite=False, on_problem=complain
    ):
        status, out, err = cli(*SOLVE, "--level", 2, "--output", output, *extra)
    assert (status, out, output.read_bytes()) == (2, "", before)
    assert f"{output} is in use" in err


def test_the_bytes_written_grow_with_the_file_and_not_its_square(output, monkeypatch):
    sizes, microban = [], load_collection("microban")
    for name in ("replace", "append"):
        write = getattr(FileWriter, name)
        monkeypatch.setattr(
            FileWriter, name, lambda self, data, write=write: (sizes.append(len(data)), write(self, data))
        )
    for moves in ("R", "L"):
        sizes.clear()
        with open_solution_file(output, {"microban": microban}, overwrite=False, on_problem=complain) as file:
            for number in range(40, 0, -1):
                file.save({number: solved(moves)})
        assert output.stat().st_size <= sum(sizes) <= 3 * output.stat().st_size
    assert solutions(output) == [("R", "L")] * 40


@settings(max_examples=15)
@given(st.permutations([1, 2, 3, 4]), st.sets(st.integers(1, 4)), st.sampled_from(["", "Set"]))
def test_a_kill_after_any_save_loses_nothing_and_the_next_run_tidies(tmp_path_factory, order, earlier, title):
    microban, folder = load_collection("microban"), tmp_path_factory.mktemp("runs")
    source = replace(microban, title=title or "out", levels=microban.levels[:4], notes=title)
    path, killed = folder / "out.sok", tmp_path_factory.mktemp("killed") / "out.sok"
    with open_solution_file(path, {"-": source}, overwrite=False, on_problem=complain) as file:
        file.save({number: solved("R") for number in earlier})
    expected = {source.level(number).rows: ("R",) for number in earlier}
    with open_solution_file(path, {"-": source}, overwrite=False, on_problem=complain) as file:
        for number in order:
            file.save({number: solved("L")})
            rows = source.level(number).rows
            expected[rows] = (*expected.get(rows, ()), "L")
            killed.write_bytes(path.read_bytes())
            with open_solution_file(killed, {"-": source}, overwrite=False, on_problem=complain):
                found = [(level.rows, level.solutions) for level in load_collection(killed).levels]
                assert dict(found) == expected
            assert sorted(solutions(killed)) == sorted(expected.values())
    numbers = [*sorted(earlier), *sorted({1, 2, 3, 4} - earlier)]
    levels = tuple(reduce(with_solution, expected[level.rows], level) for level in map(source.level, numbers))
    assert path.read_text() == write_collection(replace(source, levels=levels))


def test_a_level_that_the_source_repeats_stays_repeated(output):
    source = read_collection("#####\n#@$.#\n#####\n\n" * 2)
    with open_solution_file(output, {"-": source}, overwrite=False, on_problem=complain) as file:
        file.save({1: SolveResult(status=Status.TIMEOUT), 2: solved("R")})
    with open_solution_file(output, {"-": source}, overwrite=False, on_problem=complain):
        pass
    assert solutions(output) == [(), ("R",)]


@pytest.mark.parametrize(("levels", "style"), [("2", ()), ("2,3", ()), ("2,3", ("--json",))])
def test_on_a_full_disk_every_solution_is_printed(cli, output, fill_disk, levels, style):
    cli(*SOLVE, "--level", 1, "--output", output)
    before, microban = output.read_bytes(), load_collection("microban")
    fill_disk(lambda: True)
    status, out, err = cli(*SOLVE, "--level", levels, "--output", output, *style)
    lines = [json.loads(line)["solution"] if style else line for line in out.splitlines()]
    printed = [line for line in lines if line and set(line.lower()) <= set("lurd")]
    for number, moves in zip(levels.split(","), printed, strict=True):
        assert verify(microban.level(int(number)), moves).valid
    assert (status, output.read_bytes()) == (2, before)
    assert f"cannot write {output}: {os.strerror(errno.ENOSPC)}" in err


@pytest.mark.parametrize("failing", [1, 2, 3])
def test_what_could_not_be_saved_is_saved_once_there_is_room(output, fill_disk, failing):
    full = set()
    fill_disk(lambda: full)
    with open_solution_file(
        output, {"microban": load_collection("microban")}, overwrite=False, on_problem=complain
    ) as file:
        for number in (1, 2, 3):
            full.update({failing} & {number})
            file.save({number: solved("R" * number)})
            assert file.unsaved == full
            full.clear()
    assert (file.unsaved, solutions(output)) == (set(), [("R",), ("RR",), ("RRR",)])
