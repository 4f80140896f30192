"""Play a JAX game on the learner's device: a whole rollout, policy and game together, is one compiled call."""

import copy
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.clock import AwakeClock
from rollcage.device.namespace import xp
from rollcage.device.selection import compile_for_device
from rollcage.envs.batched.jax_batch import Copies, JaxBatch, draw_keys, where_rows
from rollcage.envs.buffers import NOT_FINITE_AT_END, REPEATED, TERMINATED, TRUNCATED, numbers_in
from rollcage.envs.faults import fault_from
from rollcage.errors import BadValue
from rollcage.nets.distribution import Distribution
from rollcage.nets.layers import Array, Params
from rollcage.policies.actor import TrainedActor
from rollcage.rollouts.game import OpenGame
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays
from rollcage.spaces.values import FINITE_REMEDY, LARGEST, Reader
from rollcage.workers.health import Health
from rollcage.workers.messages import GameInfo, Job, RolloutRequest, Timing
from rollcage.workers.pool import WaitOptions
from rollcage.workers.tape import COPIES, Tape, wipe_after_stops

_ONLY_INSTANCE = range(1)


class _Carry(NamedTuple):
    """What lasts from tick to tick."""

    copies: Copies
    state: Params  # the policy's


class _Played(NamedTuple):
    """Of one rollout."""

    fields: Params  # of the role's tape
    info: Params  # [tick, copy]
    is_finite: Array


