import errno
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from engine.errors import FileError
from engine.storage.files import FileWriter, write_file

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")
HOLD = """
import pathlib, sys
from engine.storage.files import FileWriter
with FileWriter(pathlib.Path(sys.argv[1])) as writer:
    writer.replace(b"first")
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.storage.files._PATIENCE_SECONDS", 0)
    return tmp_path / "kept"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("write", [FileWriter.replace, FileWriter.append])
def test_a_failed_write_leaves_the_old_file(path, monkeypatch, write):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_file(path, b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(FileError, match="No space"), FileWriter(path) as writer:
        write(writer, b"new")
    assert contents(path.parent) == {"kept": b"old"}


def test_a_second_writer_is_refused_until_the_first_is_killed(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD, path], **pipes) as first:
        first.stdout.readline()
        with pytest.raises(FileError, match="kept is in use"):
            write_file(path, b"second")
        first.kill()
    assert path.read_bytes() == b"first"
    write_file(path, b"second")
    assert contents(path.parent) == {"kept": b"second"}


def test_writers_that_come_and_go_never_overlap(path):
    def count(_):
        done = 0
        while done < 25:
            with suppress(FileError), FileWriter(path):
                path.write_text(str(int(path.read_text()) + 1))
                done += 1

    path.write_text("0")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(count, range(3)))
    assert path.read_text() == "75"


@pytest.mark.parametrize("write", [FileWriter.replace, FileWriter.append])
def test_another_programs_change_is_kept(path, write):
    with FileWriter(path) as writer:
        writer.replace(b"mine")
        path.write_bytes(b"an editor's")
        with pytest.raises(FileError, match="another program"):
            write(writer, b"more")
    assert path.read_bytes() == b"an editor's"


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_a_file_keeps_its_permissions_its_link_and_its_lock_by_any_name(path, mode):
    link = path.with_name("link")
    link.symlink_to(path)
    path.write_bytes(b"old")
    path.chmod(mode)
    with FileWriter(link) as writer:
        writer.replace(b"new")
        with pytest.raises(FileError, match="in use"):
            write_file(path, b"other")
    assert (stat.S_IMODE(path.stat().st_mode), path.read_bytes(), link.is_symlink()) == (mode, b"new", True)


def test_a_new_file_has_the_usual_permissions_and_any_name(path):
    long = path.with_name("n" * 250 if sys.platform != "win32" else "n" * 80)
    path.touch()
    write_file(long, b"new")
    assert (long.stat().st_mode, long.read_bytes()) == (path.stat().st_mode, b"new")


@posix
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("answer", ["ENOLCK", "ENOSYS", "ENOTSUP", "EOPNOTSUPP", "EINVAL"])
@pytest.mark.parametrize("crashed", [False, True])
def test_a_file_system_without_locks_is_usable(path, monkeypatch, answer, crashed):
    def unsupported(*_):
        raise OSError(getattr(errno, answer), answer)

    if crashed:
        path.with_name(".kept.lock").touch()
    monkeypatch.setattr("fcntl.flock", unsupported)
    write_file(path, b"new")
    assert contents(path.parent) == {"kept": b"new"}


def test_a_missing_folder_is_not_made(path):
    with pytest.raises(FileError, match="cannot write"):
        write_file(path / "inner", b"new")
    assert not path.exists()


@posix
def test_a_pipe_is_written_to_and_not_replaced(path):
    os.mkfifo(path)
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(path.read_bytes)
        write_file(path, b"through")
    assert (received.result(), path.is_fifo()) == (b"through", True)
