"""The policy network of every algorithm but Dreamer: encoder, optional memory, then the actor's layers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from rollcage.nets.distribution import Distribution
from rollcage.nets.encoder import Encoder
from rollcage.nets.encoders.custom import with_graphs
from rollcage.nets.encoders.interface import EncoderSpec, KeyEncoder
from rollcage.nets.frames import push_frame
from rollcage.nets.inputs import Input, Inputs, choose_inputs
from rollcage.nets.layers import MLP, Array, Namespace, Params, dense, init_dense, linear
from rollcage.nets.memory import CELLS, Cell
from rollcage.nets.pointers import Pointer, Pointers
from rollcage.nets.scaling import STANDARDISED, TILES, InputScaling, Rule, stretched
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays

if TYPE_CHECKING:
    from rollcage.settings.tree import Settings

# Wider features pass through one dense layer before the memory, whose gates would multiply their cost by four.
_WIDE = 256
_IMAGE_SIZE = 96


@dataclass(frozen=True)
class NetworkSpec:
    """Every choice that shapes a network. It is saved with the weights, so later defaults can't change a policy."""

    inputs: Inputs
    hidden: tuple[int, ...]
    activation: str
    memory: str
    memory_size: int
    frames: int
    features: int
    grid_channels: tuple[int, ...]
    normalise: bool
    # Whether features pass through a dense layer before the memory.
    narrows: bool
    # Pictures and grids are scaled by their lowest and highest values too.
    tracks_range: bool = True
    # An action can pick a place in a list.
    has_pointers: bool = True
    layer_norm: bool = False
    # Each real action has a deviation that depends on the observation, whose logarithm follows the other outputs.
    outputs_deviation: bool = False
    # For a search: the agents whose returns a value head predicts.
    values: int = 0
    # Grids are taken to be mostly empty: their flags are standardised, and their features pass through a layer norm.
    sparse_grids: bool = False

    @classmethod
    def choose(cls, role: Role, settings: "Settings") -> Self:
        net = settings.net
        clip = settings.out_of_bounds == "clip"
        inputs = choose_inputs(
            role.observation, net.encoders, net.image_size or _IMAGE_SIZE, clip, leave_out=role.mask_leaf
        )
        inputs = with_graphs(inputs, net.custom_encoders, net.frame_stack, net.normalise)
        hidden, activation = _default_heads(inputs, net.memory)
        encoders = {item.encoder for item in inputs.items}
        spec = cls(
            inputs=inputs,
            hidden=hidden if net.hidden is None else tuple(net.hidden),
            activation=net.activation or activation,
            memory=net.memory,
            memory_size=net.memory_size or (128 if net.memory == "linear" else 64),
            frames=net.frame_stack,
            features=net.features or (128 if "grid" in encoders and "image" not in encoders else 256),
            grid_channels=tuple(net.grid_channels or (16,)),
            normalise=net.normalise,
            narrows=False,
            sparse_grids=True,
        )
        width = spec.encoder("", inputs, spec.frames).width
        return replace(spec, narrows=net.memory != "none" and width > max(_WIDE, spec.features))

    def encoder(self, name: str, inputs: Inputs, frames: int) -> Encoder:
        common = EncoderSpec(name, inputs.items, frames, self.features, self.grid_channels, self.sparse_grids)
        return Encoder(inputs, common, InputScaling(name, inputs.items if self.normalise else (), self._rule_for))

    def _rule_for(self, item: Input) -> Rule | None:
        if not item.is_reading:  # a lone flag on a map would be too faint to learn from
            return TILES if self.sparse_grids and item.encoder == "grid" and not item.graph else None
        if item.is_pixels:
            return stretched(0, 255) if self.tracks_range else None
        return TILES if item.is_spatial and self.tracks_range else STANDARDISED

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"inputs": self.inputs.to_json()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any], role: Role) -> Self:
        values: dict[str, Any] = {
            key: tuple(value) if isinstance(value, list) else value for key, value in data.items()
        }
        values["inputs"] = Inputs.from_json(data["inputs"], role.observation)
        return cls(**values)

    def __str__(self) -> str:
        parts = [str(self.inputs)]
        if self.frames > 1:
            parts.append(f"{self.frames} stacked frames")
        if self.memory != "none":
            parts.append(f"{'linear memory' if self.memory == 'linear' else self.memory.upper()} {self.memory_size}")
        if self.hidden:
            parts.append(f"{'×'.join(map(str, self.hidden))} {self.activation}")
        return "; ".join(parts)


def _default_heads(inputs: Inputs, memory: str) -> tuple[tuple[int, ...], str]:
    """The hidden layers of the actor and the critic, and their activation."""
    if memory != "none" or not all(item.is_spatial and not item.graph for item in inputs.items):
        return (64, 64), "tanh"
    if any(item.encoder == "image" for item in inputs.items):
        return (), "tanh"  # its CNN is deep, and ends in a dense layer already
    return (64,), "relu"  # a grid's encoder is shallow, and with no further layer learns only simple play


