"""Compare an export with the policy that it was made from, on made-up observations."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np

from rollcage.errors import RunError
from rollcage.export.sampling import uniform_numbers
from rollcage.export.step import LEVEL, MASK, NOISE, SLIPS, Level, PolicyStep
from rollcage.nets.distribution import ILLEGAL
from rollcage.policies.saved import Use
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays, Leaf, slots_in_use
from rollcage.spaces.text import encoded

_STEPS = 4
_MOST_VALUES = 2**24  # in one batch of observations
_ATTEMPTS = 3
_TOLERANCE = 1e-4  # relative to the network's largest output; two runtimes add in different orders
_WEAK_LEVEL = 0.25
_LETTERS = "abcdefghij é"
_HUGE = 1e6  # a bound beyond this says nothing about the values


class Question(NamedTuple):
    """One step of several episodes. Every array is [episode, ...]."""

    obs: Arrays
    mask: np.ndarray | None
    uniform: np.ndarray  # what the seed n gives for episode n, or zeros if it is played greedily
    is_plain: np.ndarray  # the call doesn't say whether to sample, and leaves that to the file
    level: Level | None = None  # its slips are what the seed gives next, or zeros at full strength


class Answer(NamedTuple):
    """What a runtime made of a question."""

    actions: Arrays  # by leaf
    state: Arrays
    uniform: np.ndarray | None = None  # in place of the question's, from a runtime that draws its own


class Runtime(ABC):
    """Something that runs an export."""

    name: str  # completes "On …, it acts as the policy does"
    batches: Sequence[int]  # how many episodes to play side by side, in each of its trials
    can_override = True  # a call may choose the way of acting that the file doesn't have by default
    has_levels = False

    @abstractmethod
    def play(self, questions: list[Question]) -> list[Answer]:
        """Answer each in turn, starting with a fresh state for every episode."""


class PolicyFile(Runtime):
    """A policy in one file format, and the means to run that."""

    use: ClassVar[Use] = "call"
    can_search: ClassVar[bool] = False
    data: bytes
    seconds: float  # for one decision: an estimate, until `play` has measured it
    instructions: Sequence[str] = ()  # steps that put the file to use, where a comment in it isn't enough
    signature: Mapping[str, Mapping[str, str]] = {}  # the inputs and outputs of a file that has no comment to read

    def __init__(self, step: PolicyStep, path: Path) -> None:
        self.step = step
        self.path = path

    @staticmethod
    @abstractmethod
    def is_ours(content: bytes) -> bool:
        """Whether a file of this format is an earlier export."""

    @abstractmethod
    def find_runtime(self) -> None:
        """Get ready to `play`, or raise `Unavailable`."""


class Unavailable(RunError):
    """A program that would run an export is missing, or doesn't work."""


class GraphRuntime(Runtime):
    """Runs the graph that files are written from, in NumPy."""

    name = "the graph that the file is written from"
    batches = (32,)
    has_levels = True

    def __init__(self, step: PolicyStep) -> None:
        self._step = step

    def play(self, questions: list[Question]) -> list[Answer]:
        return play_graph(self._step, self._step.graph.run, questions)


def play_graph(step: PolicyStep, run: Callable[[Arrays], Arrays], questions: list[Question]) -> list[Answer]:
    """`run` is a traced graph. It is offered a mask, noise and a level, whether or not it takes them."""
    state = step.actor.initial_state(len(questions[0].uniform))
    answers = []
    for question in questions:
        mask = np.ones((1, step.codec.mask_width), bool) if question.mask is None else question.mask
        level, slips = question.level or _full_strength(step, len(question.uniform))
        inputs = {MASK: mask, NOISE: question.uniform, LEVEL: level, SLIPS: slips}
        outputs = run(step.to_inputs(question.obs, state) | inputs)
        actions = {leaf: outputs[name] for leaf, name in step.action_names.items()}
        state = {name: outputs[f"next_state/{name}"] for name in state}
        answers.append(Answer(actions, state))
    return answers


