"""A game with one copy, and the parts that the adapters of such Python environments share."""

import contextlib
import inspect
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rollcage.envs.access import Access, ObjectAccess
from rollcage.envs.masks import MaskFinder
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.envs.seats import Seat
from rollcage.errors import Mismatch, brief
from rollcage.signatures import parameters_of, takes_keywords
from rollcage.spaces.game import GameSpec
from rollcage.spaces.values import read_number


class Game:
    """One copy. It reads actions from its seats and reports back to them. `Instance` explains what they share."""

    spec: GameSpec
    seats: list[Seat]  # one per agent of the spec
    access: Access

    @property
    def environment(self) -> object:
        return self

    @property
    def dialect(self) -> str:
        return self.spec.api

    @property
    def takes_seeds(self) -> bool:
        return False

    @property
    def spaces(self) -> Sequence[Any]:
        return ()

    def with_spare_seats(self, spec: GameSpec, max_agents: int | None) -> GameSpec | None:
        return None

    def sit(self, spec: GameSpec, seats: list[Seat]) -> None:
        """`spec` is the run's, which may have spare seats."""
        self.seats = seats

    def reset(self, seed: int | None) -> None:
        """Begin a match."""
        raise NotImplementedError

    def step(self) -> bool:
        """Send the actions of the seats that are deciding. True when the match is over; an endless game never is."""
        raise NotImplementedError

    def before_cut(self) -> None:
        """A time limit is about to end the match, so pay what is owed."""

    def state(self) -> Any:
        raise NotImplementedError("This game declares no state.")

    def render(self) -> Any:
        return None

    def close(self) -> None:
        raise NotImplementedError


class Resetter:
    """Calls reset() with a seed in whichever way it takes one, and with the arguments that have no defaults."""

    def __init__(self, env: Any) -> None:
        self._env = env
        self._required = _required_by_reset(env)
        parameters = parameters_of(env.reset)
        self._reset_takes_seed = "seed" in self._required or "seed" in parameters or takes_keywords(parameters)
        self._reseed = method_of(env, "seed")
        # For a reset() that always needs a seed. Given None it might fail, and given none it would use its default.
        self._seeds = random.Random(0)

    @property
    def takes_seed(self) -> bool:
        return self._reset_takes_seed or self._reseed is not None

    def __call__(self, seed: int | None) -> Any:
        if "seed" in self._required:
            if seed is not None:
                self._seeds.seed(seed)
            return self._reset(seed=self._seeds.getrandbits(31) if seed is None else seed)
        if seed is None:
            return self._reset()
        if self._reset_takes_seed:
            try:
                return self._reset(seed=seed)
            except TypeError as error:
                # No signature shows where `**keywords` end up. Python refused this call before the old reset began.
                if "unexpected keyword argument 'seed'" not in str(error):
                    raise
                self._reset_takes_seed = False
        if self._reseed:
            with contextlib.suppress(NotImplementedError):  # inherited from a base class, and never written
                self._reseed(seed)
        return self._reset()

    def _reset(self, **given: Any) -> Any:
        keywords = dict.fromkeys(self._required) | given
        positional = [keywords.pop(name) for name, each in self._required.items() if each.kind is each.POSITIONAL_ONLY]
        return self._env.reset(*positional, **keywords)


class Adapter(Game):
    """Resetting, rendering and closing, which every Python API does alike."""

    render_mode = "rgb_array"
    as_built = False  # as in its `Source`

    def __init__(self, env: Any) -> None:
        self.env = env
        self.seeded_reset = Resetter(env)
        self.warnings: dict[str, str] = {}  # by topic, from before it had seats
        self.access = ObjectAccess(env)

    @property
    def environment(self) -> object:
        return getattr(self.env, "unwrapped", self.env)

    @property
    def takes_seeds(self) -> bool:
        return self.seeded_reset.takes_seed

    def sit(self, spec: GameSpec, seats: list[Seat]) -> None:
        self.seats = seats
        for index, seat in enumerate(seats):
            if seat.buffers.codec.mask_width:
                seat.find_mask = MaskFinder(self.env, seat, partial(self.key_of, index), self.as_built)

    def reset(self, seed: int | None) -> None:
        self.begin(seed)
        for topic, text in self.warnings.items():
            self.seats[0].buffers.warn(topic, text)

    def begin(self, seed: int | None) -> None:
        """Reset the environment, and show the first observations."""
        raise NotImplementedError

    def take_up(self, mover: int) -> None:
        """Go on from whatever state the environment has been put in, where that seat is to move."""

    def owed(self, mover: int) -> list[float]:
        """By seat: what it has earned, and will be paid only on its next turn."""
        return [0.0] * len(self.seats)

    def key_of(self, seat: int) -> Any:
        """What the game calls the agent in this seat."""
        return None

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
