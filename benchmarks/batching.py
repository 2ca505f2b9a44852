"""How many more cases a second a compiled runtime compares in batches than one by one.

python benchmarks/batching.py xnnpack aoti
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

# The first pays for the compiler's imports, and is not counted.
OPS = ("abs.default", "cos.default", "maximum.default", "mm.default", "sum.dim_IntList")
TARGET = 10


def cases_a_second(runtime: str, folder: Path, *flags: str) -> float:
    results = folder / "results.json"
    options = ["--runtime", runtime, "--ops", ",".join(OPS), "--jobs=1", "--json", str(results)]
    command = [sys.executable, "-m", "srgen", "test", "--quiet", *options, *flags]
    subprocess.run(command, cwd=folder, check=True)
    ops = json.loads(results.read_bytes())["ops"][1:]
    compared = sum(op["cases"]["passed"] + op["cases"]["known"] for op in ops)
    return float(compared / sum(op["seconds"] for op in ops))


def main() -> int:
    ratios = []
    for runtime in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:  # so nothing is cached
            alone = cases_a_second(runtime, Path(folder), "--case=base")
            together = cases_a_second(runtime, Path(folder))
        ratios.append(together / alone)
        print(f"{runtime}: {together:.2f} against {alone:.2f} cases a second, or {ratios[-1]:.1f}x")
    return 0 if min(ratios) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