def verify(runtime: Runtime, step: PolicyStep) -> None:
    """Play a few steps through both, by default, greedily and with the same noise, and raise if they differ.

    A near tie inside a network may go either way, and all that follows it then differs. So only a difference that
    comes back on other observations counts.
    """
    values = sum(leaf.size for leaf in step.role.observation.leaves)
    for batch in runtime.batches:
        episodes = min(batch, max(2, _MOST_VALUES // values))
        rng = np.random.default_rng(0)
        for _ in range(_ATTEMPTS):
            questions = invent_questions(step, episodes, runtime.can_override, rng, runtime.has_levels)
            difference = next(_differences(step, questions, runtime.play(questions)), None)
            if difference is None:
                break
        else:
            raise export_failed(f"On {runtime.name}, the export's {difference} differs from the policy's.")


def export_failed(problem: str) -> RunError:
    return RunError(f"{problem}\n  Nothing was written. Please report this, with the run's config.yaml.")


def _full_strength(step: PolicyStep, episodes: int) -> Level:
    return Level(np.ones((episodes, 1), np.float32), np.zeros((episodes, step.slip_width), np.float32))


def invent_questions(
    step: PolicyStep, episodes: int, can_override: bool, rng: np.random.Generator, has_levels: bool = False
) -> list[Question]:
    """With `can_override`, episodes take turns: a plain call, one that names the other way, one that names its own.

    With `has_levels`, every fourth is played weakly.
    """
    turns = np.arange(episodes) % 3 if can_override else np.zeros(episodes, int)
    samples = (turns == 1) == step.is_greedy
    width = step.noise.uniform_width
    is_weak = (np.arange(episodes) % 4 == 1) & has_levels
    uniform = np.zeros((_STEPS, episodes, width + step.slip_width), np.float32)
    for episode in range(episodes):
        is_drawn = np.repeat([samples[episode], is_weak[episode]], [width, step.slip_width])
        uniform[:, episode, is_drawn] = uniform_numbers(episode, _STEPS * is_drawn.sum()).reshape(_STEPS, -1)
    levels = np.where(is_weak, _WEAK_LEVEL, 1.0).astype(np.float32)[:, None]
    return [
        _invent_question(step, each[:, :width], turns == 0, rng)._replace(level=Level(levels, each[:, width:]))
        for each in uniform
    ]


def _differences(step: PolicyStep, questions: list[Question], answers: list[Answer]) -> Iterator[str]:
    codec = step.codec
    state = step.actor.initial_state(len(questions[0].uniform))
    for question, answer in zip(questions, answers, strict=True):
        noise = step.noise.from_uniform(np, question.uniform if answer.uniform is None else answer.uniform)
        expected = step(np, question.obs, question.mask, state, noise, question.level)
        state = dict(expected.state)
        slack = _TOLERANCE * (1 + np.abs(expected.outputs).max(1, keepdims=True))
        logits = expected.outputs[:, : codec.mask_width] + noise[:, : codec.mask_width]
        if expected.mask is not None:
            logits = np.where(expected.mask, logits, ILLEGAL)
        if codec.mask_width:  # a slip overlooks the best option
            taken, best = (step.actor.distribution.one_hot(np, each) for each in (expected.rows, expected.unslipped))
            logits = np.where(best > taken, ILLEGAL, logits)
        yield from _different_reals(codec, answer.actions, dict(expected.actions), slack)
        yield from _different_choices(codec, answer.actions, logits, slack)
        for name, array in state.items():
            theirs = answer.state[name].reshape(array.shape).astype(float)
            if not np.allclose(theirs, array, rtol=10 * _TOLERANCE, atol=10 * _TOLERANCE):
                yield f"state '{name}'"


def _different_reals(codec: ActionCodec, actions: Arrays, expected: Arrays, slack: np.ndarray) -> Iterator[str]:
    """slack: [batch, 1], in the units of the network's outputs."""
    batch = len(slack)
    for leaf in codec.real_leaves:
        ours = expected[leaf.name].reshape(batch, -1).astype(float)
        theirs = actions[leaf.name].reshape(batch, -1).astype(float)
        _, scale = codec.scaling[leaf.name]
        # C gives every action as a float32, whatever its space declares.
        floats = [dtype for dtype in (leaf.dtype, actions[leaf.name].dtype) if dtype.kind == "f"]
        rounding = 4 * max((float(np.finfo(dtype).eps) for dtype in floats), default=0.0) * np.abs(ours)
        if leaf.dtype.kind != "f":
            rounding += 1
        if not (np.abs(ours - theirs) <= slack * scale + rounding).all():
            yield f"action '{leaf.name}'"


def _different_choices(codec: ActionCodec, actions: Arrays, logits: np.ndarray, slack: np.ndarray) -> Iterator[str]:
    """Where two options are all but equally likely, either may win."""
    start = 0
    for leaf in codec.choice_leaves:
        low, _ = leaf.flat_bounds
        chosen = actions[leaf.name].reshape(len(logits), -1) - low
        for picks, count in zip(chosen.T, leaf.counts, strict=True):
            options = logits[:, start : start + count]
            start += count
            is_good = options >= options.max(1, keepdims=True) - slack
            is_picked = np.arange(count) == picks[:, None]
            if not (is_good & is_picked).any(1).all():
                yield f"action '{leaf.name}'"


def _invent_question(step: PolicyStep, uniform: np.ndarray, is_plain: np.ndarray, rng: np.random.Generator) -> Question:
    episodes = len(uniform)
    leaves = step.role.observation.leaves
    scaling = step.actor.encoder.scaling
    obs = {leaf.name: _invent(leaf, episodes, rng, scaling.typical(step.actor.params, leaf.name)) for leaf in leaves}
    capacity = step.role.observation.capacity
    for name, count in step.role.observation.count_of.items():
        obs[count][2:3] = 0  # if there are that many episodes, one has an empty list and one a full one
        obs[count][3:4] = capacity
        obs[name][~slots_in_use(obs[count], capacity)] = 0
    if key := step.mask_leaf:
        obs[key] = _invent_mask(step.codec, episodes, rng).reshape(obs[key].shape).astype(obs[key].dtype)
    mask = _invent_mask(step.codec, episodes, rng) if step.takes_mask else None
    return Question(obs, mask, uniform, is_plain)


def _invent(
    leaf: Leaf, batch: int, rng: np.random.Generator, typical: tuple[np.ndarray, np.ndarray] | None
) -> np.ndarray:
    """Values like those that the policy was trained on. One row is far out, to try the clipping."""
    if leaf.is_text:
        size = leaf.shape[-1]
        lengths = rng.integers(size // 2 + 1, size=batch * leaf.size // size)  # a letter has up to two bytes
        texts = ("".join(rng.choice(list(_LETTERS), length)) for length in lengths)
        return np.stack([encoded(text, size)[0] for text in texts]).reshape(batch, *leaf.shape)
    low, high = leaf.flat_bounds
    if leaf.dtype.kind != "f":
        low = np.where(low > -_HUGE, low, np.minimum(high, 0) - 100)
        high = np.minimum(high, np.maximum(low, 0) + 255)
        values = rng.integers(low.astype(np.int64), high.astype(np.int64), (batch, leaf.size), endpoint=True)
        return values.astype(leaf.dtype).reshape(batch, *leaf.shape)
    is_bounded = (low > -_HUGE) & (high < _HUGE)
    low = np.where(is_bounded, low, -2)
    high = np.where(is_bounded, high, 2)
    centre = (low + high) / 2
    spread = (high - low) / 4
    if typical and len(typical[0]) == leaf.size:
        centre, spread = typical
    elif typical and leaf.has_slots:  # the slots share their statistics
        centre, spread = (np.tile(each, leaf.shape[0]) for each in typical)
    noise = rng.standard_normal((batch, leaf.size))
    noise[1:2] *= 12
    limit = np.finfo(leaf.dtype).max
    return (centre + spread * noise).clip(-limit, limit).astype(leaf.dtype).reshape(batch, *leaf.shape)


def _invent_mask(codec: ActionCodec, batch: int, rng: np.random.Generator) -> np.ndarray:
    draws = [rng.random((batch, count)) for count in codec.counts]
    return np.concatenate([(each > 0.5) | (each == each.max(1, keepdims=True)) for each in draws], axis=1)
