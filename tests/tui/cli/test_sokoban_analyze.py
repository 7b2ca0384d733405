import json
import subprocess
import sys

import pytest


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_list_reads_standard_input_without_textual():
    script = (
        "import sys; from tui.cli.main import run; run(sys.argv[1:]); assert 'textual' not in sys.modules"
    )
    command = [sys.executable, "-c", script, "sokoban", "list", "-", "--json"]
    done = subprocess.run(
        command, input=b"; T\r\n #####\r\n #@$.#\r\n #####", capture_output=True, check=True
    )
    rows = ["#####", "#@$.#", "#####"]
    assert records(done.stdout) == [{"level": 1, "title": "T", "rows": rows, "boxes": 1, "problems": []}]


def test_analyze_finishes_the_file_and_then_reports_the_bad_level(cli):
    status, output, error = cli("sokoban", "analyze", "article", "--json")
    broken, repaired, *_ = records(output)
    assert (status, broken["assignment"], len(repaired["assignment"])) == (2, None, 5)
    assert [1, 5] in broken["dead_squares"]
    assert "level 1" in error
    assert cli("sokoban", "list", "article")[0] == 0


def test_analyze_for_people(cli):
    status, output, _ = cli("sokoban", "analyze", "microban", "--level", "44,1-2", "--without", "ac3")
    assert (status, output.count("Lower bound")) == (0, 3)
    assert "Box 0 at (1,2) -> Target (1,3)" in output


@pytest.mark.parametrize(("selection", "cause"), [("0", "no level 0"), ("9-999", "155 levels"), ("x", "'x'")])
def test_a_bad_selection_is_named(cli, selection, cause):
    status, output, error = cli("sokoban", "analyze", "microban", "--level", selection)
    assert (status, output) == (2, "")
    assert cause in error


def test_titles_cannot_send_escape_codes(cli, tmp_path):
    (tmp_path / "a.xsb").write_text("; \x1b[2J[red]\n#####\n#@$.#\n#####")
    for command in ("list", "analyze"):
        assert "␛[2J[red]" in cli("sokoban", command, tmp_path / "a.xsb")[1]
