"""Program rows, from their table to the real runtime."""

import json
import re
import shlex
from xml.etree import ElementTree

import pytest

# One table for all the tests, so that it is compiled once.
TABLE = """
- program: mine_two_ops
  source: |
    def forward(x: Tensor, dim: int):
        return torch.cumsum(x.square(), dim)

- program: mine_as_ir
  args: {x: "randn(n, m)"}
  ir: |
    graph(%x.1 : Float(*, *),
          %dim : int):
      %y : Tensor = aten::cos(%x.1)
      %z : Tensor = aten::unsqueeze(%y, %dim)
      return (%z, %y)

- program: mine_python
  args:
    x: randn(n, m)
    pair: (randn(m), 2)
    named:
      scale: [1.5, 2]
  source: |
    import math
    import torch
    import torch.nn.functional as G
    from typing import (Dict, List,
                        NamedTuple, Optional)
    from torch import cos as cosine

    def forward(x: torch.Tensor, pair: Tuple[Tensor, float], named: Dict[str, typing.List[float]],
                bias: Optional[Tensor] = None, dtype: torch.dtype = torch.double):
        "Each line uses a name that only Python knows."
        if x.dim() != 2:
            raise ValueError("not a matrix")
        later = torch.jit.fork(halved, x)
        parts = torch.jit.annotate(List[Tensor], [])
        parts.append(G.relu(x) + F.gelu(x) + torch.nn.functional.normalize(x, dim=1))
        parts.append(torch.linalg.vector_norm(x) * torch.special.expit(x) * math.pi)
        parts.append(torch.fft.fft(x).abs() * math.sqrt(named["scale"][1]))
        parts.append(torch.ops.aten.mul.Tensor(x, pair[0]) + aten.neg(cosine(x)))
        parts.append(Box(x).scaled(pair[1]) + Point(x, 2).height + torch.jit.wait(later))
        if torch.jit.isinstance(bias, Tensor):
            parts.append(x + bias)
        return torch.stack(parts).to(torch.float32).to(dtype), F.mse_loss(x, parts[0])

    def halved(x):
        return x / 2

    @torch.jit.script
    class Box:
        def __init__(self, item: Tensor):
            self.item = item

        def scaled(self, factor: float):
            return halved(self.item) * factor

    class Point(NamedTuple):
        place: Tensor
        height: int

- program: mine_printed
  source: |
    def forward(x: Tensor, flag: bool, y: Optional[Tensor]) -> Tensor:
      _0 = uninitialized(Tensor)
      _1 = annotate(List[Tensor], [])
      if torch.__isnot__(y, None):
        _2 = unchecked_cast(Tensor, y)
      else:
        _2 = torch.clamp(x, -inf, inf)
      if flag:
        ops.prim.RaiseException("stop")
        _3 = _0
      else:
        _3 = torch.to(torch.nan_to_num(torch.mul(_2, nan)), ops.prim.dtype(x))
      return torch.add(_3, torch.cos(x), alpha=torch.len(_1) + 1)

- program: mine_by_run
  args:
    x: tensor([[1, 2, 3], [4, 5, 6]], dtype=float64)
    trips: by_run(0, 0, 0, 0, 0, 1)
  source: |
    def forward(x: Tensor, trips: int):
        for _ in range(trips):
            x = x.sin()
        return x * 2

- program: extra_block
  args: {x: "tensor([1., 2.])", flag: by_run(True)}
  every_option: true
  source: |
    def forward(x: Tensor, flag: bool):
        y = x.sin() if flag else x
        return y.sin() * y.sin()

- program: extra_raises
  args: {x: "tensor([1., 2.])", fails: "by_run(False, True)"}
  raises: on purpose
  source: &raising |
    def forward(x: Tensor, fails: bool):
        y = x.sin()
        assert not fails, "on purpose"
        return y * 2

- {program: wrong_no_error, args: {fails: false}, raises: on purpose, source: *raising}
- {program: wrong_other_error, args: {fails: true}, raises: y * 2, source: *raising}
- {program: wrong_has, has: [aten::sin, aten::cos], source: *raising}
- {program: wrong_lacks, lacks: [aten::cos, prim::RaiseException], source: *raising}
- {program: wrong_planner, has: [planner::shares], source: *raising}
- {program: wrong_refused, refused: canEnableStaticRuntime, source: *raising}
"""


