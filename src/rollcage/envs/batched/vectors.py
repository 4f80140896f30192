"""Batches that step in NumPy: Gymnasium's `VectorEnv` and ale-py's, EnvPool, Stable-Baselines3's and PufferLib's."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from rollcage.envs.access import VecEnvAccess, VectorAccess
from rollcage.envs.batched.game import Autoreset, BatchedGame, Outcome, View
from rollcage.envs.batched.seats import Infos
from rollcage.envs.game import layers_of, method_of, split_step
from rollcage.envs.single import AGENT
from rollcage.errors import Mismatch
from rollcage.spaces.compile import class_names, compile_role
from rollcage.spaces.spec import MASK_KEY, Arrays, BatchTraits, GameSpec
from rollcage.spaces.values import Reader

# Keys of a batched info that are about the batch, and no part of any copy's own.
_NOT_INFO = {"final_obs", "final_observation", "final_info", "env_id", "players"}
_CAN_RESET_SOME = {"SyncVectorEnv", "AsyncVectorEnv", "AtariVectorEnv"}


class GymnasiumBatch(BatchedGame):
    """A `VectorEnv`, in any of its autoreset modes."""

    def __init__(self, env: Any, action_repeat: int, time_limit: int | None) -> None:
        inner = getattr(env, "unwrapped", env)
        _refuse_asynchronous(getattr(inner, "batch_size", env.num_envs), env.num_envs)
        # ale-py has threads too, but acting on its images takes as long as its steps, and only workers share that.
        traits = BatchTraits(env.num_envs, is_threaded="AsyncVectorEnv" in class_names(inner))
        spec = _spec("Gymnasium VectorEnv", env.single_observation_space, env.single_action_space, traits)
        super().__init__(env, spec, action_repeat, time_limit)
        # ale-py writes its mode into metadata that every VectorEnv shares, so that comes second.
        mode = getattr(inner, "autoreset_mode", None) or env.metadata.get("autoreset_mode")
        if mode is None:
            self.warnings["autoreset"] = (
                "The batch doesn't say when it resets a finished copy, so it is taken to do that on the next step. "
                "Set its metadata['autoreset_mode']."
            )
        self.autoreset = Autoreset(getattr(mode, "value", mode or Autoreset.NEXT_STEP))
        refuses_reset_mask = any("NormalizeObservation" in class_names(layer) for layer in layers_of(env, "env"))
        takes_reset_mask = _CAN_RESET_SOME & class_names(inner) and not refuses_reset_mask
        self.can_reset_some = self.autoreset is Autoreset.DISABLED or bool(takes_reset_mask)
        self._masks = method_of(env, "action_masks") or method_of(inner, "action_masks")
        holds_envs = {"SyncVectorEnv", "AsyncVectorEnv"} & class_names(inner)
        if holds_envs:
            self.access = VectorAccess(inner)
            if not self._masks and self.access.has("action_masks"):
                self._masks = partial(inner.call, "action_masks")

    def reset_all(self, seed: int) -> View:
        return self._view(*self.env.reset(seed=seed))

    def reset_some(self, flags: np.ndarray) -> View:
        return self._view(*self.env.reset(options={"reset_mask": flags}))

    def advance(self, actions: Any) -> Outcome:
        obs, rewards, terminated, truncated, self._info = _five(self.env.step(actions))
        return Outcome(self._view(obs, self._info), rewards, terminated, truncated)

    def last_seen(self, copies: np.ndarray) -> tuple[Arrays | None, Infos]:
        final = self._info.get("final_obs")
        infos = _by_row(self._info.get("final_info", self._info))
        if final is None:
            return None, infos
        if isinstance(final, np.ndarray) and final.dtype == object:
            return _stacked(self.reader, final[copies]), infos
        return {name: array[copies] for name, array in self.reader.read_batch(final, self.copies).items()}, infos

    def render(self) -> Any:
        with contextlib.suppress(NotImplementedError):
            frames = self.env.render()
            return None if frames is None else frames[0]
        return None

    def _view(self, obs: Any, info: Mapping[str, Any]) -> View:
        mask = self._masks() if self._masks else info.get(MASK_KEY)
        has_mask = info.get(f"_{MASK_KEY}")
        if not self._masks and has_mask is not None and not has_mask.all():
            mask = [own if has else None for own, has in zip(info[MASK_KEY], has_mask, strict=True)]
        return View(obs, _by_row(info), mask)


class EnvPoolBatch(BatchedGame):
    """EnvPool with `env_type="gymnasium"`. It is seeded when it is built."""

    autoreset = Autoreset.NEXT_STEP
    can_reset_some = True

    def __init__(self, env: Any, action_repeat: int, time_limit: int | None) -> None:
        copies = env.config["num_envs"]
        _refuse_asynchronous(env.config["batch_size"], copies)
        if not hasattr(env, "observation_space") or env.config["max_num_players"] > 1:
            remedy = "Build a game with one player, and with env_type='gymnasium'."
            raise Mismatch("This EnvPool has several players, or dm_env's API.", remedy)
        traits = BatchTraits(copies, is_threaded=True)
        spec = _spec("EnvPool", env.observation_space, env.action_space, traits, seeded_at_launch=True)
        super().__init__(env, spec, action_repeat, time_limit)

    def reset_all(self, seed: int) -> View:
        obs, info = self.env.reset()
        return View(obs, _by_row(info))

    def reset_some(self, flags: np.ndarray) -> View:
        """It answers with those rows alone, in the order in which they became ready."""
        obs, info = self.env.reset(flags.nonzero()[0].astype(np.int32))
        rows = np.zeros(self.copies, np.int64)
        rows[info["env_id"]] = np.arange(len(info["env_id"]))
        some = self.reader.read_batch(obs, len(info["env_id"]))
        obs = self.reader.space.nest({name: array[rows] for name, array in some.items()})
        return View(obs, lambda copy: _row_of(info, rows[copy]))

    def advance(self, actions: Any) -> Outcome:
        obs, rewards, terminated, truncated, info = _five(self.env.step(actions))
        return Outcome(View(obs, _by_row(info)), rewards, terminated, truncated)


class VecEnvBatch(BatchedGame):
    """Stable-Baselines3's `VecEnv`."""

    autoreset = Autoreset.SAME_STEP

    def __init__(self, env: Any, action_repeat: int, time_limit: int | None) -> None:
        layers = layers_of(env, "venv")
        self._innermost = layers[-1]
        traits = BatchTraits(env.num_envs, is_threaded="SubprocVecEnv" in class_names(self._innermost))
        spec = _spec("Stable-Baselines3 VecEnv", env.observation_space, env.action_space, traits)
        super().__init__(env, spec, action_repeat, time_limit)
        if {"DummyVecEnv", "SubprocVecEnv"} & class_names(self._innermost):
            self.access = VecEnvAccess(self._innermost)
        self._has_masks = False
        with contextlib.suppress(AttributeError, NotImplementedError):  # a hand-written subclass may lack it
            self._has_masks = env.has_attr("action_masks")

    def reset_all(self, seed: int) -> View:
        if reseed := method_of(self.env, "seed"):
            reseed(seed)
        obs = self.env.reset()
        return View(obs, self._first_info, self._masks(map(self._first_info, range(self.copies))))

    def advance(self, actions: Any) -> Outcome:
        obs, rewards, dones, _, infos = split_step(self.env.step(actions))
        self._infos: Sequence[Mapping[str, Any]] = infos
        dones = np.asarray(dones, bool)
        truncated = np.zeros_like(dones)
        for copy in np.flatnonzero(dones):
            truncated[copy] = infos[copy].get("TimeLimit.truncated", False)

        def info_of(copy: int) -> Any:
            return self._first_info(copy) if dones[copy] else self._own_info(copy)

        masks = self._masks(self._first_info(copy) if dones[copy] else info for copy, info in enumerate(infos))
        return Outcome(View(obs, info_of, masks), rewards, dones & ~truncated, truncated)

    def last_seen(self, copies: np.ndarray) -> tuple[Arrays | None, Infos]:
        finals = [self._infos[copy].get("terminal_observation") for copy in copies]
        is_lost = any(final is None for final in finals)
        return None if is_lost else _stacked(self.reader, finals), self._own_info

    def render(self) -> Any:
        get_images = method_of(self.env, "get_images")
        with contextlib.suppress(NotImplementedError):
            return get_images()[0] if get_images else None
        return None

    def _own_info(self, copy: int) -> dict[str, Any]:
        added = ("terminal_observation", "TimeLimit.truncated")
        return {key: value for key, value in self._infos[copy].items() if key not in added}

    def _first_info(self, copy: int) -> Any:
        infos = getattr(self._innermost, "reset_infos", None)
        return infos[copy] if infos else {}

    def _masks(self, infos: Iterable[Mapping[str, Any]]) -> Any:
        if self._has_masks:
            return self.env.env_method("action_masks")
        masks = [info.get(MASK_KEY) for info in infos]
        return masks if any(mask is not None for mask in masks) else None


