import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tui.cli.main import run

PROGRAM = [sys.executable, "-c", "from tui.cli.main import main; main()"]
ROOT = Path(__file__).resolve().parents[3]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and devices")


@pytest.fixture
def complete(monkeypatch, capsys, tmp_path):
    """What bash is told after these words; the last is the one being typed."""
    (tmp_path / "mine.xsb").touch()
    monkeypatch.chdir(tmp_path)

    def ask(line):
        monkeypatch.setenv("_PUZZLETUI_COMPLETE", "bash_complete")
        monkeypatch.setenv("COMP_WORDS", f"puzzletui {line}")
        monkeypatch.setenv("COMP_CWORD", str(line.count(" ") + 1))
        with pytest.raises(SystemExit):
            run([])
        return [offer.removeprefix("plain,") for offer in capsys.readouterr().out.split()]

    return ask


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("so", ["sokoban"]),
        ("mi", ["microban", "microban2", "mine.xsb"]),
        ("min", ["file,min"]),
        ("--d", ["--dict"]),
        ("--dict e", ["english-game", "english"]),
        ("mine.xsb --dict e", ["english-game", "english"]),
        ("mine.xsb a", ["article"]),
        ("sokoban so", ["solve"]),
        ("sokoban solve mi", ["microban", "microban2", "mine.xsb"]),
        ("sokoban verify microban min", ["file,min"]),
        ("ruzzle words --dict /usr/", ["file,/usr/"]),
        ("ruzzle words --values v", ["file,v"]),
        ("ruzzle score b", ["file,b"]),
    ],
)
def test_completion(complete, line, offers):
    assert complete(line) == offers


def finish(*arguments, **streams):
    done = subprocess.run([*PROGRAM, *arguments], cwd=ROOT, stderr=subprocess.PIPE, text=True, **streams)
    return done.returncode, done.stderr


@posix
def test_a_closed_pipe_ends_a_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        assert finish("sokoban", "list", "microban", stdout=pipe) == (-signal.SIGPIPE, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_line_of_error():
    with Path("/dev/full").open("w") as full:
        status, errors = finish("sokoban", "list", "microban", "--json", stdout=full)
    assert (status, errors) == (2, "puzzletui: No space left on device\n")


@posix
def test_the_app_refuses_to_draw_into_a_pipe():
    status, errors = finish(stdin=subprocess.DEVNULL, timeout=60)
    assert status == 2
    assert "needs a terminal" in errors
