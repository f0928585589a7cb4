"""Run the tests of the solver and the strong bots under the address and UB sanitizers.

The extension is rebuilt with gcc in a copy of the checkout. Any arguments go to pytest.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
FLAGS = (
    *("-std=c11", "-O1", "-g", "-shared", "-fPIC", "-DPy_LIMITED_API=0x030B0000"),
    *("-Wall", "-Wextra", "-Werror"),
    *("-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
)


def main() -> int:
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    with tempfile.TemporaryDirectory() as name:
        copy, leftovers = Path(name), shutil.ignore_patterns("*.so", "__pycache__")
        for folder in ("marias", "tests"):
            shutil.copytree(CHECKOUT / folder, copy / folder, ignore=leftovers)
        solver = copy / "marias/bots/solver"
        sources, headers = sorted(solver.glob("c/*.c")), sysconfig.get_path("include")
        output = ("-lm", "-o", solver / "_native.abi3.so")
        subprocess.run(["gcc", *FLAGS, "-isystem", headers, *sources, *output], check=True)
        # The interpreter itself leaves memory to the system when it exits.
        settings = {"LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0", "PYTHONPATH": name}
        tests = ["-q", "--capture=sys", "tests/bots/solver", "tests/bots/strong", *sys.argv[1:]]
        tests.append("--ignore=tests/bots/strong/test_training.py")  # It compiles its own code.
        command = [sys.executable, "-m", "pytest", *tests]
        return subprocess.run(command, cwd=copy, env=os.environ | settings).returncode


if __name__ == "__main__":
    sys.exit(main())
