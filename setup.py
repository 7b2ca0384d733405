"""Compiles the kernels: every module under a `kernels` package of `engine`."""

import contextlib
import gc
import os
import re
import sys
import sysconfig
import tempfile
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "infer_types": True,
    "auto_pickle": False,
    "binding": False,  # plain built-in functions need far less C than ones that `inspect` can read
    # A kernel's C methods report failure by return value, so no call needs an exception check.
    "legacy_implicit_noexcept": True,
}
Errors.LEVEL = 3  # or that last directive prints a warning for every method
gc.set_threshold(100_000)  # or Cython spends a quarter of its time looking for garbage in its syntax trees

C_FOLDER = "build/cython"
RUNTIME = "engine._runtime"  # Cython's helper functions, compiled once for all the kernels

# Most of a kernel's C is glue, which is not worth optimising. GLUE must not say `cold`, as Cython's own
# CYTHON_SMALL_CODE does, since that spreads to the loops that the glue calls.
PRELUDE = """
#if defined(__clang__)
#define GLUE __attribute__((optnone))
#elif defined(__GNUC__)
#define GLUE __attribute__((optimize("O0")))
#else
#define GLUE
#endif
#define CYTHON_SMALL_CODE GLUE
/* Long inline short cuts for Python objects, which the hot loops never touch. */
#define CYTHON_COMPRESS_STRINGS 0
#define CYTHON_FAST_THREAD_STATE 0
#define CYTHON_UNPACK_METHODS 0
#define CYTHON_USE_DICT_VERSIONS 0
#define CYTHON_USE_PYLONG_INTERNALS 0
#define CYTHON_VECTORCALL_TPNEW 0
"""
# In Cython's C, `pw` unpacks a call's arguments, `tp` makes or frees an object, and `pf` is a def's body.
WRAPPER = re.compile(r"^static (?=[\w *]*\b__pyx_(pw|tp)_\w+\()", re.MULTILINE)
DEF_BODY = re.compile(r"^static ([\w *]*\b__pyx_pf_.*\{\n(?s:.*?)^\}$)", re.MULTILINE)
LOOP = re.compile(r"\b(for|while) \(")
INLINE_HELPER = re.compile(r"^static CYTHON_INLINE (?=[\w *]*\b__Pyx_\w+\()", re.MULTILINE)

MOST_PROCESSES = 16
NO_COMPILER = """puzzletui needs a C compiler, and none works here. Install one, then try again:
  Debian, Ubuntu   sudo apt install build-essential
  Fedora           sudo dnf install gcc
  macOS            xcode-select --install
  Windows          Microsoft C++ Build Tools, with "Desktop development with C++"
If CC or CFLAGS is set, check it."""
NO_HEADERS = """puzzletui needs Python's C headers, and Python.h is missing. Install them, then try again:
  Debian, Ubuntu   sudo apt install python{0}.{1}-dev
  Fedora           sudo dnf install python{0}.{1}-devel""".format(*sys.version_info)


class BuildKernels(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or min(os.cpu_count() or 1, MOST_PROCESSES)

    def build_extensions(self) -> None:
        self._require_header("stdlib.h", NO_COMPILER)
        self._require_header("Python.h", NO_HEADERS)
        self._translate()
        with tempfile.TemporaryDirectory() as headers:
            if self.compiler.compiler_type != "msvc":
                self._precompile_python_h(headers)
            for extension in self.extensions:
                extension.extra_compile_args = self._flags()
                extension.include_dirs = [headers, *extension.include_dirs]
            super().build_extensions()

    def build_extension(self, ext: Extension) -> None:
        built = Path(self.get_ext_fullpath(ext.name))
        if not built.exists() or built.stat().st_mtime < Path(ext.sources[0]).stat().st_mtime:
            say(f"compiling {self.extensions.index(ext) + 1}/{len(self.extensions)} {ext.name}")
        super().build_extension(ext)

    def _require_header(self, header: str, advice: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text(f"#include <{header}>\nint probe;\n")
            try:
                self.compiler.compile([str(probe)], output_dir=folder)
            except (CCompilerError, ExecError, PlatformError, OSError) as error:
                raise SystemExit(f"{error}\n\n{advice}") from error

    def _precompile_python_h(self, folder: str) -> None:
        """GCC takes a Python.h.gch that it finds first and that suits the flags. Clang does not look."""
        header = Path(folder, "header.c")
        header.write_text("#include <Python.h>\n")
        flags = ["-x", "c-header", "-DPY_SSIZE_T_CLEAN="]  # Cython defines that before it includes Python.h
        with contextlib.suppress(CCompilerError):  # as for two processors at once, on macOS
            [compiled] = self.compiler.compile(
                [str(header)], folder, extra_preargs=flags, extra_postargs=self._flags()
            )
            Path(compiled).rename(Path(folder, "Python.h.gch"))

    def _translate(self) -> None:
        """Here rather than in `setup()`, so that asking for metadata or an sdist translates nothing."""
        say("translating to C")
        for c_file in Path(C_FOLDER).rglob("*.c"):
            if c_file.stat().st_mtime < Path(__file__).stat().st_mtime:
                c_file.unlink()  # Cython notices changed sources, but not changed settings
        translated = cythonize(
            self.extensions,
            build_dir=C_FOLDER,
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=RUNTIME,
            shared_utility_features_disabled=["MemoryView"],  # the kernels use pointers
            nthreads=self.parallel if self.parallel > 1 else 0,
            quiet=True,
        )
        by_name = {extension.name: extension for extension in translated}
        for extension in self.extensions:
            found = by_name[extension.name]  # with the headers that it includes
            extension.sources, extension.depends = found.sources, found.depends
            extension.include_dirs = found.include_dirs
            mark_glue(Path(extension.sources[0]))

    def _flags(self) -> list[str]:
        if self.compiler.compiler_type == "msvc":
            return ["/O2"]
        chosen = {flag[:2] for flag in os.environ.get("CFLAGS", "").split()}
        flags = [flag for flag in ("-O3", "-g0") if flag[:2] not in chosen]
        if sysconfig.get_platform().endswith(("x86_64", "amd64")):  # the target, also in a cross build
            flags.append("-mpopcnt")
        return [*flags, "-Wno-sign-compare", "-Wno-unused-function"]


def mark_glue(c_file: Path) -> None:
    """Leaves the optimiser the C methods and the defs that loop. This changes no function's meaning."""
    stamp, code = c_file.read_text(encoding="utf-8").split("\n", 1)  # Cython knows its files by line 1
    if code.startswith(PRELUDE):
        return
    code = WRAPPER.sub("static GLUE ", code)
    code = DEF_BODY.sub(lambda body: body[0] if LOOP.search(body[0]) else f"static GLUE {body[1]}", code)
    code = INLINE_HELPER.sub("static ", code)  # the compiler still inlines the small ones
    c_file.write_text(f"{stamp}\n{PRELUDE}{code}", encoding="utf-8")


def say(step: str) -> None:
    print(f"  {step}\n", end="", file=sys.stderr, flush=True)  # one write, since threads share the stream


def kernels() -> list[Extension]:
    if os.environ.get("PUZZLETUI_SKIP_KERNELS"):  # the Makefile builds them in a step of their own
        return []
    sources = sorted(path for path in Path("engine").glob("*/kernels/**/*.py") if path.stem != "__init__")
    modules = [Extension(".".join(path.with_suffix("").parts), [path.as_posix()]) for path in sources]
    return [Extension(RUNTIME, []), *modules]


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(ext_modules=kernels(), cmdclass={"build_ext": BuildKernels})
