import os
import shutil

import pytest

from tui.widgets.clipboard import _copy_with_a_program


@pytest.mark.skipif(os.name != "posix", reason="a shell script stands in for the program")
@pytest.mark.parametrize(("program", "encoding"), [("clip.exe", "utf-16-le"), ("xsel", "utf-8")])
def test_each_program_gets_the_encoding_that_it_reads(tmp_path, monkeypatch, program, encoding):
    (tmp_path / program).write_text(f"#!/bin/sh\n{shutil.which('cat')} > copied\n")
    (tmp_path / program).chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    _copy_with_a_program("Title: Låda, ящик")
    assert (tmp_path / "copied").read_bytes().decode(encoding) == "Title: Låda, ящик"
