"""The model that the Godot RL Agents plugin runs: flat floats in, and one row of logits and means out."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from rollcage.errors import InputError
from rollcage.export.onnx_writer import DRAWN, OnnxModel
from rollcage.export.source.gdscript import godot_misfits
from rollcage.export.step import PolicyStep, StepOutput
from rollcage.export.usage import describe, quoted, title
from rollcage.export.verify import Answer, Question
from rollcage.nets.distribution import ILLEGAL
from rollcage.nets.tracing import Tensor, Tracer
from rollcage.spaces.game import AGENT_LEAF
from rollcage.spaces.spec import Arrays, replace_lists

_RESERVED = ("state_ins", "state_outs", "output")


class GodotModel(OnnxModel):
    """A policy traced into ONNX, with the inputs and outputs that the plugin expects.

    The plugin feeds only those, and never samples a number. So a policy that samples does so inside the model.
    """

    target = "godot"
    can_override = False

    def __init__(self, step: PolicyStep, path: Path) -> None:
        if obstacles := list(_obstacles(step)):
            remedy = "Or export it as GDScript, which has none of these limits: --to policy.gd"
            if not any(godot_misfits(step)):
                remedy += " --target godot"
            lines = ["The Godot plugin can't run this policy as ONNX.", *obstacles, remedy]
            raise InputError("\n  ".join(lines))
        tracer = Tracer()
        self._leaves = step.role.action.leaves
        # The plugin expects a log deviation after each mean, unless there are only means.
        self._pads = any(leaf.kind == "discrete" for leaf in self._leaves)
        # It sends every key, and a runtime refuses one that the model doesn't declare.
        obs = {
            leaf.name: tracer.input(leaf.name, [leaf.size], np.float32).reshape(-1, *leaf.shape).astype(leaf.dtype)
            for leaf in step.role.observation.leaves
        }
        self.draws_noise = not step.is_greedy
        result = step(tracer, obs, mask=None, state={}, noise=step.noise_input(tracer) if self.draws_noise else None)
        outputs = {"output": self._row(tracer, result), "state_outs": tracer.input("state_ins", [], np.float32)}
        super().__init__(step, path, tracer.graph(outputs), _usage(step))

    def play(self, questions: list[Question]) -> list[Answer]:
        answers = []
        for question in questions:
            obs = question.obs
            inputs: Arrays = {name: array.reshape(len(array), -1).astype(np.float32) for name, array in obs.items()}
            inputs["state_ins"] = np.ones(len(question.uniform), np.float32)
            outputs = self.run(inputs)
            answers.append(Answer(self._read(outputs["output"]), state={}, uniform=outputs.get(DRAWN)))
        return answers

    def _read(self, rest: np.ndarray) -> Arrays:
        """As the plugin reads it."""
        actions = {}
        for leaf in self._leaves:
            if leaf.kind == "discrete":
                logits, rest = np.hsplit(rest, [int(leaf.counts[0])])
                actions[leaf.name] = logits.argmax(1)
            else:
                means, rest = np.hsplit(rest, [leaf.size])
                if self._pads:
                    rest = rest[:, leaf.size :]
                actions[leaf.name] = means.clip(-1, 1).reshape(-1, *leaf.shape)
        return actions

    def _row(self, tracer: Tracer, result: StepOutput) -> Tensor:
        """The logits or the means of each action, in declared order."""
        parts = []
        start = 0
        for leaf in self._leaves:
            if leaf.kind == "discrete":
                options = slice(start, start + int(leaf.counts[0]))
                start = options.stop
                logits = result.outputs[:, options]
                if self.draws_noise:  # only the sample is left, in case the Sync node is set to sample too
                    sample = result.actions[leaf.name].reshape(-1, 1).astype(np.float32)
                    logits = tracer.where(tracer.equal(sample, np.arange(logits.shape[1])), 0.0, ILLEGAL)
                elif result.mask is not None:
                    logits = tracer.where(result.mask[:, options], logits, ILLEGAL)
                # Older plugins look for the largest logit above zero. A shift changes no probability.
                parts.append(logits - logits.max(1, keepdims=True) + 1)
            else:
                means = result.actions[leaf.name].reshape(-1, leaf.size).astype(np.float32)
                if self._pads:
                    means = tracer.pad(means, ((0, 0), (0, leaf.size)))
                parts.append(means)
        return tracer.concatenate(parts, 1)


def _usage(step: PolicyStep) -> Iterator[str]:
    yield title(step)
    yield "For the Godot RL Agents plugin: set the Sync node's control mode to ONNX inference, and its model path."
    yield 'Each observation is an input of flat float32. "output" has the logits or the means of each action in turn.'
    observations = {name: quoted(name) for name in step.role.observation.by_name}
    actions = {name: quoted(name) for name in step.role.action.by_name}
    yield from describe(step, observations, actions, has_mask=False)


def _obstacles(step: PolicyStep) -> Iterator[str]:
    observation = step.role.observation
    stacks = [name for name in step.state if name.startswith("frames/")]
    if last_actions := step.saved.role.last_actions:
        yield "It sees its last actions, and the plugin keeps no state between steps. Train with last_actions=0."
    if len(stacks) + last_actions < len(step.state):
        remedy = "Train PPO with net.memory=none."
        yield f"It has memory, and the plugin keeps no state between steps. {remedy}"
    if stacks:
        yield "It stacks frames, and the plugin keeps no state between steps. Train with net.frame_stack=1."
    if step.takes_level:
        yield "The plugin can't give its model a level. Export a .gd file, whose node has one."
    if step.takes_mask:
        yield "It needs action masks, and the plugin sends only observations. Add an 'action_mask' key to those."
    if step.role.agents:
        yield "It needs to be told which agent it plays, and the plugin sends only observations."
    for key in (leaf.list_name for leaf in observation.leaves if leaf.is_count):
        remedy = f"Send a table with zeros in its spare rows instead, and train with net.encoders.{key}=set."
        yield f"Observation '{key}' is a Sequence, and the plugin passes only lists of a fixed length. {remedy}"
    if observation.has_text:
        yield "Its observation has text, and the plugin passes only numbers. Export a .gd file."
    tree = replace_lists(observation.tree, lambda each: each.name)
    is_flat_dict = isinstance(tree, dict) and all(isinstance(each, str) for each in tree.values())
    if not (isinstance(tree, str) or is_flat_dict):
        yield "Its observation isn't one flat dictionary of number lists. Make it one."
    for leaf in observation.leaves:
        if leaf.list_name or leaf.name == AGENT_LEAF:
            continue
        if "2d" in leaf.name and leaf.dtype == np.uint8:
            yield f"Observation '{leaf.name}' is a camera image, which the plugin can't pass on. Use other sensors."
        elif leaf.kind == "discrete":
            yield f"Observation '{leaf.name}' is one integer, and the plugin passes only lists. Declare it as a box."
        elif leaf.name in _RESERVED:
            yield f"Observation '{leaf.name}' has a name that the plugin uses itself. Rename it."
    for leaf in step.role.action.leaves:
        is_discrete = leaf.kind == "discrete" and leaf.low == 0
        is_continuous = leaf.kind == "box" and leaf.dtype.kind == "f" and np.abs(leaf.flat_bounds).max() <= 1
        if not (is_discrete or is_continuous):
            yield f"Action '{leaf.name}' is {leaf}. The plugin has only choices from 0, and numbers within ±1."