class PufferBatch(BatchedGame):
    """PufferLib's convention. Each row is a copy, even where rows are agents of one match."""

    def __init__(self, env: Any, action_repeat: int, time_limit: int | None) -> None:
        _refuse_asynchronous(getattr(env, "agents_per_batch", env.num_agents), env.num_agents)
        spec = _spec("PufferLib", env.single_observation_space, env.single_action_space, BatchTraits(env.num_agents))
        super().__init__(env, spec, action_repeat, time_limit)
        self.autoreset = Autoreset.NEXT_STEP if getattr(env, "emulated", False) else Autoreset.SAME_STEP

    def reset_all(self, seed: int) -> View:
        obs, _ = self.env.reset(seed=seed)
        return self._view(obs)

    def advance(self, actions: Any) -> Outcome:
        obs, rewards, terminated, truncated, _ = _five(self.env.step(actions))  # its infos are summaries of no one row
        return Outcome(self._view(obs), rewards, terminated, truncated)

    def _view(self, obs: Any) -> View:
        masks = getattr(self.env, "masks", None)
        return View(obs, is_live=None if masks is None else np.asarray(masks, bool))


def _spec(api: str, observation_space: Any, action_space: Any, batch: BatchTraits, **traits: Any) -> GameSpec:
    return GameSpec.of(api, {AGENT: compile_role(observation_space, action_space)}, batch=batch, **traits)


