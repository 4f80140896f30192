"""A recipe for building copies of a game, in any process."""

import contextlib
import inspect
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from rollcage.envs import imports
from rollcage.envs.detect import adapt
from rollcage.envs.game import Adapter, Game, parameters_of
from rollcage.envs.pacing import Paced
from rollcage.errors import InputError, suggestion

_COPY = re.compile(r"\{copy\s*(?:\+\s*(\d+)\s*)?\}")


@dataclass
class Source:
    # What `config.yaml` calls the game; None where no text can find it again.
    name: str | None
    args: dict[str, Any] = field(default_factory=dict)
    # A class, a factory, an instance or a Gymnasium spec, where the user handed us one.
    target: Any = None
    action_repeat: int = 1
    time_limit: int | None = None
    render_mode: str | None = None
    # The working directory that the game was named from: its modules and relative paths start there.
    folder: str = field(default_factory=lambda: str(Path.cwd()))

    @classmethod
    def of(cls, env: Any, args: Mapping[str, Any], action_repeat: int = 1, time_limit: int | None = None) -> Self:
        name: str | None
        if isinstance(env, str | Path):
            name, target = imports.anchored(str(env).strip()), _registered_here(str(env))
            if is_godot(name) and ":" in name:
                name = f"godot:{Path(name.partition(':')[2]).expanduser().resolve()}"
        else:
            name, target = imports.name_of(env), env
        source = cls(name, dict(args), target, action_repeat, time_limit)
        if source.is_instance and args:
            raise InputError("env_args can't reach an environment that is already built.\n  Pass its class instead.")
        return source

    @property
    def is_instance(self) -> bool:
        return hasattr(self.target, "step") and not inspect.isclass(self.target)

    @property
    def label(self) -> str:
        """A short name for messages."""
        if self.name is None:
            return getattr(self.target, "__name__", type(self.target).__name__)
        parts = imports.split_file_name(self.name)
        return f"{parts[0].name}:{parts[1]}" if parts else self.name

    def for_worker(self) -> "Source":
        """A name is safer to send than a pickle, which a worker might fail to import."""
        return replace(self, target=None) if self.name and not hasattr(self.target, "entry_point") else self

    def max_copies(self) -> int | None:
        """How many copies can exist at once, if the game says."""
        if self.is_instance or self.name == "godot":
            return 1
        return None if is_godot(self.name) else getattr(self._factory(), "max_copies", None)

    def build(self, copy: int, seed: int) -> Game:
        """Raises InputError where the name or the arguments are wrong, so that no retry would help."""
        args = _fill_in(self.args, copy)
        if self.name and is_godot(self.name):
            from rollcage.envs.godot import open_godot

            game: Game = open_godot(self.name.partition(":")[2] or None, args, copy, seed, self.render_mode)
        else:
            env = self.target if self.is_instance else self._construct(args)
            try:
                game = adapt(env)
            except BaseException:
                with contextlib.suppress(Exception):
                    env.close()
                raise
            if self.render_mode and isinstance(game, Adapter):
                game.draw_for(self.render_mode, self.action_repeat)
        paced = self.action_repeat > 1 or self.time_limit
        return Paced(game, self.action_repeat, self.time_limit) if paced else game

    def _construct(self, args: dict[str, Any]) -> Any:
        factory = self._factory()
        if not callable(factory):
            if hasattr(factory, "step") and not args:
                return factory
            raise InputError(f"{self.label} is a {type(factory).__name__}.\n  Name a class or a function.")
        if isinstance(factory, _Registered):
            return factory(**{"render_mode": self.render_mode} if self.render_mode else {}, **args)
        parameters = parameters_of(factory)
        # RLlib's convention: one argument that holds all the others.
        if len(parameters) == 1 and (only := next(iter(parameters))) in ("config", "env_config") and only not in args:
            return factory(args) if args or parameters[only].default is inspect.Parameter.empty else factory()
        takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
        if self.render_mode and (takes_any or "render_mode" in parameters):
            args = {**args, "render_mode": self.render_mode}
        _check_arguments(self.label, factory, args)
        return factory(**args)

    def _factory(self) -> Any:
        if hasattr(self.target, "entry_point"):
            return _Registered(self.target)
        if self.target is not None:
            return self.target
        assert self.name
        if self.folder not in sys.path:
            sys.path.append(self.folder)
        if imports.split_file_name(self.name) and not re.search(r"-v\d+$", self.name):
            return imports.find(self.name)
        module, _, rest = self.name.rpartition(":")
        if module.endswith(".py"):
            imports.find(f"{module}:__name__")  # a file that registers ids
        elif module and hasattr(imports.import_module(module), rest.partition(".")[0]):
            return imports.find(self.name)
        try:
            return _Registered(_gymnasium_spec(rest))
        except InputError:
            if module and rest.replace(".", "_").isidentifier():
                return imports.find(self.name)  # for its message
            raise


