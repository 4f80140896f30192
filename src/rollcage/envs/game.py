"""A game with one copy, and the parts that the adapters of such Python environments share."""

import inspect
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

import numpy as np

from rollcage.envs.access import Access, ObjectAccess
from rollcage.envs.buffers import TERMINATED, TRUNCATED
from rollcage.envs.masks import MaskFinder
from rollcage.envs.seats import Seat
from rollcage.errors import Mismatch, brief
from rollcage.signatures import parameters_of, takes_keywords
from rollcage.spaces.actions import choices_in, with_numpy_choices
from rollcage.spaces.spec import GameSpec
from rollcage.spaces.values import read_number


class Game(Protocol):
    """One copy. It reads actions from its seats and reports back to them."""

    spec: GameSpec
    seats: list[Seat]  # one per agent of the spec; `OneCopy` fills this in

    @property
    def access(self) -> Access: ...

    def reset(self, seed: int | None) -> None:
        """Begin a match."""

    def step(self) -> bool:
        """Send the actions of the seats that are deciding. True when the match is over; an endless game never is."""

    def state(self) -> Any:
        """Only called when the spec has a state."""

    def render(self) -> Any: ...

    def close(self) -> None: ...


class Resetter:
    """Calls reset() with a seed in whichever way it takes one, and with the arguments that have no defaults."""

    def __init__(self, env: Any) -> None:
        self._env = env
        self._required = _required_by_reset(env)
        parameters = parameters_of(env.reset)
        self._names_seed = "seed" in parameters or "seed" in self._required
        self._may_pass_seed_on = takes_keywords(parameters)
        self._reseed = method_of(env, "seed")
        # For a reset() that always needs a seed. Given None it might fail, and given none it would use its default.
        self._seeds = random.Random(0)

    @property
    def takes_seed(self) -> bool:
        return self._names_seed or self._may_pass_seed_on or self._reseed is not None

    def __call__(self, seed: int | None) -> Any:
        if "seed" in self._required:
            if seed is not None:
                self._seeds.seed(seed)
            return self._reset(seed=self._seeds.getrandbits(31) if seed is None else seed)
        if seed is None:
            return self._reset()
        if self._names_seed:
            return self._reset(seed=seed)
        if self._may_pass_seed_on:
            try:
                return self._reset(seed=seed)
            except TypeError as error:  # a wrapper that passes its keywords on to an old-style reset
                if "seed" not in str(error):
                    raise
                self._may_pass_seed_on = False
        if self._reseed:
            self._reseed(seed)
        return self._reset()

    def _reset(self, **given: Any) -> Any:
        keywords = dict.fromkeys(self._required) | given
        positional = [keywords.pop(name) for name, each in self._required.items() if each.kind is each.POSITIONAL_ONLY]
        return self._env.reset(*positional, **keywords)


