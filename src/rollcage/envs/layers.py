"""The wrappers around a built game, and what each may change."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from rollcage.settings.secrets import redacted
from rollcage.signatures import parameters_of
from rollcage.spaces.compile import class_names

OBSERVATIONS, ACTIONS, REWARDS = "observations", "actions", "rewards"
_ANYTHING = frozenset({OBSERVATIONS, ACTIONS, REWARDS})
# Where a wrapper keeps what it wraps: Gym's and PettingZoo's, PettingZoo's conversions, SB3's, gymnax's, dm_env's.
_INNER = ("env", "aec_env", "venv", "_env", "_environment")
_PLAYING_METHODS = {"step", "reset", "step_async", "step_wait", "observe", "last"}
_PASSIVE = """
    Wrapper VectorWrapper VecEnvWrapper BaseWrapper BaseParallelWrapper GymnaxWrapper EnvironmentWrapper
    SyncVectorEnv AsyncVectorEnv DummyVecEnv SubprocVecEnv Serial _MaskTap GymnasiumPufferEnv PettingZooPufferEnv
    TimeLimit Autoreset AutoResetWrapper BraxAutoResetWrapper EpisodeWrapper VmapWrapper
    OrderEnforcing OrderEnforcingWrapper PassiveEnvChecker VecCheckNan
    AssertOutOfBoundsWrapper ClipOutOfBoundsWrapper TerminateIllegalWrapper ActionMasker
    RecordEpisodeStatistics Monitor VecMonitor LogWrapper EvalWrapper CaptureStdoutWrapper
    RecordVideo RecordVideoParallel VecVideoRecorder RenderCollection HumanRendering
    ArrayConversion DictInfoToList EnvCompatibility StepAPICompatibility
    aec_to_parallel_wrapper parallel_to_aec_wrapper turn_based_aec_to_parallel_wrapper
"""
_OF_OBSERVATIONS = """
    ObservationWrapper VectorObservationWrapper VectorizeTransformObservation TransformObservation NormalizeObservation
    FrameStackObservation FrameStack VecFrameStack DelayObservation TimeAwareObservation
    VecTransposeImage VecExtractDictObs
"""
# By the class whose `step` or `reset` a wrapper runs. Any other may change anything.
_CHANGES = {
    name: frozenset(changes)
    for names, changes in (
        (_PASSIVE, ()),
        (_OF_OBSERVATIONS, {OBSERVATIONS}),
        ("ActionWrapper VectorActionWrapper StickyAction StickyActionEnv RepeatAction", {ACTIONS}),
        ("RewardWrapper VectorRewardWrapper NormalizeReward", {REWARDS}),
    )
    for name in names.split()
}


@dataclass(frozen=True, eq=False)
class WrapperLayer:
    """A wrapper, or the game or batch at the bottom."""

    env: Any  # None if it is in another process
    name: str
    changes: frozenset[str] = _ANYTHING
    is_wrapper: bool = True  # else it is a game, though it may be made from another
    inner: str | None = None  # the attribute that holds the next layer

    @classmethod
    def of(cls, env: Any) -> Self:
        inner = next((name for name in _INNER if hasattr(own_attribute(env, name), "step")), None)
        kind: type = type(env)
        return cls(env, kind.__name__, _changes_of(kind), inner is not None and _is_wrapper(kind), inner)

    def __str__(self) -> str:
        """With the numbers that it was given, which Gymnasium's wrappers keep."""
        given = redacted(own_attribute(self.env, "_saved_kwargs") or {})
        numbers = ", ".join(f"{name}={value}" for name, value in given.items() if _is_numbers(value))
        return f"{self.name}({numbers})" if numbers else self.name


