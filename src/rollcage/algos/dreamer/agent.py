"""The part of Dreamer that acts: encoder, state-space model and actor."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from rollcage.algos.dreamer.normed import NormedMLP, cast, symlog
from rollcage.algos.dreamer.pixels import STACKS, Canvas
from rollcage.algos.dreamer.rssm import RSSM, Size
from rollcage.nets.distribution import Distribution
from rollcage.nets.encoder import VECTOR, Encoder
from rollcage.nets.encoders.interface import EncoderSpec
from rollcage.nets.inputs import Input, Inputs
from rollcage.nets.layers import Array, Namespace, Params, join_columns, sigmoid
from rollcage.nets.pointers import alignments
from rollcage.nets.scaling import FOR_SYMLOG, InputScaling, Rule, stretched
from rollcage.policies.actor import Decision
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays

BY_KEY = "\0"  # holds what the key encoders have arranged; no leaf has that name
_MOST_PLACES = 256
_MIN_STD = 0.1
_MAX_STD = 1.0
_ONE = np.array(1.0, np.float32)


@dataclass(frozen=True)
class DreamerSpec:
    """Every choice that shapes the networks. It is saved with the weights, so later presets can't change a policy."""

    inputs: Inputs
    size: Size
    convolutions: str
    normalise: bool = False  # with running statistics, before symlog
    keeps_order: bool = True  # of a list that an action could pick from
    guesses: int = 32  # things that the decoder predicts of a list, whatever its capacity

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"inputs": self.inputs.to_json(), "size": asdict(self.size)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any], role: Role) -> Self:
        inputs = Inputs.from_json(data["inputs"], role.observation)
        return cls(**{**data, "inputs": inputs, "size": Size(**data["size"])})


class DreamerEncoder(Encoder):
    """From observations to tokens. It adds symlog to the scaling, an MLP to the vectors, and a stack to each image."""

    def __init__(self, net_spec: DreamerSpec, places: int = 0) -> None:
        size = net_spec.size
        items = net_spec.inputs.items
        # Numbers come before one-hots, which lets the decoder score them in one piece.
        vectors = sorted((item for item in items if item.is_vector), key=lambda item: item.is_categorical)
        self.mlp = NormedMLP("encoder", sum(item.width for item in vectors), size.units, size.layers)
        stack = STACKS[net_spec.convolutions]
        # An image that a custom encoder reads has a stack too, for the decoder to draw it with.
        self.images = {item.name: stack(Canvas(item), size.depth) for item in items if item.encoder == "image"}
        self.stacks = {
            f"encoder.image{index}": stack
            for index, stack in enumerate(self.images.values())
            if not stack.canvas.item.graph
        }
        others = (item for item in items if item.graph or not (item.is_vector or item.is_spatial))
        super().__init__(
            net_spec.inputs,
            EncoderSpec("encoder.tower", (*vectors, *others), guesses=net_spec.guesses, places=places),
            InputScaling("encoder", items if net_spec.normalise else (), _rule_for),
            rest_width=sum(stack.width for stack in self.stacks.values()) + (size.units if vectors else 0),
        )

    def init(self, rng: np.random.Generator) -> Arrays:
        params = self.mlp.init(rng) if self.vectors else {}
        for name, stack in self.stacks.items():
            params |= stack.init_down(rng, name)
        return params | super().init(rng)

    def scale(self, xp: Namespace, stats: Params, item: Input, x: Array) -> Array:
        x = self.scaling(xp, stats, item, x)
        return x if item.is_pixels else symlog(xp, x)

    def arrange(self, xp: Namespace, stats: Params, obs: Mapping[str, Array]) -> dict[str, Array]:
        """What the encoder reads and the decoder must reproduce. Pixels stay bytes."""
        arranged = {}
        for name, stack in self.images.items():
            item = stack.canvas.item
            x = self.scaling(xp, stats, item, item.channels_last(xp, obs[name]))
            arranged[name] = stack.arrange(xp, stack.canvas.pad(xp, x))
        arranged[BY_KEY] = self._arrange_keys(xp, stats, obs)
        return arranged | self._arrange_vectors(xp, stats, obs)

    def __call__(self, xp: Namespace, params: Params, arranged: Mapping[str, Array]) -> Array:
        parts = [self.mlp(xp, params, arranged[VECTOR])] if self.vectors else []
        for name, stack in self.stacks.items():
            x = stack.canvas.scale(xp, arranged[stack.canvas.item.name]) - stack.canvas.centre
            parts.append(stack.down(xp, params, name, x).reshape(-1, stack.width))
        return join_columns(xp, parts + self._encode_keys(xp, params, arranged[BY_KEY], parts))


