"""A recording: a ZIP of the files that support/engine/witnesses/recording.cpp writes and reads."""

import io
import json
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from srgen.errors import SrgenError
from srgen.files import write_atomically

FORMAT = 1
_INDEX = "recording.json"
_SUFFIX = ".cbor"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


@dataclass(frozen=True)
class Recording:
    torch: str
    device: str
    seed: int
    ops: list[str]


def pack(folder: Path, path: Path, torch: str, device: str, seed: int) -> Recording:
    ops = sorted(file.name.removesuffix(_SUFFIX) for file in folder.iterdir())
    recording = Recording(torch, device, seed, ops)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_INDEX, json.dumps({"format": FORMAT, **vars(recording)}))
        for op in ops:
            archive.write(folder / (op + _SUFFIX), f"ops/{op}{_SUFFIX}")
    write_atomically(path, content.getvalue())
    return recording


def unpack(path: Path, folder: Path, wanted: Collection[str]) -> Recording:
    """Only the wanted ops' files, so a name in the archive never becomes a path."""
    try:
        with zipfile.ZipFile(path) as archive:
            recording = _read_index(json.loads(archive.read(_INDEX)), path)
            for op in set(recording.ops).intersection(wanted):
                (folder / (op + _SUFFIX)).write_bytes(archive.read(f"ops/{op}{_SUFFIX}"))
    except (*_DAMAGE, KeyError, TypeError, ValueError) as error:
        raise SrgenError(
            f"{path} is damaged, or is not a file that `srgen test --record` wrote ({error})"
        ) from None
    return recording


def _read_index(index: dict[str, object], path: Path) -> Recording:
    match index:
        case {"format": int(version)} if version > FORMAT:
            raise SrgenError(
                f"{path} has format {version}, and this srgen reads {FORMAT}; upgrade srgen"
            )
        case {"torch": str(torch), "device": str(device), "seed": int(seed), "ops": list(ops)}:
            return Recording(torch, device, seed, ops)
    raise ValueError(f"its {_INDEX} lacks a key")
