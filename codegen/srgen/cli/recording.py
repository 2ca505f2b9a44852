"""`--record` and `--replay`."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from srgen.cli.parameters import Option
from srgen.cli.paths import Role
from srgen.errors import SrgenError

if TYPE_CHECKING:
    from srgen.driver.setup import Setup
    from srgen.harness.results import Replay
    from srgen.harness.run import RunOptions


@dataclass(frozen=True)
class RecordingOptions:
    record: Annotated[
        Path | None,
        Option(metavar="FILE", help="Save eager's inputs and results, for another build."),
        Role.OUTPUT,
    ] = None
    replay: Annotated[
        Path | None,
        Option(metavar="FILE", must_be_file=True, help="Hold eager to such a recording."),
    ] = None

    @contextmanager
    def applied_to(
        self, setup: "Setup", ops: Collection[str], declared: Collection[str]
    ) -> Iterator[tuple["RunOptions", "Replay | None"]]:
        """The file is written only if the block ends well. `declared` are the schema's ops."""
        options, replay = setup.options, None
        if not (self.record or self.replay):
            yield options, replay
            return

        from srgen.harness.recordings import pack, unpack
        from srgen.harness.results import Replay
        from srgen.harness.scratch import scratch_folder

        if options.layout != "strided" or options.device == "meta":
            raise SrgenError("a recording is of dense tensors that hold values")
        with scratch_folder() as recorded, scratch_folder() as replayed:
            if self.replay:
                recording = unpack(self.replay, replayed, ops)
                if recording.device.partition(":")[0] != options.device.partition(":")[0]:
                    raise SrgenError(f"{self.replay} needs --device {recording.device}")
                if set(recording.ops).isdisjoint(ops):
                    raise SrgenError(f"{self.replay} holds none of the selected ops")
                replay = Replay(
                    str(self.replay),
                    recording.torch,
                    only_recorded=[op for op in recording.ops if op not in declared],
                    not_recorded=sorted(set(ops).difference(recording.ops)),
                )
                options = replace(options, replay_from=replayed)
            yield replace(options, record_in=recorded if self.record else None), replay
            if self.record:
                if not any(recorded.iterdir()):
                    raise SrgenError(f"no case could be recorded, so {self.record} was not written")
                pack(recorded, self.record, setup.torch.version, options.device, options.seed)
