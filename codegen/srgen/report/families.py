"""Sorts overloads into families, which are named after the built-in tables."""

import re

from srgen.plan.matching import Matcher
from srgen.schema.declarations import Overload, Schema
from srgen.tables.loader import load_tables

OTHER = "other"
_TABLES_ACROSS_FAMILIES = ("derived", "devices", "ragged", "releases", "witnesses")

# For the ops that need no row. The first match wins, and names come before tags.
_BY_NAME = {
    "foreach": "^_foreach_",
    "attention": "attention",
    "convolution": "conv(olution|_)",
    "sparse": "sparse|cslt",
    "quantized": "quantize|int4pack|qparams",
    "recurrent": "rnn|lstm|gru",
    "normalization": "(batch|rms)_norm",
    "losses": "_loss",
    "activations": "softmax|elu|mish|hardtanh|log_sigmoid|dropout",
    "upsampling": "grid_",
    "fft": "fft",
    "linalg": "linalg",
    "conversion": "^_cast_|^_?copy($|_from)|^_?to_",
    "metadata": "^_(test|assert)_|^(sym_|size|stride|numel)",
    "reductions": "cum(sum|prod|max|min)|logsumexp|median",
    "views": "^(alias|detach|unbind|lift|ravel|adjoint|mH|mT|numpy_T)",
    "pointwise": "^special_|divide|multiply|subtract|^(absolute|arc|negative)",
}
_BY_TAG = {"reduction": "reductions", "pointwise": "pointwise", "nondeterministic_seeded": "random"}


def families_of(schema: Schema) -> dict[str, str]:
    """Each overload's family. The overloads of one name stay together."""
    rows = [
        row for row in load_tables().rows if row.location.path.stem not in _TABLES_ACROSS_FAMILIES
    ]
    matches = Matcher(schema, lambda _misfit, _builtin: None).rows_by_op(rows)
    by_base_name: dict[str, str] = {}
    for name, overload in schema.overloads.items():
        if matches[name]:
            table = matches[name][-1].row.location.path
            by_base_name.setdefault(
                overload.signature.base_name,
                table.stem.removeprefix("cuda_").removesuffix("_namespace"),
            )
    for overload in schema.overloads.values():
        if family := _without_a_row(overload):
            by_base_name.setdefault(overload.signature.base_name, family)
    return {
        name: by_base_name.get(overload.signature.base_name, OTHER)
        for name, overload in schema.overloads.items()
    }


def _without_a_row(overload: Overload) -> str | None:
    namespace, _, name = overload.signature.base_name.rpartition("::")
    candidates = [
        *(family for family, pattern in _BY_NAME.items() if re.search(pattern, name)),
        *(family for tag, family in _BY_TAG.items() if tag in overload.tags),
    ]
    return namespace or next(iter(candidates), None)
