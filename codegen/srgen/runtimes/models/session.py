"""What harness/model_host.py may ask."""

import hashlib
import pickle
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import torch

from srgen.bench.python_runner import EAGER, Samples
from srgen.bench.run import Sampling
from srgen.errors import SrgenError
from srgen.harness.results import OpResult
from srgen.harness.run import RunOptions
from srgen.harness.runtime import STATIC_RUNTIME
from srgen.runtimes.exported.batches import Limits
from srgen.runtimes.exported.cache import Cache
from srgen.runtimes.exported.calls import calls_for
from srgen.runtimes.exported.exporting import export_calls
from srgen.runtimes.exported.functions import find_function
from srgen.runtimes.exported.isolation import Died, Isolated
from srgen.runtimes.exported.problems import Problem
from srgen.runtimes.host import overload_of
from srgen.runtimes.models.checking import ModelCheck
from srgen.runtimes.models.judging import borrow_the_judge
from srgen.runtimes.models.loading import Model, open_model
from srgen.runtimes.models.timing import Timed, samples_of
from srgen.runtimes.models.tracing import traced
from srgen.runtimes.models.trials import Subject, Trial
from srgen.runtimes.python_ops import load_all


class Session:
    def __init__(self, step: Callable[[str], None]) -> None:
        self._step = step
        self._options: RunOptions
        self._model: Model
        self._key: object
        self._subjects: dict[str, Subject] = {}

    def start(self, options: RunOptions) -> None:
        torch.set_num_threads(1)  # a pool of threads would not survive a fork
        torch.manual_seed(options.seed)
        self._options = options
        load_all(list(options.libraries))

    def open(self, file: Path, runs: Sequence[Any]) -> None:
        self._model = open_model(file, runs)
        with file.open("rb") as content:
            self._key = hashlib.file_digest(content, "sha256").hexdigest()

    def borrow_the_judge(self, support_library: Path) -> None:
        borrow_the_judge(support_library)

    def check(
        self, runtime: str, subject: str, case: str, runs: Sequence[int], small_program: Path
    ) -> OpResult:
        chosen = [self._model.runs[index] for index in runs]
        trial = Trial(self._subject(runtime), self._model.program, chosen, self._cache_key())
        return ModelCheck(trial, case, small_program, self._step).result(subject)

    def trace(self, runs: Sequence[int], file: Path) -> list[tuple[Any, ...]]:
        """Saves the trace, and gives its arguments for every run."""
        self._step("Tracing the program")
        traced(self._only(runs)).save(str(file))
        return [tuple(run.tensors) for run in self._model.runs]

    def time_model(self, runtimes: Sequence[str], run: int, sampling: Sampling) -> Samples:
        subjects = {one: self._subject(one) for one in runtimes if one != STATIC_RUNTIME.name}

        def calls() -> dict[str, Timed]:
            given = self._model.runs[run].replica()
            prepared = {EAGER: self._model.program().module(check_guards=False)}
            for name, subject in subjects.items():
                prepared[name] = subject.prepared(self._model.program, self._cache_key())
            timed: dict[str, Timed] = {
                name: partial(one, *given.arguments, **given.keywords)
                for name, one in prepared.items()
            }
            if STATIC_RUNTIME.name in runtimes:
                static = torch._C._jit_to_static_module(traced(self._only([run]))._c)
                timed[STATIC_RUNTIME.name] = partial(static, *given.tensors)
            return timed

        sizes = [one.numel() for one in self._model.runs[run].tensors]
        return Samples(self._timed(calls, sampling), max(sizes, default=0))

    def time_call(self, file: Path, sampling: Sampling) -> Samples:
        """The file is from runtimes/exported/bridge.py."""
        name = self._options.runtime
        subject, (op, pickled, elements) = self._subject(name), pickle.loads(file.read_bytes())

        def calls() -> dict[str, Timed]:
            arguments = pickle.loads(pickled)
            [(call, tensors)] = calls_for(op, [arguments])
            prepared = subject.prepared(lambda: export_calls([call]).program, call.key)
            eager = overload_of(torch._C._get_schema(*op))
            return {EAGER: partial(eager, **arguments), name: partial(prepared, *tensors.loaded())}

        return Samples(self._timed(calls, sampling), elements)

    def _timed(self, calls: Callable[[], dict[str, Timed]], sampling: Sampling) -> Any:
        process = Isolated(partial(_Timer, calls, sampling))
        try:
            return process.ask(
                "samples",
                seconds=self._options.compile_timeout
                + self._options.timeout * sampling.repetitions,
            )
        except (Died, Problem) as error:
            raise SrgenError(f"it cannot be timed: {getattr(error, 'message', error)}") from None
        finally:
            process.stop()

    def _only(self, runs: Sequence[int]) -> Model:
        return replace(self._model, runs=[self._model.runs[index] for index in runs])

    def _cache_key(self) -> object:
        """A compiler also sees the example inputs."""
        tensors = (one for run in self._model.runs for one in run.tensors)
        return self._key, [(tuple(one.shape), one.stride()) for one in tensors]

    def _subject(self, name: str) -> Subject:
        if name not in self._subjects:
            function, options = find_function(name), self._options
            folder, packages = options.compile_cache, function.cache_depends_on
            cache = (
                Cache(folder / name, packages, options.libraries) if folder and packages else None
            )
            limits = Limits(options.compile_timeout, options.timeout)
            self._subjects[name] = Subject(function, limits, cache)
        return self._subjects[name]


class _Timer:
    def __init__(self, calls: Callable[[], dict[str, Timed]], sampling: Sampling) -> None:
        self._calls, self._sampling = calls, sampling

    def samples(self) -> Any:
        torch.set_num_threads(self._sampling.threads)
        return samples_of(self._calls(), self._sampling)
