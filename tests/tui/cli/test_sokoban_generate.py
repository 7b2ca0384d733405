import json
import shlex
import signal

import pytest

from engine.errors import FileError
from engine.sokoban import Generator, Level, load_collection, read_collection, verify
from engine.storage.files import FileWriter

SMALL = ("sokoban", "generate", "--size", "6x7", "--boxes", 2, "--work", 60, "--jobs", 2)
ROOM = "#######\n#     #\n#@$ . #\n#  #  #\n#     #\n#######\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "room.xsb").write_text(ROOM)


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_levels_replay_and_the_files_own_command_repeats_them(cli, tmp_path):
    status, output, _ = cli(*SMALL, "--count", 3, "--most-pushes", 9, "--json", "--output", "new.sok")
    saved = load_collection("new.sok")
    assert (status, len(saved.levels)) == (0, 3)
    for number, (line, level) in enumerate(zip(records(output), saved.levels, strict=True), 1):
        replay = verify(Level(line["rows"]), line["solution"])
        assert (replay.valid, replay.pushes, replay.moves) == (True, line["pushes"], line["moves"])
        assert (level.title, list(level.rows)) == (f"Generated {number}", line["rows"])
        assert level.solutions == (line["solution"],)
        assert (level.box_count, level.height <= 6, level.width <= 7, replay.pushes <= 9) == (2, *[True] * 3)
    again = shlex.split(saved.notes.removeprefix("Made by puzzletui"))
    assert cli(*again) == (0, (tmp_path / "new.sok").read_text(), "")


def test_a_level_grows_harder_around_its_locks(cli):
    arguments = "room.xsb", "--lock", "2,1-2", "--lock", "0-5,3", "--work", 200, "--seed", 1, "--jobs", 1
    status, output, _ = cli("sokoban", "generate", *arguments)
    (level,) = read_collection(output).levels
    assert status == 0
    assert any("@$ " in row for row in level.rows)
    assert verify(level, level.solutions[0]).pushes > 2


def test_an_interrupted_run_keeps_its_best_level(cli, monkeypatch):
    checkpoint = Generator._checkpoint

    def interrupt_once_found(self, *arguments):
        if self.progress.best:
            signal.getsignal(signal.SIGINT)()
        return checkpoint(self, *arguments)

    monkeypatch.setattr(Generator, "_checkpoint", interrupt_once_found)
    fixed = "--seed", 1, "--jobs", 1  # a first find may have a useless box, and is then dropped
    status, output, _ = cli(*SMALL, *fixed, "--work", 10**9, "--count", 5, "--json", "--output", "new.sok")
    assert (status, len(records(output))) == (130, 1)
    assert load_collection("new.sok").level(1).solutions == (records(output)[0]["solution"],)


def test_a_failed_save_loses_no_level(cli, monkeypatch):
    def full(*_):
        raise FileError("the disk is full")

    monkeypatch.setattr(FileWriter, "append", full)
    status, output, errors = cli(*SMALL, "--seed", 1, "--count", 2, "--output", "new.sok")
    assert (status, len(read_collection(output).levels), len(load_collection("new.sok").levels)) == (2, 2, 1)
    assert "the disk is full" in errors


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size 8x8", "Give --size and --boxes"),
        ("--size 8 --boxes 1", "'8' is not a size"),
        ("--size 3x3 --boxes 1", "3x3 has no room"),
        ("--size 5x5 --boxes 9", "not 9"),
        ("--size 8x8 --boxes 1 --lock 1,1", "need a SOURCE"),
        ("--size 8x8 --boxes 1 --output room.xsb", "add --overwrite"),
        ("room.xsb --output room.xsb --overwrite", "is the source"),
        ("room.xsb --boxes 2", "one or the other"),
        ("room.xsb --lock 6,0", "outside the 6x7 board"),
        ("room.xsb --lock 3-1,0", "runs backwards"),
        ("room.xsb --lock a", "'a' is not a square"),
        ("microban", "--level"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(cli, tmp_path, arguments, cause):
    status, output, errors = cli("sokoban", "generate", *arguments.split())
    assert (status, output, (tmp_path / "room.xsb").read_text()) == (2, "", ROOM)
    assert cause in errors
