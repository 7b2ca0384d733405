import json
import signal
import subprocess
import sys

import pytest

from engine.sokoban import Analyzer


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
    notes = {"author": "", "notes": "", "solutions": [], "snapshots": []}
    assert records(done.stdout) == [
        {"level": 1, "title": "T", "rows": rows, "boxes": 1, "problems": [], **notes}
    ]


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
    assert "Box A at (1,2) -> goal A at (1,3)" in output
    assert "    0 1 2 3 4\n  0 ##########\n  1 ##@ $A.A##\n" in output
    record = json.loads(cli("sokoban", "analyze", "microban", "--level", 44, "--json")[1])
    assert [each["label"] for each in record["assignment"]] == ["A"]


@pytest.mark.parametrize(("selection", "cause"), [("0", "no level 0"), ("9-999", "155 levels"), ("x", "'x'")])
def test_a_bad_selection_is_named(cli, selection, cause):
    status, output, error = cli("sokoban", "analyze", "microban", "--level", selection)
    assert (status, output) == (2, "")
    assert cause in error


def test_titles_cannot_send_escape_codes(cli, tmp_path):
    (tmp_path / "a.xsb").write_text("; \x1b[2J[red]\n#####\n#@$.#\n#####\n\n" + "Some notes.\n" * 20)
    for command in ("list", "analyze"):
        assert "␛[2J[red]" in cli("sokoban", command, tmp_path / "a.xsb")[1]


@pytest.fixture
def crowded(tmp_path):
    """An open 202x202 level with 4,802 boxes, and one more in a corner."""
    rows = [" $ ." * 49 + "    " if row % 2 and 2 < row < 198 else " " * 200 for row in range(200)]
    rows[0] = "$ .@".ljust(200)
    path = tmp_path / "crowded.xsb"
    path.write_text("\n".join(["#" * 202, *(f"#{row}#" for row in rows), "#" * 202]))
    return path


@pytest.mark.parametrize("model", ["sound", "static", "ordered"])
def test_out_of_time_gives_the_marks(cli, crowded, model):
    status, output, error = cli(
        "sokoban", "analyze", crowded, "--model", model, "--time-limit", 0.01, "--json"
    )
    (record,) = records(output)
    assert (status, record["ending"], record["outcome"], record["assignment"]) == (
        0,
        "time",
        "undecided",
        None,
    )
    assert len(record["dead_squares"]) == 4 + 3 * 198  # every wall but the one with a goal
    assert [(each["kind"], each["boxes"]) for each in record["deadlocks"]] == [("corner", [[1, 1]])]
    assert "--time-limit" in error


def test_an_interrupt_gives_the_marks_and_ends_the_command(cli, monkeypatch):
    run = Analyzer.run
    monkeypatch.setattr(Analyzer, "run", lambda job: signal.raise_signal(signal.SIGINT) or run(job))
    status, output, _ = cli("sokoban", "analyze", "microban")
    assert (status, output.count("Level "), "#x" in output, "Stopped." in output) == (130, 1, True, True)


def test_an_analysis_that_finishes_says_so(cli):
    _, output, error = cli("sokoban", "analyze", "microban", "--level", 1, "--json")
    assert (records(output)[0]["ending"], error) == ("done", "")


def test_list_loads_no_solver_and_no_store():
    script = (
        "import sys; from tui.cli.main import run; run(['sokoban', 'list', 'microban']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, text=True).stdout
    assert "engine.sokoban.level" in loaded.split()
    assert not {"engine.sokoban.search.solver", "engine.sokoban.csp.analysis", "sqlite3"} & set(
        loaded.split()
    )