def is_godot(name: str | None) -> bool:
    return name is not None and name.partition(":")[0] == "godot"


class _Registered:
    """A factory for a Gymnasium id."""

    def __init__(self, spec: Any) -> None:
        self.spec = spec

    @property
    def max_copies(self) -> int | None:
        return getattr(self._creator(), "max_copies", None)

    def _creator(self) -> Any:
        import gymnasium

        entry = self.spec.entry_point
        try:
            return gymnasium.envs.registration.load_env_creator(entry) if isinstance(entry, str) else entry
        except (ImportError, gymnasium.error.DependencyNotInstalled) as error:
            raise InputError(f"{self.spec.id} needs a package that isn't installed.\n  {error}") from None

    def __call__(self, **args: Any) -> Any:
        import gymnasium

        own = {key: value for key, value in args.items() if key not in ("max_episode_steps", "disable_env_checker")}
        _check_arguments(self.spec.id, self._creator(), self.spec.kwargs | own)
        # Our boundary checks what these two wrappers do, and each costs time on every step.
        bare = replace(self.spec, order_enforce=False, disable_env_checker=True)
        return gymnasium.make(bare, **args)


def _gymnasium_spec(name: str) -> Any:
    import gymnasium

    versions = [key for key in gymnasium.registry if key.rpartition("-v")[0] == name]
    if name in gymnasium.registry or versions:
        return gymnasium.spec(name if name in gymnasium.registry else max(versions, key=lambda key: (len(key), key)))
    raise InputError(
        f"There is no Gymnasium environment '{name}'.{suggestion(name, gymnasium.registry)}\n"
        "  For your own game, write path/game.py:Name. For an id that a package registers, write package:Id."
    )


def _registered_here(name: str) -> Any:
    """The spec of an id that the user's script registered, which a fresh worker would not know."""
    spec = getattr(sys.modules.get("gymnasium"), "registry", {}).get(name)
    return None if spec is None or str(spec.entry_point).startswith("gymnasium.") else spec


def _check_arguments(label: str, factory: Callable[..., Any], args: dict[str, Any]) -> None:
    parameters = parameters_of(factory)
    try:
        inspect.signature(factory).bind(**args)
    except ValueError:
        return
    except TypeError as error:
        unknown = [key for key in args if key not in parameters]
        takes = ", ".join(parameters) or "no arguments"
        hint = suggestion(unknown[0], parameters) if unknown else ""
        problem = f"{label} can't be built with these env_args: {error}.{hint}"
        raise InputError(f"{problem}\n  It takes {takes}. Pass one with --set env_args.NAME=VALUE.") from None


def _fill_in(value: Any, copy: int) -> Any:
    if isinstance(value, dict):
        # Unquoted in a YAML file, {copy} reads as a mapping with that one key.
        if len(value) == 1 and None in value.values() and _COPY.fullmatch(text := f"{{{next(iter(value))}}}"):
            return _fill_in(text, copy)
        return {key: _fill_in(part, copy) for key, part in value.items()}
    if isinstance(value, list):
        return [_fill_in(part, copy) for part in value]
    if not isinstance(value, str):
        return value
    filled = _COPY.sub(lambda found: str(copy + int(found[1] or 0)), value)
    return int(filled) if _COPY.fullmatch(value) else filled
