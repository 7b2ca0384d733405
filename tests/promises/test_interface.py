"""Today's code accepts all that each release did. Additions are free."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from engine.sokoban import Collection, load_collection, write_collection
from tests.promises import commands, names

HERE = Path(__file__).resolve().parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/names.txt"))
RUNS = [
    pytest.param(run, released, id=f"{release} {run}")
    for release in RELEASES
    for run, released in json.loads((HERE / release / "runs.json").read_text(encoding="utf-8")).items()
]


def lines(release, name):
    return (HERE / release / name).read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_name_works_as_it_did(release):
    assert {line: why for line in lines(release, "names.txt") if (why := names.breaks(line))} == {}


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_command_flag_and_choice_is_accepted(release):
    assert list(commands.breaks(lines(release, "commands.txt"), list(commands.accepted()))) == []


@pytest.mark.parametrize(("run", "released"), RUNS)
def test_a_run_keeps_its_exit_status_and_json_keys(run, released, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    today = commands.outcome(run)
    assert today["status"] == released["status"]
    assert commands.lost_keys(released["keys"], today["keys"]) == []


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_an_interrupted_run_exits_130_after_printing_what_it_found(tmp_path):
    levels = load_collection("microban").level(2), load_collection("sasquatch").level(50)
    source = tmp_path / "easy-then-hard.sok"
    source.write_text(write_collection(Collection(levels)), encoding="utf-8")
    program = [sys.executable, "-c", "from tui.cli.main import main; main()"]
    arguments = ["sokoban", "solve", source, "--optimal", "moves", "--jobs", "1", "--json"]
    with subprocess.Popen([*program, *arguments], cwd=HERE.parents[1], stdout=subprocess.PIPE) as process:
        try:
            assert json.loads(process.stdout.readline())["status"] == "solved"
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()
