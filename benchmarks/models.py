"""`srgen model` on whole models: its time and memory, and what the runtime gains on them.

python benchmarks/models.py trace DIR    # needs transformers==4.51.3, and downloads the models
python benchmarks/models.py check DIR
python benchmarks/models.py bench DIR
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MODELS = {"minilm": MINILM, "minilm_float_mask": MINILM, "resnet50": "microsoft/resnet-50"}
BATCHES_AND_LENGTHS = ((1, 16), (8, 128), (4, 48))
BATCHES_AND_SIDES = ((1, 224), (4, 224), (2, 160))
NAMES = ("small", *MODELS)
SMALL_WIDTH, SMALL_DEPTH = 32, 20
SECONDS_BETWEEN_SAMPLES = 0.1

INTERPRETER_ALONE = """
import sys, torch
torch.set_num_threads(1)
model = torch.jit.load(sys.argv[1])
with torch.inference_mode():
    for arguments in torch.load(sys.argv[2]):
        model(*arguments)
"""


def files_of(name: str, folder: Path) -> tuple[str, str]:
    return str(folder / f"{name}.pt"), str(folder / f"{name}_inputs.pt")


def small_model() -> Any:
    from torch import nn

    class Residual(nn.Linear):  # type: ignore[misc]
        def forward(self, x: Any) -> Any:
            return x + super().forward(x).relu()

    return nn.Sequential(*(Residual(SMALL_WIDTH, SMALL_WIDTH) for _ in range(SMALL_DEPTH)))


def pretrained(name: str) -> Any:
    from transformers import AutoModel  # type: ignore[import-not-found, unused-ignore]

    return AutoModel.from_pretrained(MODELS[name], torchscript=True, attn_implementation="eager")


def trace(name: str, folder: Path) -> None:
    import torch

    torch.manual_seed(0)
    inputs: dict[str, list[tuple[Any, ...]]] = {
        "minilm": [
            (torch.randint(1000, 20000, size), torch.ones(size, dtype=torch.int64))
            for size in BATCHES_AND_LENGTHS
        ],
        "minilm_float_mask": [
            (torch.randint(1000, 20000, size), (torch.arange(size[1]) < 12).expand(size).float())
            for size in BATCHES_AND_LENGTHS
        ],
        "resnet50": [(torch.randn(n, 3, side, side),) for n, side in BATCHES_AND_SIDES],
        "small": [(torch.randn(1, SMALL_WIDTH),)],
    }
    runs = inputs[name]
    model = pretrained(name) if name in MODELS else small_model()
    folder.mkdir(parents=True, exist_ok=True)
    model_file, inputs_file = files_of(name, folder)
    with torch.no_grad():
        torch.jit.trace(model.eval(), runs[0], check_trace=False).save(model_file)
    torch.save(runs, inputs_file)


def resident_mebibytes(process: int) -> float:
    """Of the process and all below it. A page that they share counts once for each."""
    with suppress(OSError):  # it has just ended
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        lists = Path(f"/proc/{process}/task").glob("*/children")
        children = [int(child) for one in lists for child in one.read_text().split()]
        return pages * resource.getpagesize() / 2**20 + sum(map(resident_mebibytes, children))
    return 0


def cost_of(command: list[str]) -> tuple[float, float]:
    """Seconds on the clock, and the peak of memory."""
    start, peak = time.monotonic(), 0.0
    with subprocess.Popen(command) as process:
        while process.poll() is None:
            peak = max(peak, resident_mebibytes(process.pid))
            time.sleep(SECONDS_BETWEEN_SAMPLES)
    if process.returncode:
        sys.exit(f"{command} ended with status {process.returncode}")
    return time.monotonic() - start, peak


def srgen_model(name: str, folder: Path, *flags: str) -> list[str]:
    model_file, inputs_file = files_of(name, folder)
    return [sys.executable, "-m", "srgen", "model", model_file, "--inputs", inputs_file, *flags]


def check(name: str, folder: Path) -> None:
    _, alone = cost_of([sys.executable, "-c", INTERPRETER_ALONE, *files_of(name, folder)])
    seconds, peak = cost_of(srgen_model(name, folder))
    print(f"{name}: {seconds:.0f} s and {peak:.0f} MiB, {peak / alone:.1f} times the interpreter's")


def bench(name: str, folder: Path) -> None:
    """In processor time, and beside the frozen interpreter of the same process, so that other
    work on the machine matters little."""
    times = folder / f"{name}_times.json"
    timing = ("--bench", "--case", "case=run_1", "--repetitions", "15", "--json", str(times))
    for flags in ((), ("--kernels",)):
        subprocess.run(srgen_model(name, folder, *timing, *flags), check=True, capture_output=True)
        samples = defaultdict(list)
        for one in json.loads(times.read_bytes())["benchmarks"]:
            if one["run_type"] == "iteration":
                samples[one["run_name"].split("/")[2]].append(one["cpu_time"])
        gain = median(samples["frozen_interpreter"]) / median(samples["static_runtime"])
        print(name, *flags, f"{gain:.2f} times as fast as the frozen interpreter", flush=True)


def main() -> None:
    steps = {step.__name__: step for step in (trace, check, bench)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=steps)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=NAMES)
    given = parser.parse_args()
    for name in [given.only] if given.only else NAMES:
        steps[given.step](name, given.folder)


if __name__ == "__main__":
    main()
