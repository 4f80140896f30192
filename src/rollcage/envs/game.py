"""What the collector asks of a game, and the parts that adapters of Python environments share."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Protocol

from rollcage.envs.seats import TERMINATED, TRUNCATED, Seat
from rollcage.errors import Mismatch, brief
from rollcage.spaces.spec import GameSpec
from rollcage.spaces.values import read_number


class Game(Protocol):
    """One copy. It reads actions from its seats and reports back to them."""

    spec: GameSpec
    seats: list[Seat]  # one per agent of the spec; the collector fills this in

    def reset(self, seed: int | None) -> None:
        """Begin a match."""

    def step(self) -> bool:
        """Send the actions of the seats that are awake. True when the match is over; an endless game never is."""

    def state(self) -> Any:
        """Only called when the spec has a state."""

    def render(self) -> Any: ...

    def close(self) -> None: ...


class Adapter:
    """Seeding, rendering and closing, which every Python API does alike."""

    spec: GameSpec
    seats: list[Seat]
    render_mode = "rgb_array"

    def __init__(self, env: Any) -> None:
        self.env = env

    def seeded_reset(self, seed: int | None) -> Any:
        env = self.env
        if seed is None:
            return env.reset()
        parameters = parameters_of(env.reset)
        if "seed" in parameters:
            return env.reset(seed=seed)
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
            try:
                return env.reset(seed=seed)
            except TypeError as error:  # a wrapper that passes its keywords on to an old-style reset
                if "seed" not in str(error):
                    raise
        if reseed := method_of(env, "seed"):
            reseed(seed)
        return env.reset()

    def state(self) -> Any:
        return self.env.state()

    def render(self) -> Any:
        render = method_of(self.env, "render")
        try:
            if render and "mode" in parameters_of(render) and not getattr(self.env, "render_mode", None):
                return render(mode=self.render_mode)  # old Gym chooses per call
            return render() if render else None
        except NotImplementedError:  # inherited from a base class, and never written
            return None

    def draw_for(self, render_mode: str, action_repeat: int) -> None:
        """Get ready to render, and note in the spec how fast the frames should be played."""
        self.render_mode, metadata = render_mode, getattr(self.env, "metadata", None)
        rate = isinstance(metadata, dict) and (metadata.get("render_fps") or metadata.get("video.frames_per_second"))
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


def parameters_of(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(function).parameters
    except (TypeError, ValueError):  # compiled code may have no signature
        return {}


def split_step(result: Any) -> tuple[Any, Any, Any, Any, Any]:
    """Observation, reward, terminated, truncated and info. From four values, `truncated` is None."""
    if isinstance(result, tuple | list) and len(result) == 5:
        return tuple(result)
    if isinstance(result, tuple | list) and len(result) == 4:
        return result[0], result[1], result[2], None, result[3]
    found = f"{len(result)} values" if isinstance(result, tuple | list) else brief(result)
    raise Mismatch(f"step() returned {found}.", "Return (observation, reward, terminated, truncated, info).")


def ending_of(terminated: Any, truncated: Any, info: Any) -> int:
    """0 while the episode goes on. An old-style `done` is a truncation only where `info` says so."""
    if read_flag(terminated, "terminated"):
        timed_out = (
            truncated is None
            and isinstance(info, Mapping)
            and (info.get("TimeLimit.truncated") or info.get("truncated"))
        )
        return TRUNCATED if timed_out else TERMINATED
    return TRUNCATED if read_flag(truncated, "truncated") else 0


def read_flag(value: Any, name: str) -> bool:
    if value is True or value is False or value is None:
        return bool(value)
    number = read_number(value, f"'{name}' flag")
    if number not in (0, 1):
        raise Mismatch(f"The '{name}' flag is {number}.", "Return True or False; check the order of step()'s values.")
    return bool(number)
