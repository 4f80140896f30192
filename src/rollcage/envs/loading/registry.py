"""Ids in Gymnasium's registry or old Gym's: find them, build them, and take them to workers."""

import contextlib
import copy
import importlib
import inspect
import io
import pickle
import re
import sys
import warnings
from collections.abc import MutableMapping
from dataclasses import dataclass, field, replace
from typing import IO, Any, Self

import cloudpickle

from rollcage.envs.loading.arguments import check_arguments
from rollcage.envs.loading.imports import Named, module_file
from rollcage.envs.loading.rendering import RENDER_MODE, explaining, windowless
from rollcage.errors import InputError, suggestion
from rollcage.signatures import takes_argument

_LIBRARIES = ("gymnasium", "gym")
# Well-known packages, by how their ids begin.
_REGISTERED_BY = {
    "ale_py": r"ALE/|\w+(NoFrameskip|Deterministic)-v\d|(Breakout|Pong|SpaceInvaders|MsPacman|Seaquest|Qbert)(-v\d|$)",
    "minigrid": r"MiniGrid-|BabyAI-",
    "gymnasium_robotics": r"Fetch[A-Z]|PointMaze_|AntMaze_|AdroitHand|HandManipulate|FrankaKitchen",
    "highway_env": r"(highway|merge|roundabout|parking|intersection|racetrack)-",
}
_MAKE_VEC_ARGUMENTS = ("num_envs", "vectorization_mode", "vector_kwargs", "max_episode_steps")


class Registered:
    """A factory for a registered id: of one copy or, if `batched`, of Gymnasium's batch."""

    def __init__(self, spec: Any, batched: bool = False) -> None:
        self.spec = spec
        self.batched = batched
        self._is_old_gym = type(spec).__module__.startswith("gym.")
        self._creator = self._load_creator()
        self.max_copies = getattr(self._creator, "max_copies", None)

    def __call__(self, args: dict[str, Any], render_mode: str | None) -> Any:
        is_chosen = render_mode or RENDER_MODE in args
        replaced = {} if is_chosen else windowless(self._creator, getattr(self.spec, "kwargs", {}))
        args = args | replaced
        # Before 0.25, Gym chose the mode at each call of render(). A batch may take none.
        if render_mode and (not (self._is_old_gym or self.batched) or takes_argument(self._creator, RENDER_MODE)):
            args[RENDER_MODE] = render_mode
        with explaining(replaced):
            return self._make_batch(args) if self.batched else self._make_one(args)

    def _make_one(self, args: dict[str, Any]) -> Any:
        own = {key: value for key, value in args.items() if key not in ("max_episode_steps", "disable_env_checker")}
        check_arguments(self.spec.id, self._creator, getattr(self.spec, "kwargs", {}) | own)
        if self._is_old_gym and not hasattr(self.spec, "disable_env_checker"):
            return importlib.import_module("gym").make(self.spec.id, **args)
        return importlib.import_module("gym" if self._is_old_gym else "gymnasium").make(self._bare_spec(), **args)

    def _make_batch(self, args: dict[str, Any]) -> Any:
        if self._is_old_gym:
            raise InputError(f"{self.spec.id} is an id of old Gym, which --batched can't build.\n  Leave that out.")
        own = {key: value for key, value in args.items() if key not in _MAKE_VEC_ARGUMENTS}
        size = {"num_envs": 1} if self.spec.vector_entry_point else {}
        check_arguments(self.spec.id, self._creator, self.spec.kwargs | own | size)
        return importlib.import_module("gymnasium").make_vec(self._bare_spec(), **args)

    def _bare_spec(self) -> Any:
        """Our boundary checks what these two wrappers do, and each costs time on every step."""
        return replace(self.spec, order_enforce=False, disable_env_checker=True)

    def _load_creator(self) -> Any:
        import gymnasium

        entry = (self.batched and getattr(self.spec, "vector_entry_point", None)) or self.spec.entry_point
        try:
            return gymnasium.envs.registration.load_env_creator(entry) if isinstance(entry, str) else entry
        except (ImportError, gymnasium.error.DependencyNotInstalled) as error:
            raise InputError(f"{self.spec.id} needs a package that isn't installed.\n  {error}") from None


def find_spec(name: str, folder: str = ".") -> Any:
    """The spec of an id, at its latest version if it names none. Gymnasium's wins over old Gym's."""
    importlib.import_module("gymnasium")
    known: list[str] = []
    for library in _LIBRARIES:
        specs = _specs_in(library)
        if name in specs:
            return specs[name]
        if versions := [key for key in specs if key.rpartition("-v")[0] == name]:
            return specs[max(versions, key=lambda key: (len(key), key))]
        known += specs
    problem = f"There is no Gymnasium environment '{name}'."
    if remedy := _missing_half(name, folder):
        raise InputError(f"{problem}\n  {remedy}")
    remedy = "For your own game, write path/game.py:Name. For an id that a package registers, write package:Id."
    raise InputError(f"{problem}{suggestion(name, known)}\n  {remedy}")


