"""Batches that step in NumPy: Gymnasium's `VectorEnv` and ale-py's, EnvPool, Stable-Baselines3's and PufferLib's."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from rollcage.envs.access import VecEnvAccess, VectorAccess
from rollcage.envs.batched.game import Autoreset, BatchedGame, BatchStep
from rollcage.envs.batched.remote_masks import find_flattened_mask
from rollcage.envs.batched.seats import BatchView, Infos
from rollcage.envs.game import method_of, split_step
from rollcage.envs.layers import layers_of, own_attribute, space_of
from rollcage.envs.masks import is_mask_name
from rollcage.envs.single import AGENT
from rollcage.errors import Mismatch
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.compile import class_names, compile_role
from rollcage.spaces.game import BatchTraits, GameSpec
from rollcage.spaces.spec import MASK_KEY, Arrays
from rollcage.spaces.values import Reader

# Keys of a batched info that are about the batch, and no part of any copy's own.
_NOT_INFO = {"final_obs", "final_observation", "final_info", "env_id", "players"}
_MAPPINGS = dict, Mapping  # the first is several times quicker to tell
_CAN_RESET_SOME = {"SyncVectorEnv", "AsyncVectorEnv", "AtariVectorEnv"}


class _NumpyBatch(BatchedGame):
    """What these APIs share."""

    def __init__(self, env: Any, spec: GameSpec, action_repeat: int, as_built: bool) -> None:
        super().__init__(env, spec, action_repeat)
        width = ActionCodec(spec.roles[0].action).mask_width
        # 0 where no mask is looked for under another name.
        self._other_width = 0 if as_built or spec.roles[0].mask_leaf else width
        self._flat_mask, self._mask_warning = find_flattened_mask(env, width) if self._other_width else (None, None)

    def _other_mask(self, obs: Any, info: Any = None) -> Any:
        """Flags under a name such as `legal_action_mask`, in observations or an info with a row for every copy."""
        width = self._other_width
        is_plain = type(obs) is np.ndarray and not (self._flat_mask or self._mask_warning)
        if not width or (is_plain and not info):
            return None
        if self._flat_mask:
            obs = {MASK_KEY: obs[:, self._flat_mask]}
        for holder in (obs, info):
            for key in filter(is_mask_name, holder if isinstance(holder, Mapping) else ()):
                flags = np.asarray(holder[key])
                is_flags = flags.dtype == bool or (flags.dtype.kind in "iuf" and np.isin(flags, (0, 1)).all())
                if is_flags and flags.size == len(flags) * width:
                    rows = flags.reshape(-1, width).astype(bool)
                    return rows | ~rows.any(axis=1, keepdims=True)  # a row that lacks the key is all zeros
        if self._mask_warning:
            self.seats.buffers.warn("hidden mask", self._mask_warning)
        return None


class GymnasiumBatch(_NumpyBatch):
    """A `VectorEnv`, in any of its autoreset modes."""

    def __init__(self, env: Any, action_repeat: int, as_built: bool) -> None:
        inner = getattr(env, "unwrapped", env)
        _refuse_asynchronous(getattr(inner, "batch_size", env.num_envs), env.num_envs)
        # ale-py has threads too, but acting on its images takes as long as its steps, and only workers share that.
        traits = BatchTraits(env.num_envs, is_threaded="AsyncVectorEnv" in class_names(inner))
        spec = _spec("Gymnasium VectorEnv", env.single_observation_space, env.single_action_space, traits)
        super().__init__(env, spec, action_repeat, as_built)
        # ale-py writes its mode into metadata that every VectorEnv shares, so that comes second.
        mode = getattr(inner, "autoreset_mode", None) or env.metadata.get("autoreset_mode")
        if mode is None:
            self.warnings["autoreset"] = (
                "The batch doesn't say when it resets a finished copy, so it is taken to do that on the next step. "
                "Set its metadata['autoreset_mode']."
            )
        self.autoreset = Autoreset(getattr(mode, "value", mode or Autoreset.NEXT_STEP))
        refuses_reset_mask = any(layer.name == "NormalizeObservation" for layer in layers_of(env))
        takes_reset_mask = _CAN_RESET_SOME & class_names(inner) and not refuses_reset_mask
        self.can_reset_some = self.autoreset is Autoreset.DISABLED or bool(takes_reset_mask)
        self._masks = method_of(env, "action_masks") or method_of(inner, "action_masks")
        holds_envs = {"SyncVectorEnv", "AsyncVectorEnv"} & class_names(inner)
        if holds_envs:
            self.access = VectorAccess(inner)
            if not self._masks and self.access.has("action_masks"):
                self._masks = partial(inner.call, "action_masks")

    def reset_all(self, seed: int) -> BatchView:
        return self._view(*self.env.reset(seed=seed))

    def reset_some(self, flags: np.ndarray) -> BatchView:
        return self._view(*self.env.reset(options={"reset_mask": flags}))

    def advance(self, actions: Any) -> BatchStep:
        obs, rewards, terminated, truncated, info = _five(self.env.step(actions))
        self._info = _as_columns(info)
        return BatchStep(self._view(obs, self._info), rewards, terminated, truncated)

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

    def _view(self, obs: Any, info: Any) -> BatchView:
        info = _as_columns(info)
        mask = self._masks() if self._masks else info.get(MASK_KEY)
        has_mask = info.get(f"_{MASK_KEY}")
        if not self._masks and has_mask is not None and not has_mask.all():
            mask = [own if has else None for own, has in zip(info[MASK_KEY], has_mask, strict=True)]
        return BatchView(obs, _by_row(info), self._other_mask(obs, info) if mask is None else mask)


class EnvPoolBatch(_NumpyBatch):
    """EnvPool with `env_type="gymnasium"`. It is seeded when it is built."""

    autoreset = Autoreset.NEXT_STEP
    can_reset_some = True

    def __init__(self, env: Any, action_repeat: int, as_built: bool) -> None:
        copies = env.config["num_envs"]
        _refuse_asynchronous(env.config["batch_size"], copies)
        if not hasattr(env, "observation_space") or env.config["max_num_players"] > 1:
            remedy = "Build a game with one player, and with env_type='gymnasium'."
            raise Mismatch("This EnvPool has several players, or dm_env's API.", remedy)
        traits = BatchTraits(copies, is_threaded=True)
        spec = _spec("EnvPool", env.observation_space, env.action_space, traits, seeded_at_launch=True)
        super().__init__(env, spec, action_repeat, as_built)

    def reset_all(self, seed: int) -> BatchView:
        obs, info = self.env.reset()
        return BatchView(obs, _by_row(info), self._other_mask(obs, info))

    def reset_some(self, flags: np.ndarray) -> BatchView:
        """It answers with those rows alone, in the order in which they became ready."""
        obs, info = self.env.reset(flags.nonzero()[0].astype(np.int32))
        rows = np.zeros(self.copies, np.int64)
        rows[info["env_id"]] = np.arange(len(info["env_id"]))
        mask = self._other_mask(obs, info)
        some = self.reader.read_batch(obs, len(info["env_id"]))
        obs = self.reader.space.nest({name: array[rows] for name, array in some.items()})
        return BatchView(obs, lambda copy: _row_of(info, rows[copy]), None if mask is None else mask[rows])

    def advance(self, actions: Any) -> BatchStep:
        obs, rewards, terminated, truncated, info = _five(self.env.step(actions))
        return BatchStep(BatchView(obs, _by_row(info), self._other_mask(obs, info)), rewards, terminated, truncated)


class VecEnvBatch(_NumpyBatch):
    """Stable-Baselines3's `VecEnv`."""

    autoreset = Autoreset.SAME_STEP

    def __init__(self, env: Any, action_repeat: int, as_built: bool) -> None:
        layers = layers_of(env)
        self._innermost = layers[-1].env
        traits = BatchTraits(env.num_envs, is_threaded="SubprocVecEnv" in class_names(self._innermost))
        spec = _spec("Stable-Baselines3 VecEnv", env.observation_space, env.action_space, traits)
        super().__init__(env, spec, action_repeat, as_built)
        if {"DummyVecEnv", "SubprocVecEnv"} & class_names(self._innermost):
            self.access = VecEnvAccess(self._innermost)
            self.can_reset_some = not any(layer.changes for layer in layers[:-1])  # a reset goes past them
        self._ask_masks = own_attribute(env, "action_masks")
        with contextlib.suppress(AttributeError, NotImplementedError):  # a hand-written subclass may lack it
            if env.has_attr("action_masks"):
                self._ask_masks = partial(env.env_method, "action_masks")

    def reset_all(self, seed: int) -> BatchView:
        if reseed := method_of(self.env, "seed"):
            reseed(seed)
        obs = self.env.reset()
        return BatchView(obs, self._first_info, self._masks(obs, map(self._first_info, range(self.copies))))

    def reset_some(self, flags: np.ndarray) -> BatchView:
        answers = self._innermost.env_method("reset", indices=flags.nonzero()[0].tolist())
        observations, infos = zip(*(answers[row] for row in np.maximum(flags.cumsum() - 1, 0)), strict=True)
        obs = self.reader.space.nest(_stacked(self.reader, observations))
        return BatchView(obs, infos.__getitem__, self._masks(obs, infos))

    def advance(self, actions: Any) -> BatchStep:
        obs, rewards, dones, _, infos = split_step(self.env.step(actions))
        self._infos: Sequence[Mapping[str, Any]] = infos
        dones = np.asarray(dones, bool)
        truncated = np.zeros_like(dones)
        for copy in np.flatnonzero(dones):
            truncated[copy] = infos[copy].get("TimeLimit.truncated", False)

        def info_of(copy: int) -> Any:
            return self._first_info(copy) if dones[copy] else self._own_info(copy)

        masks = self._masks(obs, (self._first_info(copy) if dones[copy] else info for copy, info in enumerate(infos)))
        return BatchStep(BatchView(obs, info_of, masks), rewards, dones & ~truncated, truncated)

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

    def _masks(self, obs: Any, infos: Iterable[Mapping[str, Any]]) -> Any:
        if self._ask_masks:
            return self._ask_masks()
        rows = list(infos)
        masks = [info.get(MASK_KEY) for info in rows]
        if any(mask is not None for mask in masks):
            return masks
        shared = [key for key in filter(is_mask_name, rows[0]) if all(key in info for info in rows)]
        named = {key: [info[key] for info in rows] for key in shared if "mask" in key.lower()}
        return self._other_mask(obs, named)


