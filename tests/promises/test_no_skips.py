"""The rule in `tests/conftest.py` that makes a skip a failure, tried on a suite that skips in every way."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SKIPPING = """
import pytest

@pytest.mark.skipif(True, reason="marked")
def test_marked(): ...

def test_called():
    pytest.skip("called")

def test_in_a_fixture(reference): ...

@pytest.mark.xfail
def test_expected_to_fail():
    assert False

def test_sound(): ...
"""


@pytest.mark.parametrize(
    ("ci", "reference", "workers", "status", "summary"),
    [
        ("true", ".", 0, 1, "1 failed, 1 passed, 1 xfailed, 3 errors"),
        ("true", ".", 1, 1, "1 failed, 1 passed, 1 xfailed, 3 errors"),
        ("true", "absent", 0, 0, "1 passed, 4 skipped, 1 xfailed"),
        ("", ".", 0, 0, "1 passed, 4 skipped, 1 xfailed"),
    ],
)
def test_a_skip_fails_only_in_ci_with_the_reference_data(tmp_path, ci, reference, workers, status, summary):
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path)
    (tmp_path / "test_tests.py").write_text(SKIPPING)
    (tmp_path / "test_module.py").write_text("import pytest\npytest.importorskip('no_such_module')\n")
    settings = {
        "CI": ci,
        "PUZZLETUI_REFERENCE": str(tmp_path / reference),
        "PYTHONPATH": str(ROOT),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    options = ["-q", "-p", "xdist.plugin", f"-n{workers}", "--continue-on-collection-errors"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )
    assert (run.returncode, summary in run.stdout) == (status, True), run.stdout + run.stderr
