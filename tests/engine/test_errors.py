from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from engine.errors import NotCompiledError, require_compiled


def test_a_package_of_kernels_is_refused_until_each_is_compiled(tmp_path):
    (tmp_path / "core").mkdir()
    for name in ("__init__.py", "core/maze.py", "core/walks.py", f"core/maze{EXTENSION_SUFFIXES[0]}"):
        (tmp_path / name).touch()
    with pytest.raises(NotCompiledError, match=r"walks\.py is not compiled"):
        require_compiled(str(tmp_path / "__init__.py"))
    (tmp_path / f"core/walks{EXTENSION_SUFFIXES[0]}").touch()
    require_compiled(str(tmp_path / "__init__.py"))
