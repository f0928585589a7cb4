"""Declares the solver's C extension. Everything else is in setup.cfg."""

from pathlib import Path

from setuptools import Extension, setup

SOURCES = Path("marias/bots/solver/c")

solver = Extension(
    "marias.bots.solver._native",
    sources=sorted(map(str, SOURCES.glob("*.c"))),
    depends=sorted(map(str, SOURCES.glob("*.h"))),
    libraries=["m"],
    extra_compile_args=["-std=c11", "-O3", "-fvisibility=hidden"],
    # One binary serves Python 3.11 and every later one.
    define_macros=[("Py_LIMITED_API", "0x030B0000")],
    py_limited_api=True,
    # Without a compiler the package still installs, and uses the solver written in Python.
    optional=True,
)

setup(ext_modules=[solver], options={"bdist_wheel": {"py_limited_api": "cp311"}})
