"""`srgen model` on whole exported models: their verdicts, and what each runtime gains on them.

python -P benchmarks/exported_models.py export DIR   # needs transformers, and downloads the models
python -P benchmarks/exported_models.py bench DIR
"""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import Any

MODELS = {"minilm": "sentence-transformers/all-MiniLM-L6-v2", "resnet50": "microsoft/resnet-50"}
RUNTIMES = ("static", "xnnpack", "aoti")


def runs_and_dims(name: str) -> tuple[list[dict[str, Any]], Any]:
    import torch

    if name == "resnet50":
        return [{"pixel_values": torch.randn(1, 3, 224, 224)} for _ in range(2)], None
    runs = [
        {
            "input_ids": torch.randint(1000, 20000, (1, length)),
            "attention_mask": (torch.arange(length) < length - 4).long()[None],
        }
        for length in (128, 16, 48)
    ]
    return runs, dict.fromkeys(runs[0], {1: torch.export.Dim("length", max=128)})  # noqa: RUF024


def export(name: str, folder: Path) -> None:
    import torch
    from transformers import AutoModel  # type: ignore[import-not-found, unused-ignore]

    torch.manual_seed(0)
    runs, dims = runs_and_dims(name)
    model = AutoModel.from_pretrained(MODELS[name]).eval()
    folder.mkdir(parents=True, exist_ok=True)
    program = torch.export.export(model, (), runs[0], dynamic_shapes=dims)
    torch.export.save(program, folder / f"{name}.pt2")
    torch.save(runs, folder / f"{name}_keywords.pt")


def bench(name: str, folder: Path) -> None:
    files = [str(folder / f"{name}.pt2"), "--inputs", str(folder / f"{name}_keywords.pt")]
    flags = ["--bench", "--repetitions=15", *(f"--runtime={one}" for one in RUNTIMES)]
    subprocess.run([sys.executable, "-m", "srgen", "model", *files, *flags], check=True)


def main() -> None:
    steps = {step.__name__: step for step in (export, bench)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=steps)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=MODELS)
    given = parser.parse_args()
    for name in [given.only] if given.only else MODELS:
        steps[given.step](name, given.folder)


if __name__ == "__main__":
    main()
