import threading

import pytest

from engine.errors import FileError, LimitError
from engine.files import write_file
from engine.jobs import Ending, Job, Limits


class Counter(Job):
    progress = 0

    def _work(self):
        while not (ending := self._checkpoint(self.progress)):
            self.progress += 1
        return ending


def test_a_job_says_why_it_ended():
    counter = Counter(Limits(work=50))
    assert (counter.run(), counter.progress) == (Ending.WORK, 50)
    assert Counter(Limits(seconds=0.001)).run() is Ending.TIME


def test_a_paused_job_does_nothing_and_can_be_stopped():
    counter = Counter(Limits())
    counter.pause()
    threading.Timer(0.05, counter.stop).start()
    assert (counter.run(), counter.progress, counter.seconds) == (Ending.STOPPED, 0, 0)


@pytest.mark.parametrize("limits", [{"seconds": 0}, {"seconds": float("nan")}, {"threads": 10**6}])
def test_senseless_limits_are_refused(limits):
    with pytest.raises(LimitError):
        Limits(**limits)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_file(tmp_path / "kept", b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(FileError, match="No space"):
        write_file(tmp_path / "kept", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"kept": b"old"}