def _missing_half(name: str, folder: str) -> str | None:
    """For a build without its engine, an id without its package, or a module without its game."""
    if name.lower().rstrip("/").endswith((".exe", ".x86_64", ".app")):
        return f"Name a build's engine too: unity:{name} or godot:{name}."
    for package, pattern in _REGISTERED_BY.items():
        has_registered = any(re.match(pattern, known) for known in _specs_in("gymnasium"))
        if re.match(pattern, name) and not has_registered:
            install = "" if module_file(package) else f" Install it first: pip install {package.replace('_', '-')}"
            return f"Its package registers it, so write {package}:{name}.{install}"
    if name.startswith("pettingzoo.") or (module_file(name, folder) and re.search(r"_v\d+$", name)):
        return f"That is a module. Name the game in it too: {name}:env."
    if module_file(name, folder):
        return f"That is a module. Name the game in it too, as in {name}:env or {name}:MyGame."
    module, _, last = name.rpartition(".")
    if module and module_file(module, folder):
        return f"A colon goes between a module and the game in it: {module}:{last}."
    return None


def registered_here(name: str) -> Any:
    """The spec of an id that the user's script registered, perhaps over one of Gymnasium's own."""
    spec = _specs_in("gymnasium").get(name)
    if spec is None or str(spec.entry_point).startswith("gymnasium."):
        return None
    return spec


@dataclass(frozen=True)
class Registrations:
    """The ids that one process knows, so that a game can `gym.make` them in a worker that never ran the script."""

    # By library and id. Each is pickled alone, so that one that can't travel costs only itself.
    specs: dict[tuple[str, str], bytes] = field(default_factory=dict)
    # What they import. A cluster ships the folder of each `Named` that it pickles.
    modules: tuple[Named, ...] = ()

    @classmethod
    def of_this_process(cls) -> Self:
        specs: dict[tuple[str, str], bytes] = {}
        modules: set[str] = set()
        for library in _LIBRARIES:
            for name, spec in _specs_in(library).items():
                with contextlib.suppress(Exception), io.BytesIO() as file:
                    spec = _with_entry_point_as_text(spec)
                    _ModuleNotingPickler(file, modules).dump(spec)
                    specs[library, name] = file.getvalue()
                    if isinstance(spec.entry_point, str):
                        modules.add(spec.entry_point.partition(":")[0])
        return cls(specs, tuple(Named(f"{module}:") for module in sorted(modules - {"__main__"})))

    def install(self) -> None:
        """Register those that this process lacks. It comes after the game's import, which may register them too."""
        for (library, name), pickled in self.specs.items():
            with contextlib.suppress(Exception):  # most are ids that the game never asks for
                importlib.import_module(library)
                if name not in (specs := _specs_in(library)):
                    specs[name] = pickle.loads(pickled)
                    # Making it imports its package, which may well register it again.
                    warnings.filterwarnings("ignore", ".*Overriding environment")
        self.specs.clear()  # so that one that fails isn't tried for every copy


class _ModuleNotingPickler(cloudpickle.Pickler):
    """Notes the modules that a pickle refers to."""

    def __init__(self, file: IO[bytes], modules: set[str]) -> None:
        super().__init__(file)
        self._modules = modules

    def reducer_override(self, value: Any) -> Any:
        if inspect.ismodule(value):
            self._modules.add(value.__name__)
        elif (inspect.isclass(value) or inspect.isfunction(value)) and value.__module__:
            self._modules.add(value.__module__)
        return super().reducer_override(value)


def _with_entry_point_as_text(spec: Any) -> Any:
    """So that a worker imports only the games that it makes."""
    module = getattr(spec.entry_point, "__module__", "__main__")
    name = getattr(spec.entry_point, "__qualname__", "")
    if module == "__main__" or getattr(sys.modules.get(module), name, None) is not spec.entry_point:
        return spec
    spec = copy.copy(spec)
    spec.entry_point = f"{module}:{name}"
    return spec


def _specs_in(library: str) -> MutableMapping[str, Any]:
    """Empty unless the library is imported, as nothing else can have registered an id."""
    registry: Any = getattr(sys.modules.get(f"{library}.envs.registration"), "registry", {})
    return registry if isinstance(registry, dict) else registry.env_specs  # Gym before 0.24
