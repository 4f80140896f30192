"""Take off wrappers that normalise by running statistics, which no checkpoint or export would hold."""

import re
from collections.abc import Sequence
from typing import Any

from rollcage.envs.layers import ACTIONS, OBSERVATIONS, REWARDS, Stack, WrapperLayer, own_attribute
from rollcage.errors import InputError
from rollcage.spaces.compile import class_names

_STATISTICS = re.compile(r"rms\b|running_?(mean|stat)|welford", re.IGNORECASE)
# These only move values about, so they do the same for any scale.
_REARRANGING = {
    *("FlattenObservation", "ReshapeObservation", "FilterObservation", "DelayObservation", "TimeAwareObservation"),
    *("FrameStackObservation", "FrameStack", "VecFrameStack", "VecTransposeImage", "VecExtractDictObs"),
}
_STATISTICS_OF = {"NormalizeObservation": "obs_rms", "NormalizeReward": "return_rms"}


class _NoStatistics:
    """Makes one of Gymnasium's normalisers pass values through."""

    mean = 0.0
    var = 1 - 1e-8  # it adds that much

    def update(self, values: Any) -> None:
        pass


def take_off_normalisers(stack: Stack, around: Sequence[WrapperLayer] = ()) -> list[str]:
    """Returns their names. `around` are the layers of the batch that this stack is a copy in."""
    names = []
    outer = list(around)
    for layer in list(stack.layers):
        if normalised := _normalised_by(layer):
            _check_removable(layer, normalised, outer)
            _pass_on_inner_space(layer, outer)
            stack.remove(layer)
            names.append(layer.name)
        else:
            outer.append(layer)
    for copy in stack.copies:
        names += take_off_normalisers(copy, outer)
    stack.update_copies()
    call = stack.call_copies
    for layer in list(stack.remote_layers):
        if call and layer.name in _STATISTICS_OF and any(call("get_wrapper_attr", "update_running_mean")):
            _refuse_dependants(layer, layer.changes, outer)
            call("set_wrapper_attr", _STATISTICS_OF[layer.name], _NoStatistics())
            stack.remote_layers.remove(layer)
            names.append(layer.name)
        else:
            outer.append(layer)
    return list(dict.fromkeys(names))


def _normalised_by(layer: WrapperLayer) -> frozenset[str]:
    """Empty for fixed scaling, and for statistics that are frozen: those are the same wherever the game is built."""
    env = layer.env
    if not (layer.is_wrapper and layer.inner) or not any("norm" in name.lower() for name in class_names(env)):
        return frozenset()
    state = getattr(env, "__dict__", {})
    has_statistics = any(_STATISTICS.search(f"{name} {type(value).__name__}") for name, value in state.items())
    if not has_statistics and not {"mean", "count"} <= state.keys():
        return frozenset()
    if any(own_attribute(env, name) is False for name in ("update_running_mean", "training")):
        return frozenset()
    switches = {OBSERVATIONS: "norm_obs", REWARDS: "norm_reward"}  # VecNormalize's
    return frozenset(kind for kind in layer.changes - {ACTIONS} if state.get(switches[kind], True))


def _check_removable(layer: WrapperLayer, normalised: frozenset[str], outer: Sequence[WrapperLayer]) -> None:
    _refuse_dependants(layer, normalised, outer)
    assert layer.inner
    if _interface(layer.env) != _interface(getattr(layer.env, layer.inner)):
        problem = f"{_unsaved(layer)} It also changes the game's spaces, so it can't be taken off."
        raise InputError(f"{problem}\n  Remove its normalising: training normalises for itself.")


def _refuse_dependants(layer: WrapperLayer, normalised: frozenset[str], outer: Sequence[WrapperLayer]) -> None:
    for other in reversed(outer):
        if other.changes & normalised and other.name not in _REARRANGING:
            problem = f"{_unsaved(layer)} It can't be taken off, as {other.name} around it may rely on its scale."
            remedy = f"Remove {layer.name}, and any clipping of what it gives: training normalises for itself."
            raise InputError(f"{problem}\n  {remedy}")


def _unsaved(layer: WrapperLayer) -> str:
    return f"{layer.name} keeps running statistics, which a saved policy would lack."


def _interface(env: Any) -> tuple[Any, Any]:
    return getattr(getattr(env, "observation_space", None), "shape", None), getattr(env, "action_space", None)


def _pass_on_inner_space(layer: WrapperLayer, outer: Sequence[WrapperLayer]) -> None:
    """Stable-Baselines3's wrappers copy the space, and VecNormalize declares a picture to lie within its clip."""
    for other in outer:
        if layer.inner == "venv" and other.env.observation_space is layer.env.observation_space:
            other.env.observation_space = layer.env.venv.observation_space
