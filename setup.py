"""Compiles the kernels: every module in a `kernels` package under `engine`."""

import os
import platform
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "infer_types": True,
    "auto_pickle": False,
    # A kernel's C methods report failure by return value, so no call needs an exception check.
    "legacy_implicit_noexcept": True,
}
Errors.LEVEL = 3  # or that last directive prints a warning for every method


class BuildKernels(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        flags = ["/O2"] if self.compiler.compiler_type == "msvc" else ["-O3", "-g0", "-Wno-sign-compare"]
        if self.compiler.compiler_type != "msvc" and platform.machine().lower() in ("x86_64", "amd64"):
            flags.append("-mpopcnt")
        for extension in self.extensions:
            extension.extra_compile_args = flags
        super().build_extensions()


def kernels() -> list[Extension]:
    sources = sorted(path for path in Path("engine").glob("**/kernels/*.py") if path.stem != "__init__")
    return [Extension(".".join(path.with_suffix("").parts), [path.as_posix()]) for path in sources]


setup(
    ext_modules=cythonize(kernels(), build_dir="build/cython", compiler_directives=DIRECTIVES, quiet=True),
    cmdclass={"build_ext": BuildKernels},
)
