"""The collector of a JAX game on the learner's device: a rollout, policy and game together, is one compiled call."""

import copy
import time
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.data.chunks import as_rows
from rollcage.device.compiling import compile_for_device
from rollcage.device.namespace import xp
from rollcage.envs.batched.jax_batch import Copies, JaxBatch, Simulator, draw_keys, where_rows
from rollcage.envs.buffers import summary_of
from rollcage.envs.faults import fault_from
from rollcage.envs.rules import TERMINATED, TRUNCATED, StepRules
from rollcage.nets.distribution import Distribution
from rollcage.nets.layers import Array, Params
from rollcage.policies.actor import TrainedActor
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays, prefixed
from rollcage.spaces.values import LARGEST, Reader
from rollcage.workers.attributes import Assigner
from rollcage.workers.collector import Assignment, Collector
from rollcage.workers.instance_runner import InstanceRunner
from rollcage.workers.messages import Collected, GameInfo, RolloutRequest, Seating, Timing
from rollcage.workers.tape import COPIES, JournalEntry


class _Carry(NamedTuple):
    """What lasts from tick to tick."""

    copies: Copies
    state: Params  # the policy's


class _Scan(NamedTuple):
    """Of one rollout."""

    fields: Params  # of the role's tape
    info: Params  # [tick, copy]
    looks_sound: Array  # so the rules needn't read it