@pytest.fixture
def run(harness, write):
    table = write("rows.yaml", TABLE)

    def with_table(command, *arguments, **environment):
        return harness(command, "--overrides", table, *arguments, **environment)

    return with_table


def programs_of(done):
    return {one["program"]: one for one in done.report["programs"]}


def test_a_row_of_two_ops_passes_and_is_varied(run):
    done = run("test", "--programs", "mine_two_ops", "--ops", "cos.default")
    assert done.status == 0, done.stdout
    [program], [op] = done.report["programs"], done.report["ops"]
    assert program["source"].startswith("def forward(x: Tensor, dim: int):\n")
    assert program.keys() - op.keys() == {"program", "source"}
    assert program.keys() >= {"status", "kernel", "cases", "failures", "known", "rerun"}
    assert program["axes"].keys() >= {"dtype", "layout", "shape", "arg", "graph", "values"}


def test_a_fault_in_the_second_node_fails_the_row(run, planted, srgen, tmp_path):
    junit = tmp_path / "junit.xml"
    options = ["--programs", "mine_two_ops", "--load", planted, "--junit", junit]
    done = run("test", *options, SRGEN_FAULT="negative_dim")
    failures = {one["case"]: one for one in programs_of(done)["mine_two_ops"]["failures"]}
    assert (done.status, failures["arg.dim=-1"]["kind"]) == (1, "values")
    assert "base" not in failures
    test = ElementTree.parse(junit).find(".//testcase[failure]")
    assert (test.get("classname"), test.get("name")) == ("programs", "mine_two_ops")
    rerun = shlex.split(failures["arg.dim=-1"]["rerun"])[1:]
    assert "0 passed, 1 failed" in srgen(*rerun, SRGEN_FAULT="negative_dim").stdout


def test_a_known_table_lists_programs(run, planted, write):
    scope = "programs: mine_two_ops, cases: arg.dim=-1, kinds: values"
    entry = f"- {{id: planted, cause: on purpose, {scope}}}"
    options = ["--programs", "mine_two_ops", "--case", "arg.dim=-1", "--load", planted]
    done = run("test", *options, "--known", write("known.yaml", entry), SRGEN_FAULT="negative_dim")
    assert (done.status, done.report["causes"]) == (0, {"planted": "on purpose"})


def test_what_people_and_torch_write_compiles(run):
    done = run("test", "--programs", "mine_*", "--case", "base")
    assert {one["status"] for one in done.report["programs"]} == {"passed"}, done.stdout
    assert (len(done.report["programs"]), done.report["ops"]) == (5, [])


def test_every_operand_of_by_run_gets_a_run(run, planted):
    done = run("test", "--programs", "mine_by_run", "--load", planted, SRGEN_FAULT="always")
    program = programs_of(done)["mine_by_run"]
    assert "run 6 of 6" in program["failures"][0]["message"]
    assert program["failures"][0]["inputs"][0] == "x: float64[2, 3] = 1, 2, 3, 4, 5, 6"
    assert program["axes"].keys().isdisjoint({"dtype", "layout", "values", "shape"})


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("fault", "switch"),
    [
        ("no_fast_math", "no_fast_math"),
        ("read_twice", "module"),  # freezing joins the two calls of sin
        ("observed", "observed"),
        ("two_runtimes", "threads"),
    ],
)
def test_a_switch_finds_a_fault_that_needs_it_and_holds_in_no_other_case(
    run, planted, fault, switch
):
    done = run("test", "--programs", "extra_block", "--load", planted, "-v", SRGEN_FAULT=fault)
    outcomes = re.findall(r"^  (passed|failed) +(\S+?):? ", done.stdout.replace("\n", " \n"), re.M)
    assert len(outcomes) > 150 and done.status == 1
    assert all((outcome == "failed") == (switch in case) for outcome, case in outcomes)


