"""The model that ML-Agents' Behavior Parameters runs, from package 3.0."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from rollcage.errors import InputError
from rollcage.export.onnx_writer import DRAWN, OnnxModel
from rollcage.export.source.file import PackedArrays
from rollcage.export.step import PolicyStep, StepOutput
from rollcage.export.usage import left_to_the_game, quoted, title
from rollcage.export.verify import Answer, Question
from rollcage.nets.layers import Array, Namespace
from rollcage.nets.tracing import Tracer
from rollcage.spaces.spec import Arrays, Leaf

_VERSION = 3  # of ML-Agents' names and shapes
_GREEDY = "deterministic_"
_MASK = "action_masks"


class UnityModel(OnnxModel):
    """It has outputs for both ways of acting, of which a checkbox picks one. It draws its own noise."""

    target = "unity"
    opset = 15
    draws_noise = True

    def __init__(self, step: PolicyStep, path: Path) -> None:
        if obstacles := list(_obstacles(step)):
            remedy = "Or export it as C#, which has none of these limits: --to Policy.cs"
            raise InputError("\n  ".join(["Behavior Parameters can't run this policy.", *obstacles, remedy]))
        codec = step.codec
        self.can_override = not step.state  # which follows the policy's own way, as it may hold the last action
        self._sensors = {f"obs_{index}": leaf for index, leaf in enumerate(step.role.observation.leaves)}
        self._memory = PackedArrays("memory", {name: zeros.shape[1:] for name, zeros in step.state.items()})
        self._reals = PackedArrays("reals", {leaf.name: leaf.shape for leaf in codec.real_leaves})
        tracer = Tracer()
        obs = {leaf.name: _read_sensor(tracer, name, leaf) for name, leaf in self._sensors.items()}
        mask = tracer.input(_MASK, [codec.mask_width], np.float32) > 0.5 if codec.counts else None
        state = self._read_memory(tracer, step)
        sampled = step(tracer, obs, mask, state, step.noise_input(tracer))
        greedy = step(tracer, obs, mask, state, noise=None)
        outputs = _actions(tracer, step, sampled, "") | _actions(tracer, step, greedy, _GREEDY)
        if state:
            after = (greedy if step.is_greedy else sampled).state
            parts = [after[name].reshape(-1, 1, zeros.size).astype(np.float32) for name, zeros in step.state.items()]
            outputs["recurrent_out"] = tracer.concatenate(parts, 2)
        facts: dict[str, object] = {"version_number": [_VERSION], "memory_size": [self._memory.size]}
        if codec.reals:
            facts["continuous_action_output_shape"] = [codec.reals]
        if codec.counts:
            facts["discrete_action_output_shape"] = [codec.counts]
        self.instructions = list(_instructions(step))
        usage = [title(step), *self.instructions, *left_to_the_game(step), *_sensor_lines(self._sensors)]
        as_floats = {name: np.array(value, np.float32) for name, value in facts.items()}
        super().__init__(step, path, tracer.graph(outputs), usage, as_floats)

    def play(self, questions: list[Question]) -> list[Answer]:
        episodes = len(questions[0].uniform)
        memory = np.zeros((episodes, 1, self._memory.size), np.float32)
        answers = []
        for question in questions:
            inputs = {name: _as_sensor(leaf, question.obs[leaf.name]) for name, leaf in self._sensors.items()}
            mask = np.ones((episodes, self.step.codec.mask_width)) if question.mask is None else question.mask
            outputs = self.run(inputs | {_MASK: mask.astype(np.float32), "recurrent_in": memory})
            memory = outputs.get("recurrent_out", memory)
            samples = question.uniform.max(axis=1, keepdims=True) > 0
            actions = self._read_actions(outputs, samples)
            answers.append(Answer(actions, self._memory.split(memory[:, 0]), outputs[DRAWN] * samples))
        return answers

    def _read_memory(self, tracer: Tracer, step: PolicyStep) -> dict[str, Array]:
        if not step.state:
            return {}
        packed = tracer.input("recurrent_in", [1, self._memory.size], np.float32).reshape(-1, self._memory.size)
        state = {}
        for name, zeros in step.state.items():
            start = self._memory.starts[name]
            state[name] = packed[:, start : start + zeros.size].reshape(-1, *zeros.shape[1:]).astype(zeros.dtype)
        return state

    def _read_actions(self, outputs: Arrays, samples: np.ndarray) -> Arrays:
        def taken(name: str) -> np.ndarray:
            return np.where(samples, outputs[name], outputs[_GREEDY + name])

        codec = self.step.codec
        actions = self._reals.split(taken("continuous_actions")) if codec.reals else {}
        for leaf in codec.choice_leaves:
            actions[leaf.name] = taken("discrete_actions")[:, codec.columns[leaf.name]] + leaf.flat_bounds[0]
        return actions


def _shape_in_unity(leaf: Leaf) -> tuple[int, ...]:
    if leaf.form == "picture":
        return leaf.shape[2], *leaf.shape[:2]
    return leaf.shape if 1 <= len(leaf.shape) <= 3 else (leaf.size,)


def _read_sensor(tracer: Tracer, name: str, leaf: Leaf) -> Array:
    """A picture comes channels first, and from 0 to 1."""
    x = tracer.input(name, _shape_in_unity(leaf), np.float32)
    if leaf.form != "picture":
        return x.reshape(-1, *leaf.shape).astype(leaf.dtype)
    x = tracer.transpose(x, (0, 2, 3, 1))
    if leaf.dtype == np.uint8:
        x = tracer.rint(255 * tracer.minimum(tracer.maximum(x, 0.0), 1.0))
    return x.astype(leaf.dtype)


def _as_sensor(leaf: Leaf, values: np.ndarray) -> np.ndarray:
    if leaf.form == "picture":
        values = values.transpose(0, 3, 1, 2) / (255 if leaf.dtype == np.uint8 else 1)
    return values.reshape(-1, *_shape_in_unity(leaf)).astype(np.float32)


def _actions(xp: Namespace, step: PolicyStep, result: StepOutput, prefix: str) -> dict[str, Array]:
    codec = step.codec
    outputs = {}
    if codec.reals:
        parts = [result.actions[leaf.name].reshape(-1, leaf.size).astype(np.float32) for leaf in codec.real_leaves]
        outputs[f"{prefix}continuous_actions"] = xp.concatenate(parts, 1)
    if codec.counts:
        outputs[f"{prefix}discrete_actions"] = result.rows[:, : len(codec.counts)].astype(np.int64)
    return outputs


def _instructions(step: PolicyStep) -> Iterator[str]:
    yield "Put it in Assets, and drag it to the Model of the agent's Behavior Parameters."
    way = "Tick Deterministic Inference" if step.is_greedy else "Leave Deterministic Inference off"
    yield f"{way} there, to have it act as it does in `rollcage eval`."
    if step.search:
        yield f"It is the network alone, without the policy's search. {step.origin.network_strength}".rstrip()


def _sensor_lines(sensors: Mapping[str, Leaf]) -> Iterator[str]:
    yield "Unity gives the sensors in the order of their names:"
    yield from (f"  {name}: {quoted(leaf.name)}, {list(_shape_in_unity(leaf))}" for name, leaf in sensors.items())


def _obstacles(step: PolicyStep) -> Iterator[str]:
    if step.takes_level:
        yield "It can't be given a level. Leave out --levels."
    if step.role.agents:
        yield "It needs to be told which agent it plays, and Unity sends only observations."
    for key in (leaf.list_name for leaf in step.role.observation.leaves if leaf.is_count):
        yield f"Observation '{key}' is a Sequence. Train on a table with zeros in its spare rows instead."
    if step.role.observation.has_text:
        yield "Its observation has text, which no sensor sends. Export a .cs file."