class Network:
    """The layers that a `NetworkSpec` describes. It holds no weights: each method is handed them."""

    def __init__(self, net_spec: NetworkSpec, role: Role) -> None:
        self.spec = net_spec
        codec = ActionCodec(role.action)
        self.distribution = Distribution(codec)
        self.encoder = net_spec.encoder("encoder", net_spec.inputs, net_spec.frames)
        self.cell: Cell | None = None
        self.narrow_to = 0
        width = self.encoder.width
        if net_spec.memory != "none":
            if net_spec.narrows:
                self.narrow_to = net_spec.memory_size
                width = self.narrow_to
            self.cell = CELLS[net_spec.memory](width, net_spec.memory_size)
            width += self.cell.width
        self.latent_width = width
        self.memory_width = self.cell.state_width if self.cell else 0
        outputs = self.distribution.width + (self.distribution.reals if net_spec.outputs_deviation else 0)
        self.actor = MLP("actor", (width, *net_spec.hidden, outputs), net_spec.activation, net_spec.layer_norm)
        self.pointers = Pointers("actor", self.encoder, codec, width, net_spec.has_pointers)
        self._parts: list[KeyEncoder | Pointer] = [*self.encoder.by_key.values(), *self.pointers.each]

    @property
    def weight_count(self) -> int:
        """Without biases, and without allocating any."""
        count = self.actor.weight_count + self.narrow_to * self.encoder.width
        count += sum(part.weight_count for part in self._parts)
        return count + (self.cell.weight_count if self.cell else 0)

    @property
    def multiplications(self) -> int:
        """For one observation."""
        return self.weight_count + sum(part.multiplications - part.weight_count for part in self._parts)

    def init(self, rng: np.random.Generator) -> Arrays:
        """The trained parameters. `encoder.init_stats` has the measured ones."""
        params = self.encoder.init(rng) | self.actor.init(rng, output_gain=0.01) | self.init_memory(rng)
        if self.spec.values:
            params |= init_dense(rng, "value", self.actor.sizes[-2], self.spec.values, gain=0.0)
        return params | self.pointers.init(rng) | {"log_std": np.zeros(self.distribution.reals, np.float32)}

    def init_memory(self, rng: np.random.Generator) -> Arrays:
        """Those between the encoder and the heads."""
        params = init_dense(rng, "narrow", self.encoder.width, self.narrow_to, gain=1.0) if self.narrow_to else {}
        return params | (self.cell.init(rng) if self.cell else {})

    def features(self, xp: Namespace, params: Params, arranged: Mapping[str, Array]) -> Array:
        x = self.encoder(xp, params, arranged)
        return xp.tanh(dense(params, "narrow", x)) if self.narrow_to else x

    def join(self, xp: Namespace, features: Array, memory: Array) -> Array:
        """The heads see the present as well as the memory, so memory never slows a purely reactive task."""
        assert self.cell
        return xp.concatenate([features, self.cell.output(memory)], axis=1)

    def latent(
        self, xp: Namespace, params: Params, arranged: Mapping[str, Array], memory: Array
    ) -> tuple[Array, Array]:
        """One step: what the heads read, and the new memory."""
        features = self.features(xp, params, arranged)
        if self.cell is None:
            return features, memory
        memory = self.cell.step(xp, params, self.cell.drive(xp, params, features), memory)
        return self.join(xp, features, memory), memory

    def outputs(self, xp: Namespace, params: Params, latent: Array, arranged: Mapping[str, Array]) -> Array:
        """Of the distribution."""
        return self.pointers.add_to(xp, params, self.actor(xp, params, latent), latent, arranged)

    def evaluate(self, xp: Namespace, params: Params, obs: Mapping[str, Array]) -> tuple[Array, Array]:
        """For a search: the logits, and [batch, agent] returns from here on, beginning with the mover's own."""
        latent, arranged, _ = self.read(xp, params, obs, {})
        hidden = self.actor.last_hidden(xp, params, latent)
        logits = self.pointers.add_to(xp, params, linear(xp, params, self.actor.output, hidden), latent, arranged)
        return logits, linear(xp, params, "value", hidden) * params["value.unit"] + params["value.mean"]

    def initial_state(self, batch: int) -> Arrays:
        """What a policy carries between steps: its memory, and earlier frames, oldest first."""
        state = {"memory": np.zeros((batch, self.memory_width), np.float32)} if self.cell else {}
        earlier = self.spec.frames - 1
        if earlier:
            for item in self.spec.inputs.items:
                state[f"frames/{item.name}"] = np.zeros((batch, earlier, *item.shape), item.leaf.dtype)
        return state

    def step(
        self, xp: Namespace, params: Params, obs: Mapping[str, Array], state: Mapping[str, Array]
    ) -> tuple[Array, dict[str, Array]]:
        """From a batch of raw observations to the distribution's outputs, and the next state."""
        latent, arranged, after = self.read(xp, params, obs, state)
        return self.outputs(xp, params, latent, arranged), after

    def read(
        self, xp: Namespace, params: Params, obs: Mapping[str, Array], state: Mapping[str, Array]
    ) -> tuple[Array, dict[str, Array], dict[str, Array]]:
        """The same, as far as what the heads read: the latent, and the arranged observations."""
        inputs = self.spec.inputs
        after = {}
        if inputs.changed:
            obs = inputs.prepare(xp, obs)
        if self.spec.frames > 1:
            obs = {item.name: push_frame(xp, state[f"frames/{item.name}"], obs[item.name]) for item in inputs.items}
            after = {f"frames/{name}": frames[:, 1:] for name, frames in obs.items()}
        arranged = self.encoder.arrange(xp, params, obs)
        latent, memory = self.latent(xp, params, arranged, state.get("memory"))
        if self.cell:
            after["memory"] = memory
        return latent, arranged, after