class ScanningCollector(Collector):
    """For one agent, one player and one instance, in the trainer's process, whose tape takes the device's arrays."""

    def _assign(self, assignment: Assignment) -> None:
        [self._role] = self.job.spec.roles
        [player] = self.job.players
        self._actor = cast(TrainedActor, player.actor)
        self._weights = self._actor.params
        self._copies = self.job.copies_per_instance
        self._codec = ActionCodec(self._role.action)
        self._distribution = Distribution(self._codec)
        self._reader = Reader(self._role.observation)
        self._tape, self._add_to_journal = assignment.storage.open()
        self._tape[0]["mask"].fill(True)  # unless the game gives masks
        self._simulator: Simulator | None = None  # that is compiled

    def _begin(self, instance: InstanceRunner, seed: int, seatings: Sequence[Seating]) -> None:
        self._game = cast(JaxBatch, instance.game)
        self._assigner = Assigner(self._game.access, copies=1, seed=seed, can_read=False)
        self._rng = np.random.default_rng(seed)
        self._assigner.assign(self._attributes, np.arange(1))
        self._begin_anew()

    def _begin_anew(self) -> None:
        simulator = self._game.simulator
        is_compiled = simulator is self._simulator
        if not is_compiled:
            self._simulator = simulator
            self._reset = jax.jit(simulator.reset)
            self._play = compile_for_device(partial(self._rollout, simulator))
        copies = self._reset(draw_keys(self._rng, self._copies))
        self._carry = _Carry(copies, jax.device_put(self._actor.initial_state(self._copies)))
        self._is_fresh = True
        if not is_compiled:  # so that it compiles within the launch
            self._play(self._carry, self._weights, *self._draw())

    def collect(self, request: RolloutRequest) -> Collected:
        began = time.perf_counter()
        self._attributes = request.attributes or self._attributes
        self._weights = request.weights.get(0, self._weights)
        self._assigner.assign(self._attributes, np.arange(1))
        if self._game.simulator is not self._simulator:  # attributes are compiled in
            self._begin_anew()
        self._carry, played = self._play(self._carry, self._weights, *self._draw())
        fields = self._tape[0]
        fields |= {name: np.asarray(array) for name, array in played.fields.items()}
        fields["reward"] = fields["reward"].astype(np.float64)
        marks = self._tape[COPIES]
        marks["fresh"].fill(self._is_fresh)
        marks["stop"].fill(self.job.ticks)
        self._is_fresh = False
        if not np.asarray(played.looks_sound):
            self._apply_rules(fields)
        if played.info:
            self._note_numbers(fields["ending"] != 0, jax.device_get(played.info))
        self._heartbeat.committed = self.job.ticks
        seconds = time.perf_counter() - began
        game_info = GameInfo(dialect=self.job.spec.api, repairs=tuple(self._reader.repairs.values()))
        return Collected(Timing(game=seconds, cpu=seconds), game_info)  # acting can't be told apart

    def _draw(self) -> tuple[np.ndarray, np.ndarray]:
        """For each tick: the policy's noise, and the game's keys for a step and for a reset."""
        ticks = self.job.ticks
        noise = self._distribution.draw_noise(self._rng, ticks, self._copies, extra=self._actor.extra_noise)
        return noise, draw_keys(self._rng, ticks, 2, self._copies)

    def _rollout(
        self, simulator: Simulator, carry: _Carry, weights: Params, noise: Array, keys: Array
    ) -> tuple[_Carry, _Scan]:
        actor = copy.copy(self._actor)
        actor.load(weights)

        def tick(carry: _Carry, drawn: tuple[Array, Array]) -> tuple[_Carry, Any]:
            noise, (step_keys, reset_keys) = drawn
            obs, mask = self._seen_in(carry.copies)
            decision = actor.decide(xp, obs, mask, carry.state, noise)
            actions = self._role.action.nest(self._codec.decode(decision.rows, jnp))
            copies, (result, final) = simulator.step(carry.copies, actions, step_keys, reset_keys)
            ending = jnp.where(result.terminated, TERMINATED, jnp.where(result.truncated, TRUNCATED, 0))
            state = {name: where_rows(ending > 0, 0, array) for name, array in decision.state.items()}
            row = self._shown(obs, mask) | prefixed("final/", self._leaves(final))
            row |= {"action": decision.rows.astype(np.float32), "reward": result.rewards[:, 0]}
            row["ending"] = ending.astype(np.uint8)
            for name, width in actor.extras.items():
                if width:
                    row[f"extras/{name}"] = jnp.broadcast_to(decision.extras[name], (self._copies, width))
            return _Carry(copies, state), (row, result.info)

        carry, (fields, info) = jax.lax.scan(tick, carry, (noise, keys))
        for name, last in self._shown(*self._seen_in(carry.copies)).items():
            fields[name] = jnp.concatenate([fields[name], last[None]])
        screens = [(jnp.abs(array) < LARGEST).all() for name, array in fields.items() if _is_from_game(name, array)]
        if "mask" in fields:
            screens += [group.select(as_rows(fields["mask"])).any(2).all() for group in self._distribution.groups]
        return carry, _Scan(fields, info, jnp.array(screens).all())

    def _seen_in(self, copies: Copies) -> tuple[Params, Array | None]:
        obs = self._leaves(copies.position.obs)
        mask = obs[self._role.mask_leaf] if self._role.mask_leaf and self._codec.mask_width else copies.position.mask
        return obs, None if mask is None else mask.reshape(self._copies, -1).astype(bool)

    def _leaves(self, obs: Any) -> Params:
        """In the form that a tape stores."""
        leaves = {leaf.name: part.reshape(-1, *leaf.shape).astype(leaf.dtype) for leaf, part in self._reader.parts(obs)}
        return self._actor.inputs.prepare(xp, leaves)

    def _shown(self, obs: Params, mask: Array | None) -> Params:
        return prefixed("obs/", obs) | ({} if mask is None else {"mask": mask})

    def _apply_rules(self, fields: Arrays) -> None:
        """A step that breaks a rule fails the batch, and ends its tape."""
        fields |= {name: np.array(array) for name, array in fields.items()}  # JAX's are read-only
        rows = {name: as_rows(array) for name, array in fields.items()}
        names = self._role.observation.by_name
        rules = StepRules(self._reader, self._codec)
        outcomes = [*rules.bad_rewards(rows["reward"])]
        outcomes += rules.bad_finals(rows["ending"], {name: rows[f"final/{name}"] for name in names})
        turns = [*rules.bad_observations({name: rows[f"obs/{name}"] for name in names})]
        if self._codec.mask_width:
            turns += rules.bad_masks(rows["mask"], rows["player"] == 0)
        # A turn is the outcome of the tick before it.
        refusals = outcomes + [(row - self._copies, error) for row, error in turns]
        if not refusals:
            return
        row, error = min(refusals, key=lambda refusal: refusal[0])
        tick, seat = divmod(row, self._copies)
        for array in fields.values():
            if array.dtype.kind == "f":
                array[~(np.abs(array) < np.float64(LARGEST))] = 0
        self._tape[COPIES]["stop"].fill(max(0, tick))
        error = type(error)(f"Row {seat}: {error.problem}", error.remedy)
        # The game is pure functions, which no fault can spoil, so it stays built and compiled.
        self._on_fault(fault_from(error, 0, f"step {tick + 1} of the rollout", self._copies))

    def _note_numbers(self, is_over: np.ndarray, info: Arrays) -> None:
        for tick in np.flatnonzero(is_over.any(axis=1)).tolist():
            ended = np.flatnonzero(is_over[tick]).tolist()
            numbers = {seat: summary_of({key: values[tick, seat] for key, values in info.items()}) for seat in ended}
            self._add_to_journal(JournalEntry("numbers", tick, 0, numbers))


def _is_from_game(name: str, array: Array) -> bool:
    """Whether it holds the game's real numbers."""
    return array.dtype.kind == "f" and name.startswith(("obs/", "final/", "reward"))