class Adapter:
    """Resetting, sending actions, rendering and closing, which every Python API does alike."""

    spec: GameSpec
    seats: list[Seat]
    render_mode = "rgb_array"
    as_built = False  # as in its `Source`

    def __init__(self, env: Any) -> None:
        self.env = env
        self.seeded_reset = Resetter(env)
        self.warnings: dict[str, str] = {}  # by topic, from before it had seats
        self._seed: int | None = None  # of this match
        self._began = 0  # the buffers' clock at its reset
        self._seated: list[Seat] | None = None  # its seats at the last reset
        self._wants_numpy_choices = False
        self.access: Access = ObjectAccess(env)

    def reset(self, seed: int | None) -> None:
        self._seed = seed
        self._began = self.seats[0].buffers.clock
        has_new_seats = self.seats is not self._seated
        self._seated = self.seats
        if has_new_seats:
            for index, seat in enumerate(self.seats):
                if seat.buffers.codec.mask_width:
                    seat.find_mask = MaskFinder(self.env, seat, partial(self.key_of, index), self.as_built)
        self.begin(seed)
        if has_new_seats:
            for topic, text in self.warnings.items():
                self.seats[0].buffers.warn(topic, text)
            if self._wants_numpy_choices:
                self._give_numpy_choices()

    @property
    def spaces(self) -> Sequence[Any]:
        """Its own space objects, from which some games draw their states."""
        return ()

    def begin(self, seed: int | None) -> None:
        """Reset the environment, and show the first observations."""
        raise NotImplementedError

    def key_of(self, seat: int) -> Any:
        """What the game calls the agent in this seat."""
        return None

    def send(self, action: Any) -> Any:
        """The result of step()."""
        try:
            return self.env.step(action)
        except AttributeError as error:
            if not wants_numpy(error, action):
                raise
        return self.send_again_as_numpy(action)

    def send_again_as_numpy(self, action: Any) -> Any:
        """Choices are exact `int`s, which some games need, until a game asks one for a NumPy attribute."""
        clock = self.seats[0].buffers.clock
        if self._seed is not None and clock == self._began + 1:
            self.seeded_reset(self._seed)  # the step that failed may have been half taken
        result = self.env.step(with_numpy_choices(action))
        self._give_numpy_choices()
        return result

    def _give_numpy_choices(self) -> None:
        self._wants_numpy_choices = True
        for buffers in {seat.buffers for seat in self.seats}:
            buffers.codec.gives_numpy_choices = True
            buffers.actions = with_numpy_choices(buffers.actions)  # for the copies that have yet to step on this tick
        self.seats[0].buffers.note_repair(
            "choices", "The game treats a choice as a NumPy integer: gave it an int that is both."
        )

    def state(self) -> Any:
        return self.env.state()

    def render(self) -> Any:
        render = method_of(self.env, "render")
        if render is None:
            return None
        try:
            if "mode" in parameters_of(render) and not getattr(self.env, "render_mode", None):
                return render(mode=self.render_mode)  # old Gym chooses per call
            return render()
        except NotImplementedError:  # inherited from a base class, and never written
            return None

    def has_own_render(self) -> bool:
        """Not the one of a base class, which only raises."""
        render = getattr(type(getattr(self.env, "unwrapped", self.env)), "render", None)
        bases = ("gymnasium.core", "gym.core", "pettingzoo.utils.env")
        return callable(render) and getattr(render, "__module__", None) not in bases

    def draw_for(self, render_mode: str, action_repeat: int) -> None:
        """Get ready to render, and note in the spec how fast the frames should be played."""
        self.render_mode = render_mode
        metadata = getattr(self.env, "metadata", None)
        if not isinstance(metadata, dict):
            return
        rate = metadata.get("render_fps") or metadata.get("video.frames_per_second")
        if isinstance(rate, int | float) and rate > 0:
            self.spec = replace(self.spec, frame_rate=rate / action_repeat)

    def close(self) -> None:
        if close := method_of(self.env, "close"):
            close()


def method_of(env: Any, name: str) -> Callable[..., Any] | None:
    """A method of the environment or, as Gymnasium's wrappers hide them, of anything that it wraps."""
    try:
        method = env.get_wrapper_attr(name) if hasattr(env, "get_wrapper_attr") else getattr(env, name)
    except AttributeError:
        return None
    return method if callable(method) else None


def wants_numpy(error: AttributeError, action: Any) -> bool:
    """Whether the game asked one of these choices for something that a NumPy integer has."""
    return type(error.obj) is int and hasattr(np.int64, error.name or "") and error.obj in choices_in(action)


def _required_by_reset(env: Any) -> dict[str, inspect.Parameter]:
    parameters = parameters_of(env.reset)
    inner: Any = getattr(env, "unwrapped", None)
    if len(parameters) == 1 and takes_keywords(parameters) and hasattr(inner, "reset"):  # old Gym's wrappers
        parameters = parameters_of(inner.reset)
    required = {}
    for name, parameter in parameters.items():
        is_required = parameter.default is parameter.empty and parameter.kind is not parameter.VAR_KEYWORD
        has_fixed_seed = name == "seed" and isinstance(parameter.default, int)
        if has_fixed_seed or (is_required and name in ("seed", "options", "return_info")):
            required[name] = parameter
    return required


def split_step(result: Any) -> tuple[Any, Any, Any, Any, Any]:
    """Observation, reward, terminated, truncated and info. From four values, `truncated` is None."""
    if isinstance(result, tuple | list) and len(result) == 5:
        return tuple(result)
    if isinstance(result, tuple | list) and len(result) == 4:
        obs, reward, done, info = result
        return obs, reward, done, None, info
    found = f"{len(result)} values" if isinstance(result, tuple | list) else brief(result)
    raise Mismatch(f"step() returned {found}.", "Return (observation, reward, terminated, truncated, info).")


def ending_of(terminated: Any, truncated: Any, info: Any) -> int:
    """0 while the episode goes on. An old-style `done` is a truncation only where `info` says so."""
    if read_flag(terminated, "terminated"):
        if truncated is None and isinstance(info, Mapping):
            timed_out = info.get("TimeLimit.truncated") or info.get("truncated")
            return TRUNCATED if timed_out else TERMINATED
        return TERMINATED
    return TRUNCATED if read_flag(truncated, "truncated") else 0


def read_flag(value: Any, name: str) -> bool:
    if value is True or value is False or value is None:
        return bool(value)
    number = read_number(value, f"'{name}' flag")
    if number not in (0, 1):
        raise Mismatch(f"The '{name}' flag is {number}.", "Return True or False; check the order of step()'s values.")
    return bool(number)