@pytest.mark.parametrize(
    ("fault", "program", "kind", "words"),
    [
        ("leaks_into_a_block", "extra_block", "leak", "run 1 of 4"),
        ("swallows_errors", "extra_raises", "error", "run 2 of 4: returns, where the interpreter"),
    ],
)
def test_a_check_finds_a_fault_of_control_flow(run, planted, fault, program, kind, words):
    options = ["--programs", program, "--case", "base", "--load", planted]
    [failure] = programs_of(run("test", *options, SRGEN_FAULT=fault))[program]["failures"]
    assert failure["kind"] == kind and words in failure["message"]


def test_a_row_is_held_to_what_it_says_of_its_program(run):
    results = programs_of(run("test", "--programs", "wrong_*,extra_*", "--case", "base"))
    said = {
        name: one["reason"] or "".join(f"{x['kind']}: {x['message']}" for x in one["failures"])
        for name, one in results.items()
    }
    assert (said["extra_block"], said["extra_raises"]) == ("", "")
    assert said["wrong_no_error"] == "no run raises on purpose"
    assert results["wrong_other_error"]["status"] == "invalid"
    for name, words in [
        ("wrong_has", "there is no aten::cos"),
        ("wrong_lacks", "there is prim::RaiseException"),
        ("wrong_planner", "there is no planner::shares"),
        ("wrong_refused", "should refuse"),
    ]:
        assert said[name].startswith("passes: ") and words in said[name]


def test_the_switches_of_programs_are_not_for_ops(run):
    done = run("test", "--ops", "sin.default", "--case", "entry=module")
    assert done.status == 2 and "it is for programs" in done.stderr


def test_shards_of_programs_merge(run, srgen, write, tmp_path):
    parts = [
        run("test", "--programs", "mine_*", "--case", "base", "--shard", f"{i}/2") for i in "12"
    ]
    files = [write(f"{i}.json", json.dumps(part.report)) for i, part in enumerate(parts)]
    assert srgen("report", *files, "--json", "all.json", "--html", "all.html").status == 0
    merged = json.loads((tmp_path / "all.json").read_text())["programs"]
    assert [len(part.report["programs"]) for part in parts] == [3, 2]
    assert {one["program"]: one for one in merged} == programs_of(parts[0]) | programs_of(parts[1])


def test_a_program_is_timed_without_eager(run, srgen, write):
    quick = ["--programs", "mine_two_ops", "--sizes", "small", "--repetitions", 3]
    done = run("bench", *quick, "--min-time", 0.001)
    timed = {one["run_name"].rpartition("/")[0] for one in done.report["benchmarks"]}
    assert timed == {
        f"program:mine_two_ops/shape=3x5x7/{x}" for x in ("static_runtime", "interpreter")
    }
    assert srgen("report", write("t.json", json.dumps(done.report)), "--html", "t.html").status == 0


@pytest.mark.parametrize(
    ("script", "line", "words"),
    [
        ("source: |\n\n    def forward(x):\n      y = x\n      return torch.sinn(y)", 6, "sinn"),
        (
            "ir: |\n    graph(%x : Tensor):\n      %y : Tensor = aten::sin(%z)\n      return (%y)",
            4,
            "z",
        ),
    ],
)
def test_a_source_that_does_not_compile_is_bad_input(harness, write, script, line, words):
    table = write("bad.yaml", f"- program: mine_bad\n  {script}\n")
    done = harness("test", "--overrides", table, "--programs", "mine_bad")
    assert done.status == 2
    assert f"{table}:{line}: the program mine_bad does not compile" in done.stderr
    assert words in done.stderr.partition("compile")[2]