def _rule_for(item: Input) -> Rule | None:
    if not item.is_reading:
        return None
    return stretched(*item.black_and_white) if item.black_and_white else FOR_SYMLOG


class Actions:
    """The actor, and actions as the model reads them.

    A real number with two bounds has a mean inside them, and the model sees it clipped as the game does. Any other
    reaches the game as it is, so its mean is free and the model sees its symlog.
    """

    def __init__(self, role: Role, size: Size) -> None:
        codec = ActionCodec(role.action)
        self.distribution = Distribution(codec)
        self.width = self.distribution.width
        outputs = self.width + codec.reals  # each real has a deviation too
        self.mlp = NormedMLP("actor", size.features, size.units, size.layers, outputs=outputs, scale=0.01)
        self._bounded = self.distribution.is_bounded

    def __call__(self, xp: Namespace, params: Params, features: Array) -> tuple[Array, Array]:
        """The distribution's outputs, and the deviation of each real number."""
        raw = self.mlp(xp, params, features)
        options = self.distribution.options
        if not self.distribution.reals:
            return raw, raw[:, :0]
        mean = raw[:, options : self.width]
        mean = xp.tanh(mean) if self._bounded.all() else xp.where(self._bounded, xp.tanh(mean), mean)
        std = _MIN_STD + (_MAX_STD - _MIN_STD) * sigmoid(xp, raw[:, self.width :] + 2)
        if not options:
            return mean, std
        return xp.concatenate([raw[:, :options], mean], axis=1), std

    def encode(self, xp: Namespace, rows: Array) -> Array:
        """Action rows as [batch, width]: a one-hot for each choice, then the real numbers."""
        rows = cast(xp, rows, np.float32)
        parts = []
        if self.distribution.options:
            parts.append(self.distribution.one_hot(xp, rows))
        if self.distribution.reals:
            reals = rows[:, self.distribution.choices :]
            clipped = reals / xp.maximum(xp.abs(reals), _ONE)
            parts.append(clipped if self._bounded.all() else xp.where(self._bounded, clipped, symlog(xp, reals)))
        return join_columns(xp, parts)


class Agent:
    """All that a worker needs to play a Dreamer policy. The rest of the world model stays with the learner."""

    def __init__(self, net_spec: DreamerSpec, role: Role) -> None:
        self.spec = net_spec
        self.size = net_spec.size
        places = max((len(each.places) for each in alignments(ActionCodec(role.action))), default=0)
        self.encoder = DreamerEncoder(net_spec, min(places, _MOST_PLACES) if net_spec.keeps_order else 0)
        self.actions = Actions(role, net_spec.size)
        self.rssm = RSSM(net_spec.size, self.actions.width, self.encoder.width)

    def init(self, rng: np.random.Generator) -> Arrays:
        return self.encoder.init(rng) | self.rssm.init(rng) | self.actions.mlp.init(rng)

    def initial_state(self, batch: int) -> Arrays:
        """The previous action is kept encoded, so that zeros mean no action and not action 0."""
        widths = {"deter": self.size.deter, "stoch": self.size.stoch, "action": self.actions.width}
        return {name: np.zeros((batch, width), np.float32) for name, width in widths.items()}

    def step(
        self,
        xp: Namespace,
        params: Params,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        """With no noise, or noise of zeros, the latents and the action are the likeliest.

        `noise` is the action distribution's, then a Gumbel sample for each latent.
        """
        rssm = self.rssm
        width = self.actions.width
        arranged = self.encoder.arrange(xp, params, self.spec.inputs.prepare(xp, obs))
        tokens = self.encoder(xp, params, arranged)
        previous_action = rssm.embed_action(xp, params, state["action"])
        deter = rssm.advance(xp, params, state["deter"], state["stoch"], previous_action)
        posterior = rssm.posterior(xp, params, deter, rssm.embed_tokens(xp, params, tokens))
        classes = rssm.pick(xp, posterior, None)
        if noise is not None:
            gumbel = noise[:, width : width + self.size.latents]
            sampled = rssm.pick(xp, posterior, xp.exp(-xp.exp(-gumbel)))
            classes = xp.where(xp.equal(gumbel, 0), classes, sampled)
        stoch = rssm.one_hot(xp, classes)
        outputs, std = self.actions(xp, params, xp.concatenate([deter, stoch], axis=1))
        rows = self.actions.distribution.pick(xp, outputs, std, mask, noise)
        state = {"deter": deter, "stoch": stoch, "action": self.actions.encode(xp, rows)}
        return Decision(rows, outputs, state, extras={"deter": deter, "classes": classes})
