"""What the source files of every language share: the policy as loops, and running a file to check it."""

import json
import subprocess
import tempfile
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from rollcage.errors import RunError, shortened
from rollcage.export.source.loops import Buffer, BufferView, whole
from rollcage.export.source.lowering import lower
from rollcage.export.step import AGENT, EVALUATION, LEVEL, MASK, NOISE, SLIPS, PolicyStep
from rollcage.export.usage import SIGNATURE
from rollcage.export.verify import Answer, PolicyFile, Question, Unavailable, export_failed
from rollcage.processes import describe_exit
from rollcage.spaces.game import AGENT_LEAF
from rollcage.spaces.spec import Arrays

ANSWERS = "answers.json"
_SMALL = 200_000  # multiplications and inputs
_PATIENCE = 600  # seconds, for one command


class LanguageSpeed(NamedTuple):
    """What a language takes, in seconds on the benchmark machine. It gives the cost of a file that can't be run."""

    multiplication: float
    assignment: float


class PackedArrays:
    """Named arrays, one after another in one buffer."""

    def __init__(self, name: str, shapes: Mapping[str, Sequence[int]]) -> None:
        self.buffer = Buffer(0, name)
        self.starts: dict[str, int] = {}
        self.views: dict[str, BufferView] = {}
        for key, shape in shapes.items():
            self.starts[key] = self.buffer.size
            self.views[key] = whole(self.buffer, (1, *shape), self.buffer.size)
            self.buffer.size += self.views[key].positions.size

    @property
    def size(self) -> int:
        return self.buffer.size

    def split(self, rows: np.ndarray) -> Arrays:
        """[batch, size] as [batch, *shape] for each array."""
        return {key: rows[:, view.positions[0]] for key, view in self.views.items()}


class SourceFile(PolicyFile):
    """A policy in some programming language.

    Its program reads `obs`, `agent`, `mask`, `noise`, `level` and `slips`, writes `action` and any `evaluation`, and
    updates `memory`.
    A subclass writes the text, and runs it under a small program that asks it questions and times it.
    """

    speed: ClassVar[LanguageSpeed]
    can_search = True
    has_levels = True

    def __init__(self, step: PolicyStep, path: Path) -> None:
        super().__init__(step, path)
        observation = step.role.as_declared().observation
        self.obs = PackedArrays("obs", {leaf.name: leaf.shape for leaf in observation.leaves})
        self.action = PackedArrays("action", {leaf.name: leaf.shape for leaf in step.role.action.leaves})
        self.memory = PackedArrays("memory", {name: zeros.shape[1:] for name, zeros in step.state.items()})
        inputs = step.to_inputs(self.obs.views | PackedArrays(AGENT, {AGENT_LEAF: ()}).views, self.memory.views)
        inputs |= PackedArrays(MASK, {MASK: [step.codec.mask_width]}).views
        inputs |= PackedArrays(NOISE, {NOISE: [step.noise.uniform_width]}).views
        inputs |= PackedArrays(LEVEL, {LEVEL: [1]}).views | PackedArrays(SLIPS, {SLIPS: [step.slip_width]}).views
        evaluated = step.codec.mask_width + len(step.search.game.agents) if step.search else 0
        self.evaluation = PackedArrays(EVALUATION, {EVALUATION: [evaluated]})
        outputs = step.to_outputs(self.action.views, self.memory.views) | self.evaluation.views
        self.program = lower(step.graph, inputs, outputs)
        self.seconds = self.program.multiplications * self.speed.multiplication
        self.seconds += self.program.assignments * self.speed.assignment
        self.data = self.write().encode("ascii")
        # A file plays one episode after another, so a large policy gets few.
        self.batches = (32 if self.program.multiplications + self.obs.size < _SMALL else 4,)

    @staticmethod
    def is_ours(content: bytes) -> bool:
        return SIGNATURE.encode() in content

    @abstractmethod
    def write(self) -> str:
        """The file's text."""

    @abstractmethod
    def run(self, folder: Path, questions: list[Question]) -> str:
        """Have the file answer, in ANSWERS. Episode n is seeded with n. Returns what was printed."""

    @abstractmethod
    def read_action(self, action: Any) -> np.ndarray:
        """One action from ANSWERS, as a flat row."""

    def play(self, questions: list[Question]) -> list[Answer]:
        with tempfile.TemporaryDirectory(prefix="rollcage-", ignore_cleanup_errors=True) as folder:
            printed = ""
            try:
                printed = self.run(Path(folder), questions)
                result = json.loads(Path(folder, ANSWERS).read_text("utf-8"))
                answers = [self._read_answer(step) for step in zip(*result["episodes"], strict=True)]
            except (RunError, OSError, ValueError, TypeError, LookupError) as error:
                raise export_failed(f"On {self.name}, the export doesn't run: {error}\n{printed}".rstrip()) from None
        self.seconds = result["seconds"]
        return answers

    def _read_answer(self, episodes: Sequence[Mapping[str, Any]]) -> Answer:
        actions = np.stack([self.read_action(each["action"]) for each in episodes])
        memory = np.array([each["memory"] for each in episodes], np.float32)
        return Answer(self.action.split(actions), self.memory.split(memory))


def execute(*command: str | Path, folder: Path | None = None) -> str:
    """Run a program to its end. Returns what it printed."""
    program = Path(command[0]).name
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_PATIENCE,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(f"{program} took more than {_PATIENCE} s") from None
    except OSError as error:
        raise Unavailable(f"{program} can't be started: {error.strerror}") from None
    printed = shortened(done.stdout.decode(errors="replace").strip(), 2000)
    if done.returncode:
        raise Unavailable(f"{program} {describe_exit(done.returncode)}\n{printed}".rstrip())
    return printed
