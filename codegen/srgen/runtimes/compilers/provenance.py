"""Which node of the exported program a compiler has made a node from."""

from typing import Any

_MARK = "exported_as"


def mark_nodes(program: Any) -> None:
    """Export, Inductor and ExecuTorch all hand a node's `custom` on to what replaces it."""
    for node in program.graph.nodes:
        if node.op == "call_function":
            node.meta["custom"] = {**node.meta.get("custom", {}), _MARK: node.name}


def origin_of(node: Any) -> str:
    return str(node.meta.get("custom", {}).get(_MARK, ""))