class PufferBatch(_NumpyBatch):
    """PufferLib's convention. Each row is a copy, even where rows are agents of one match."""

    def __init__(self, env: Any, action_repeat: int, as_built: bool) -> None:
        _refuse_asynchronous(getattr(env, "agents_per_batch", env.num_agents), env.num_agents)
        emulated = getattr(env, "emulated", False)
        # It packs a Dict or a Tuple into one array, of bytes if the parts differ in type.
        packed = emulated.get("emulated_observation_dtype") if isinstance(emulated, Mapping) else None
        self._packed = packed if packed is not None and packed.names and not as_built else None
        self._space = env.single_observation_space
        if self._packed is not None:
            self._space = space_of(env.driver_env.env, "observation")
        spec = _spec("PufferLib", self._space, env.single_action_space, BatchTraits(env.num_agents))
        super().__init__(env, spec, action_repeat, as_built)
        self.autoreset = Autoreset.NEXT_STEP if emulated else Autoreset.SAME_STEP
        self.can_reset_some = bool(emulated) and len(getattr(env, "envs", ())) == env.num_agents

    def reset_all(self, seed: int) -> BatchView:
        obs, _ = self.env.reset(seed=seed)
        return self._view(obs)

    def reset_some(self, flags: np.ndarray) -> BatchView:
        for copy in flags.nonzero()[0]:
            self.env.envs[copy].reset()  # it writes to its row of the batch's array
        return self._view(self.env.observations)

    def advance(self, actions: Any) -> BatchStep:
        obs, rewards, terminated, truncated, _ = _five(self.env.step(actions))  # its infos are summaries of no one row
        return BatchStep(self._view(obs), rewards, terminated, truncated)

    def _view(self, obs: Any) -> BatchView:
        if self._packed is not None:
            obs = _unpacked(obs.view(self._packed)[:, 0], self._space)
        masks = getattr(self.env, "masks", None)
        return BatchView(obs, mask=self._other_mask(obs), is_live=None if masks is None else np.asarray(masks, bool))


def _unpacked(records: np.ndarray, space: Any) -> Any:
    if not records.dtype.names:
        return records
    if isinstance(space.spaces, Mapping):
        return {key: _unpacked(records[key], part) for key, part in space.spaces.items()}
    return tuple(_unpacked(records[name], part) for name, part in zip(records.dtype.names, space.spaces, strict=True))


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


def _as_columns(info: Any) -> Mapping[str, Any]:
    """Undo `DictInfoToList`."""
    if isinstance(info, _MAPPINGS):
        return info
    columns: dict[str, Any] = {}
    for key in dict.fromkeys(key for row in info for key in row):
        columns[f"_{key}"] = np.array([key in row for row in info])
        if key == "final_info":
            columns[key] = _as_columns([row.get(key, {}) for row in info])
        else:
            columns[key] = np.fromiter((row.get(key) for row in info), object)
    return columns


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
