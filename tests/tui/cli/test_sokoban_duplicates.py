import json
import zipfile

import pytest

from engine.jobs import Ending, Limits
from engine.sokoban import load_collection
from engine.sokoban.library.duplicates import DuplicateFinder
from engine.sokoban.play.symmetry import CLOCKWISE
from tests.engine.sokoban.samples import BROKEN, LOST, ONE_PUSH, TWO_PUSHES

MIRRORED = "#####\n#.$@#\n#####\n"


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, *levels):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("\n".join(levels))

    return write


def groups(output):
    return [
        [(each["source"], each["level"]) for each in json.loads(line)["levels"]]
        for line in output.splitlines()
    ]


def test_groups_span_files_folders_zips_and_bundled_collections(cli, write):
    turned = "\n".join(CLOCKWISE.rows(load_collection("microban").level(7).rows))
    write("a.xsb", ONE_PUSH, LOST, MIRRORED)
    write("more/b.xsb", TWO_PUSHES, turned)
    write("more/readme.txt", "Enjoy!")
    with zipfile.ZipFile("c.zip", "w") as archive:
        archive.writestr("c.xsb", MIRRORED)
    status, output, _ = cli("sokoban", "duplicates", "a.xsb", "more", "c.zip", "microban", "--json")
    assert status == 0
    assert groups(output) == [
        [("a.xsb", 1), ("a.xsb", 3), ("c.zip/c.xsb", 1), ("microban", 44)],
        [("more/b.xsb", 2), ("microban", 7)],
    ]


def test_output_for_people(cli, write):
    write("a.xsb", ONE_PUSH + "Title: [b]One\n", BROKEN, MIRRORED, BROKEN)
    assert cli("sokoban", "duplicates", "a.xsb") == (
        0,
        "a.xsb, level 1: [b]One\na.xsb, level 3\n\n"
        "a.xsb, level 2  (not playable)\na.xsb, level 4  (not playable)\n\n"
        "2 duplicates in 2 groups, among 4 levels in 1 collection.\n",
        "",
    )


def test_a_file_is_no_duplicate_of_itself(cli, write):
    write("more/a.xsb", TWO_PUSHES)
    sources = "more", "more/a.xsb", "./more/../more/a.xsb", "microban", "Microban"
    assert cli("sokoban", "duplicates", *sources) == (
        0,
        "No duplicates among 156 levels in 2 collections.\n",
        "",
    )


@pytest.mark.parametrize("bad", ["gone.xsb", "prose.txt"])
def test_a_bad_source_does_not_stop_the_rest(cli, write, bad):
    write("a.xsb", ONE_PUSH, MIRRORED)
    write("prose.txt", "Enjoy!")
    status, output, errors = cli("sokoban", "duplicates", bad, "a.xsb", "--json")
    assert (status, groups(output)) == (2, [[("a.xsb", 1), ("a.xsb", 2)]])
    assert bad in errors


def test_a_folder_without_levels_is_bad_input(cli, tmp_path):
    (tmp_path / "empty").mkdir()
    assert cli("sokoban", "duplicates", "empty") == (2, "", "puzzletui: empty: no Sokoban level found\n")


def test_misread_levels_are_named_and_never_grouped(cli, write):
    write("a.xsb", "######\n#@$x.#\n######\n", TWO_PUSHES)
    write("b.xsb", "######\n#@$x.#\n######\n")
    status, output, errors = cli("sokoban", "duplicates", "a.xsb", "b.xsb", "--json")
    assert (status, output) == (0, "")
    assert "b.xsb: level 1 is not compared: line 2, column 4" in errors


def test_many_files_give_the_same_on_several_cores(cli, write):
    for number in range(40):
        write(
            f"many/{number}.xsb",
            f"{'#' * (5 + number % 20)}\n#@${' ' * (number % 20)}.#\n{'#' * (5 + number % 20)}",
        )
    write("many/readme.txt", "Enjoy!")
    alone, together = (cli("sokoban", "duplicates", "many", "--json", "--jobs", jobs) for jobs in (1, 2))
    assert alone == together
    assert groups(alone[1]) == [[(f"many/{n}.xsb", 1), (f"many/{n + 20}.xsb", 1)] for n in range(20)]


def test_an_early_end_keeps_what_was_found(write):
    write("a.xsb", ONE_PUSH, MIRRORED)
    found = DuplicateFinder(["a.xsb", "microban"], limits=Limits(work=1)).run()
    assert (found.ending, found.levels, len(found.groups)) == (Ending.WORK, 2, 1)


@pytest.mark.parametrize("files", [2, 32], ids=["here", "in processes"])
def test_titles_are_read_in_the_encoding_given(cli, tmp_path, files):
    for number in range(files):
        (tmp_path / f"{number}.xsb").write_text(f"{ONE_PUSH}\nTitle: 推箱子\n", encoding="gbk")
    status, output, errors = cli("sokoban", "duplicates", ".", "--encoding", "gbk", "--jobs", 2, "--json")
    assert (status, errors) == (0, "")
    assert [level["title"] for level in json.loads(output)["levels"]] == ["推箱子"] * files
    status, _, errors = cli("sokoban", "duplicates", ".", "--encoding", "nonsense")
    assert (status, errors.count("nonsense")) == (2, 1)