def _refuse_asynchronous(answering: int, copies: int) -> None:
    if answering < copies:
        problem = f"This batch answers for {answering} of its {copies} copies at a time."
        raise Mismatch(problem, "Leave out batch_size, so that they all step together.")


def _five(result: Any) -> tuple[Any, Any, Any, Any, Any]:
    """Old Gym's batches give four values."""
    obs, rewards, terminated, truncated, info = split_step(result)
    if truncated is None:
        remedy = "Return (observations, rewards, terminated, truncated, infos), as Gymnasium's batches do."
        raise Mismatch("The batch's step() returned 4 values.", remedy)
    return obs, rewards, terminated, truncated, info


def _stacked(reader: Reader, observations: Any) -> Arrays:
    each = [reader.read(obs) for obs in observations]
    return {name: np.stack([obs[name] for obs in each]) for name in reader.space.by_name}


def _by_row(info: Mapping[str, Any]) -> Infos:
    return partial(_row_of, info) if info else None


def _row_of(info: Mapping[str, Any], row: int) -> dict[str, Any]:
    """Of a dict of arrays, in which `_key` flags the rows that have `key`."""
    own = {}
    for key, values in info.items():
        is_flags = str(key).startswith("_") and str(key)[1:] in info
        has_key = info.get(f"_{key}")
        if is_flags or key in _NOT_INFO or (has_key is not None and not has_key[row]):
            continue
        if isinstance(values, Mapping):
            own[key] = _row_of(values, row)
        else:
            own[key] = values[row] if isinstance(values, list | tuple) or np.ndim(values) else values
    return own
