import json
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import click
import pytest

from tests.tui.cli.test_main import PROGRAM, ROOT, posix
from tui.cli import root

LEVEL = "; Склад\n#####\n#@$.#\n#####\n"


def start(*arguments, program=PROGRAM, **options):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    done = subprocess.run([*program, *arguments], cwd=ROOT, timeout=60, **streams | options)
    return done.returncode, done.stdout, done.stderr


def closing(redirections):
    return ["sh", "-c", f'exec "$@" {redirections}', "sh", *PROGRAM]


@pytest.fixture
def broken_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@posix
@pytest.mark.parametrize(
    "command", ["sokoban list -", "sokoban verify microban --level 1 -", "ruzzle score -"]
)
def test_reading_a_closed_input_is_bad_input(command):
    error = b"puzzletui: cannot read standard input: it is closed\n"
    assert start(*command.split(), program=closing("<&-")) == (2, b"", error)


@posix
def test_a_command_works_with_every_stream_closed(tmp_path):
    output = tmp_path / "out.sok"
    command = "sokoban", "solve", "microban", "--level", "2", "--output", output
    assert start(*command, program=closing("<&- >&- 2>&-"))[0] == 0
    assert "Solution" in output.read_text()


@posix
@pytest.mark.parametrize("closed", [True, False])
def test_lost_messages_change_neither_the_output_nor_the_status(closed, broken_pipe):
    options = {"program": closing("2>&-")} if closed else {"stderr": broken_pipe}
    status, output, _ = start("sokoban", "analyze", "article", "--level", "1-2", "--json", **options)
    assert (status, [json.loads(line)["level"] for line in output.splitlines()]) == (2, [1, 2])


@posix
@pytest.mark.parametrize("command", ["--help", "sokoban solve microban", "ruzzle words seropitslaneserg"])
def test_a_broken_pipe_ends_any_command_quietly(command, broken_pipe):
    assert start(*command.split(), stdout=broken_pipe) == (-signal.SIGPIPE, None, b"")


@pytest.mark.parametrize(
    "interrupt",
    [
        "raise KeyboardInterrupt",
        "raise ImportError from KeyboardInterrupt()",
        "type('Doomed', (), {'__del__': lambda _: signal.raise_signal(signal.SIGINT)})()",
    ],
)
@pytest.mark.parametrize("module", ["click", "engine.sokoban"])
def test_an_interrupt_during_an_import(module, interrupt):
    script = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
class Finder:
    def find_spec(name, *_):
        if name == {module!r}:
            {interrupt}
sys.meta_path.insert(0, Finder)
{PROGRAM[-1]}
"""
    status, output, error = start("sokoban", "list", "microban", program=[sys.executable, "-c", script])
    assert (status, output, error.strip()) == (130, b"", b"")


@pytest.mark.parametrize(
    "settings",
    [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}],
)
def test_redirected_output_is_utf8(settings, tmp_path):
    path = tmp_path / "a.xsb"
    path.write_text(LEVEL + "\n#####\n#@Ж.#\n#####\n", encoding="utf-8")
    _, output, error = start("sokoban", "analyze", path, env=os.environ | settings)
    assert "Склад".encode() in output
    assert "Ж".encode() in error


def test_click_expands_patterns_and_the_home_folder_on_windows(monkeypatch, capsys, tmp_path):
    (tmp_path / "mine.sok").write_text(LEVEL, encoding="utf-8")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["puzzletui", "sokoban", "list", "~/*.sok"])
    assert root.run() == 0
    assert "Склад" in capsys.readouterr().out