class Scanner:
    """A `TapeSource` for one agent and one player. A value that isn't finite fails the batch, as in a collector."""

    _carry: _Carry
    _is_fresh: bool  # it has begun anew since the last rollout

    def __init__(
        self, game: OpenGame, job: Job, copies: int, seed: Sequence[int], attributes: Mapping[str, Any]
    ) -> None:
        self.faults = 0
        self._game = game
        self._job = job
        self._copies = copies
        self._seed = seed
        [self._role] = job.spec.roles
        [player] = job.players
        self._actor = cast(TrainedActor, player.actor)
        self._codec = ActionCodec(self._role.action)
        self._distribution = Distribution(self._codec)
        self._reader = Reader(self._role.observation)
        limits = game.settings.faults
        self._health = Health(limits.retries, patience=0, clock=AwakeClock())  # there is no server to wait for
        batch = replace(job, copies_per_instance=copies).batch
        built = cast(JaxBatch, game.source.build(0, game.settings.seed, batch))
        self.access = built.access
        for name, value in attributes.items():
            self.access.assign(name, {0: value})
        self._simulator = built.simulator
        self._reset = jax.jit(self._simulator.reset)
        self._play = compile_for_device(self._rollout)
        self._game_info = GameInfo(dialect=job.spec.api)
        self._begin_anew()
        self._play(self._carry, self._actor.params, *self._draw())  # compiling isn't training time

    def collect(self, request: RolloutRequest, wait: WaitOptions) -> Tape:
        began = time.perf_counter()
        self._carry, played = self._play(self._carry, request.weights[0], *self._draw())
        fields = {name: np.asarray(array) for name, array in played.fields.items()}
        ticks, copies = fields["ending"].shape
        fields["reward"] = fields["reward"].astype(np.float64)
        fields["player"] = np.zeros((ticks + 1, copies), np.int16)
        marks = {
            "over": fields["ending"] != 0,
            "cut": np.zeros((ticks, copies), bool),
            "fresh": np.full((1, copies), self._is_fresh),
            "stop": np.full((1, copies), ticks),
        }
        self._is_fresh = False
        tape = Tape({0: fields, COPIES: marks})
        error = None if played.is_finite else self._mend(tape)
        self._health.played(_ONLY_INSTANCE, tape.fields)
        if error:
            self._fail(error, int(tape.ticks_played[0]))
        if played.info:
            tape.numbers = _numbers_at(marks["over"], jax.device_get(played.info))
        seconds = time.perf_counter() - began
        tape.timing = Timing(game=seconds, cpu=seconds)  # acting can't be told apart
        tape.game_info = self._game_info
        return tape

    def _begin_anew(self) -> None:
        self._rng = np.random.default_rng(self._health.next_seed(self._seed, 0))
        copies = self._reset(draw_keys(self._rng, self._copies))
        self._carry = _Carry(copies, jax.device_put(self._actor.initial_state(self._copies)))
        self._is_fresh = True

    def _draw(self) -> tuple[np.ndarray, np.ndarray]:
        """For each tick: the policy's noise, and the game's keys for a step and for a reset."""
        ticks = self._job.ticks
        noise = self._distribution.draw_noise(self._rng, ticks, self._copies, extra=self._actor.extra_noise)
        return noise, draw_keys(self._rng, ticks, 2, self._copies)

    def _rollout(self, carry: _Carry, weights: Params, noise: Array, keys: Array) -> tuple[_Carry, _Played]:
        actor = copy.copy(self._actor)
        actor.load(weights)

        def tick(carry: _Carry, drawn: tuple[Array, Array]) -> tuple[_Carry, Any]:
            noise, (step_keys, reset_keys) = drawn
            obs, mask = self._seen_in(carry.copies)
            decision = actor.decide(xp, obs, mask, carry.state, noise)
            actions = self._role.action.nest(self._codec.decode(decision.rows, jnp))
            copies, (result, final) = self._simulator.step(carry.copies, actions, step_keys, reset_keys)
            ending = jnp.where(result.terminated, TERMINATED, jnp.where(result.truncated, TRUNCATED, 0))
            state = {name: where_rows(ending > 0, 0, array) for name, array in decision.state.items()}
            row = self._shown(obs, mask) | {f"final/{name}": array for name, array in self._leaves(final).items()}
            row |= {"action": decision.rows.astype(np.float32), "reward": result.rewards[:, 0]}
            row["ending"] = ending.astype(np.uint8)
            for name, width in actor.extras.items():
                row[f"extras/{name}"] = jnp.broadcast_to(decision.extras[name], (self._copies, width))
            return _Carry(copies, state), (row, result.info)

        carry, (fields, info) = jax.lax.scan(tick, carry, (noise, keys))
        for name, last in self._shown(*self._seen_in(carry.copies)).items():
            fields[name] = jnp.concatenate([fields[name], last[None]])
        fields.setdefault("mask", jnp.ones((len(noise) + 1, self._copies, self._codec.mask_width), bool))
        given = [array for name, array in fields.items() if _is_from_game(name, array)]
        is_finite = jnp.array([(jnp.abs(array) < LARGEST).all() for array in given]).all()
        return carry, _Played(fields, info, is_finite)

    def _seen_in(self, copies: Copies) -> tuple[Params, Array | None]:
        obs = self._leaves(copies.position.obs)
        mask = obs[self._role.mask_leaf] if self._role.mask_leaf and self._codec.mask_width else copies.position.mask
        return obs, None if mask is None else mask.reshape(self._copies, -1).astype(bool)

    def _leaves(self, obs: Any) -> Params:
        """In the form that a tape stores."""
        leaves = {leaf.name: part.reshape(-1, *leaf.shape).astype(leaf.dtype) for leaf, part in self._reader.parts(obs)}
        return self._actor.inputs.prepare(xp, leaves)

    def _shown(self, obs: Params, mask: Array | None) -> Params:
        return {f"obs/{name}": array for name, array in obs.items()} | ({} if mask is None else {"mask": mask})

    def _mend(self, tape: Tape) -> BadValue | None:
        """Leave only finite values on the tape. If that takes ending it early, returns why."""
        fields = tape.fields[0]
        fields |= {name: np.array(array) for name, array in fields.items()}  # JAX's are read-only
        self._repeat_before_bad_terminations(fields)
        given = {name: array for name, array in fields.items() if _is_from_game(name, array)}
        # An observation is the outcome of the tick before it.
        first_bad = {name: _first_bad_tick(array) - name.startswith("obs/") for name, array in given.items()}
        name = min(first_bad, key=first_bad.__getitem__)
        if first_bad[name] >= self._job.ticks:
            return None
        what = "The reward" if name == "reward" else f"Observation '{name.partition('/')[2]}'"
        value = given[name][~_is_finite(given[name])][0]
        for array in fields.values():
            if array.dtype.kind == "f":
                array[~_is_finite(array)] = 0
        tape.ticks_played[:] = max(0, first_bad[name])
        wipe_after_stops(tape)
        return BadValue(f"{what} is {value}.", FINITE_REMEDY)

    def _repeat_before_bad_terminations(self, fields: Arrays) -> None:
        """Nothing bootstraps from there, so a NaN needn't cost the last reward."""
        ending = fields["ending"]
        is_bad = np.zeros(ending.shape, bool)
        for name in self._role.observation.by_name:
            is_bad |= ~_is_finite(fields[f"final/{name}"]).reshape(*ending.shape, -1).all(axis=2)
        is_bad &= ending == TERMINATED
        if is_bad.any():
            self._game_info |= GameInfo(repairs=(NOT_FINITE_AT_END,))
            ending[is_bad] |= REPEATED
            for name in self._role.observation.by_name:
                fields[f"final/{name}"][is_bad] = fields[f"obs/{name}"][:-1][is_bad]

    def _fail(self, error: BadValue, tick: int) -> None:
        label = self._game.source.label
        fault = fault_from(error, 0, f"step {tick + 1} of the rollout", self._copies)
        self.faults += 1
        self._game.events.fault(fault, label)
        self._health.failed(_ONLY_INSTANCE, [fault], whole_worker=False)
        self._health.check_alive([_ONLY_INSTANCE], None, label)
        self._begin_anew()
        self._game.events.event("restart", copy=0)


def _is_from_game(name: str, array: Array) -> bool:
    """Whether it holds the game's real numbers."""
    return array.dtype.kind == "f" and name.startswith(("obs/", "final/", "reward"))


def _is_finite(array: np.ndarray) -> np.ndarray:
    return np.abs(array) < np.float64(LARGEST)


def _first_bad_tick(array: np.ndarray) -> int:
    """Its length, if there is none."""
    is_good = _is_finite(array).reshape(len(array), -1).all(axis=1)
    return len(array) if is_good.all() else int(is_good.argmin())


def _numbers_at(is_over: np.ndarray, info: Arrays) -> dict[tuple[int, int, int], dict[str, float]]:
    return {
        (0, tick, copy): numbers_in({key: values[tick, copy] for key, values in info.items()})
        for tick, copy in np.argwhere(is_over).tolist()
    }