class Stack:
    """A game's layers from the outside in. If the last is a batch, each copy in it has a stack too."""

    def __init__(self, env: Any) -> None:
        self.layers = layers_of(env)
        bottom = self.layers[-1].env
        held = own_attribute(bottom, "envs")
        self._held: list[Any] = held if isinstance(held, list) else []
        self.copies = [Stack(each) for each in self._held]
        # Calls a method of each copy, if they are in other processes.
        self.call_copies: Callable[..., Any] | None = None
        self.remote_layers: list[WrapperLayer] = []
        if "AsyncVectorEnv" in class_names(bottom):
            self.call_copies = bottom.call
        elif "SubprocVecEnv" in class_names(bottom):
            self.call_copies = bottom.env_method
        if self.call_copies:
            self.remote_layers = _layers_in(self.call_copies("__str__")[0])

    @property
    def env(self) -> Any:
        return self.layers[0].env

    def add(self, wrapped: Any, label: str) -> None:
        """`wrapped` is what the wrapper of this label made of `env`."""
        added = []
        for layer in layers_of(wrapped):
            if layer.env is self.env:
                break
            added.append(layer)
        else:  # it keeps the game where we can't see
            added = [WrapperLayer(wrapped, label)]
        self.layers[:0] = [WrapperLayer(each.env, each.name, each.changes, True, each.inner) for each in added]

    def remove(self, layer: WrapperLayer) -> None:
        index = self.layers.index(layer)
        del self.layers[index]
        if index:
            outer = self.layers[index - 1]
            assert outer.inner
            setattr(outer.env, outer.inner, self.layers[index].env)

    def update_copies(self) -> None:
        """Give the batch each copy's outermost layer, which may be a new one."""
        self._held[:] = [copy.env for copy in self.copies]

    def altering(self) -> tuple[str, ...]:
        """The wrappers that stand between the game and a policy's observations or actions, innermost first."""
        names = []
        for layer in self.layers + (self.copies[0].layers if self.copies else self.remote_layers):
            if layer.changes and not layer.is_wrapper:
                break
            if layer.changes - {REWARDS}:
                names.append(str(layer))
        return tuple(reversed(names))


def own_attribute(layer: Any, name: str) -> Any:
    """None if it lacks one. Unlike `getattr`, this isn't passed on to what the layer wraps."""
    try:
        return object.__getattribute__(layer, name)
    except AttributeError:
        return None


def acts_alike(outer: Any, inner: Any) -> bool:
    return space_of(outer, "action") == space_of(inner, "action")


def space_of(env: Any, kind: str) -> Any:
    """One copy's, and the first agent's."""
    space = own_attribute(env, f"single_{kind}_space") or getattr(env, f"{kind}_space", None)
    if not callable(space):
        return space
    agents = getattr(env, "possible_agents", None)
    return space(agents[0]) if agents else None


def layers_of(env: Any) -> list[WrapperLayer]:
    """Its wrappers from the outside in, and then the game or batch."""
    layers = [WrapperLayer.of(env)]
    while name := layers[-1].inner:
        inner = getattr(layers[-1].env, name)
        if any(inner is layer.env for layer in layers):
            break
        layers.append(WrapperLayer.of(inner))
    return layers


def _layers_in(text: str) -> list[WrapperLayer]:
    """Gymnasium prints a stack as `<Outer<Inner<Game instance>>>` or `<Outer<Inner<Game<Id-v0>>>>`."""
    import gymnasium

    names = re.findall(r"<(\w+)(?=<| instance)", text)[:-1]
    kinds = (getattr(gymnasium.wrappers, name, None) or type(name, (), {"step": None}) for name in names)
    return [WrapperLayer(None, kind.__name__, _changes_of(kind)) for kind in kinds]


@cache
def _changes_of(kind: type) -> frozenset[str]:
    player = next((base for base in kind.__mro__ if _PLAYING_METHODS & vars(base).keys()), None)
    return _CHANGES.get(player.__name__, _ANYTHING) if player else frozenset()


@cache
def _is_wrapper(kind: type) -> bool:
    is_given_a_game = next(iter(parameters_of(kind)), None) in ("env", "venv", "environment")
    return is_given_a_game or any("wrapper" in base.__name__.lower() for base in kind.__mro__)


def _is_numbers(value: Any) -> bool:
    return all(map(_is_numbers, value)) if isinstance(value, tuple | list) else isinstance(value, int | float)
