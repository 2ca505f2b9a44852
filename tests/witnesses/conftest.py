import pytest


@pytest.fixture
def with_fault(harness, faulty_eager):
    """Tests some overloads, each of whose eager kernels has the fault."""

    def run(fault, ops, *options, command="test"):
        names = ",".join(op if "." in op else f"{op}.default" for op in ops)
        planted = {"SRGEN_FAULT": fault, "SRGEN_FAULT_OPS": " ".join(ops)} if fault else {}
        return harness(command, "--ops", names, "--load", faulty_eager, *options, **planted)

    return run
