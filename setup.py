"""Declares the solver's C extension. Everything else is in setup.cfg."""

import sysconfig
from pathlib import Path

from setuptools import Extension, setup

SOURCES = Path("marias/bots/solver/c")

# One binary serves Python 3.11 and every later one, but a free-threaded build has no such ABI.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")

solver = Extension(
    "marias.bots.solver._native",
    sources=sorted(map(str, SOURCES.glob("*.c"))),
    depends=sorted(map(str, SOURCES.glob("*.h"))),
    libraries=["m"],
    extra_compile_args=["-std=c11", "-O3", "-fvisibility=hidden"],
    define_macros=[("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else [],
    py_limited_api=STABLE_ABI,
    # Without a compiler the package still installs, and uses the solver written in Python.
    optional=True,
)

setup(
    ext_modules=[solver], options={"bdist_wheel": {"py_limited_api": "cp311"}} if STABLE_ABI else {}
)
