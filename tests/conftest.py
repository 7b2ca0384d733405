import inspect
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tui.cli.main import run

settings.register_profile(
    "quick", max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def reference_folder():
    return Path(os.environ.get("PUZZLETUI_REFERENCE", Path(__file__).resolve().parents[2] / "shared"))


def forbid_skip(report):
    """CI with the reference data has all that any test needs, so a skip there is a check gone missing."""
    in_ci = os.environ.get("CI", "").lower() in ("true", "1")
    if report.skipped and not hasattr(report, "wasxfail") and in_ci and reference_folder().is_dir():
        path, line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI with the reference data. {path}:{line}: {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return forbid_skip((yield))


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's levels, word lists and expected figures."""
    folder = reference_folder()
    if not (folder / "expected").is_dir():
        pytest.skip(f"no reference data in {folder}; set PUZZLETUI_REFERENCE")
    return folder


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PUZZLETUI_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session", autouse=True)
def no_installed_lists():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("engine.ruzzle.words.installed.SYSTEM_FOLDERS", {})
        patch.delenv("DICPATH", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def commands_are_not_charged_for_the_test_process():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tui.cli.running._resident_bytes", lambda: 0)
        yield


@pytest.fixture(autouse=True)
def no_saved_progress(private_home):
    shutil.rmtree(Path(os.environ["PUZZLETUI_HOME"], "data"), ignore_errors=True)


@pytest.fixture(autouse=True)
def cheap_frames(request, monkeypatch):
    """For Pilot tests. Those marked `every_frame` draw as the real app does."""
    if inspect.iscoroutinefunction(
        getattr(request.node, "function", None)
    ) and not request.node.get_closest_marker("every_frame"):
        from tests.tui.frames import draw_on_demand

        draw_on_demand(monkeypatch)


@pytest.fixture
def cli(capsys):
    """Runs the command line and returns its exit status, standard output and standard error."""

    def invoke(*arguments):
        status = run([str(argument) for argument in arguments])
        captured = capsys.readouterr()
        return status, captured.out, captured.err

    return invoke
