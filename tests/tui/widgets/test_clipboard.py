import shutil
import sys

import pytest

from tui.widgets.clipboard import _copy_to_system


@pytest.mark.skipif(sys.platform != "linux", reason="a shell script stands in for X's program")
def test_the_text_reaches_the_clipboard_program_whose_errors_stay_off_the_screen(
    tmp_path, monkeypatch, capfd
):
    (tmp_path / "xsel").write_text(f"#!/bin/sh\n{shutil.which('cat')} > copied\necho no display >&2\n")
    (tmp_path / "xsel").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "none")
    _copy_to_system("Title: Låda, ящик\n#@$.#".encode())
    assert (tmp_path / "copied").read_text("utf-8") == "Title: Låda, ящик\n#@$.#"
    assert capfd.readouterr() == ("", "")
