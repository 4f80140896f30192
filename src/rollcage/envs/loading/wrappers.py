"""The `wrappers` setting: put each around a game that has just been built."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from rollcage.envs.loading.imports import Named, users_traceback
from rollcage.envs.loading.placeholders import Placeholders
from rollcage.errors import InputError, brief, suggestion
from rollcage.settings.base import UNSAVED
from rollcage.settings.entries import split_entry
from rollcage.signatures import binding_error, parameters_of
from rollcage.spaces.compile import class_names


@dataclass(frozen=True)
class Wrapper:
    """A class or a function that takes a game, and these arguments."""

    factory: Callable[..., Any]
    args: dict[str, Any]

    @property
    def label(self) -> str:
        return self.factory.name if isinstance(self.factory, Named) else getattr(self.factory, "__name__", "function")

    def around(self, env: Any, placeholders: Placeholders) -> Any:
        factory = self.factory.target if isinstance(self.factory, Named) else self.factory
        if not callable(factory):
            raise InputError(f"Wrapper {self.label} is {brief(factory)}.\n  Name a class or a function.")
        args = placeholders.fill_in(self.args)
        self._check_arguments(factory, args)
        try:
            wrapped = factory(env, **args)
        except Exception as error:
            problem = f"Wrapper {self.label} failed on {brief(env)}.{_remedy_for(factory, env)}"
            raise InputError(f"{problem}\n{users_traceback(error)}") from None
        if not hasattr(wrapped, "step"):
            raise InputError(f"Wrapper {self.label} returned {brief(wrapped)}.\n  Return the wrapped game.")
        return wrapped

    def _check_arguments(self, factory: Callable[..., Any], args: dict[str, Any]) -> None:
        if error := binding_error(factory, None, **args):
            names = list(parameters_of(factory))[1:]
            unknown = [key for key in args if key not in names]
            hint = suggestion(unknown[0], names) if unknown else ""
            problem = f"Wrapper {self.label} can't be built with these arguments: {error}.{hint}"
            remedy = f"After the game it takes {', '.join(names) or 'nothing'}. Write {{NAME: {{argument: value}}}}."
            raise InputError(f"{problem}\n  {remedy}")


def wrappers_in(entries: Iterable[Any]) -> tuple[Wrapper, ...]:
    wrappers = []
    for name, args in map(split_entry, entries):
        if any(isinstance(part, str) and part == UNSAVED for part in (name, *args.values())):
            remedy = "Pass `wrappers` again, or put the wrapper in a file and name it as file.py:Name."
            raise InputError(f"One of the wrappers held a Python object, which a run can't store.\n  {remedy}")
        wrappers.append(Wrapper(Named(name) if isinstance(name, str) else name, args))
    return tuple(wrappers)


def _remedy_for(factory: Callable[..., Any], env: Any) -> str:
    bases = {f"{base.__module__}.{base.__name__}" for base in getattr(factory, "__mro__", ())}
    if "gymnasium.core.Wrapper" not in bases or "Env" in class_names(env):
        return ""
    if "VectorEnv" in class_names(env):
        return "\n  It is for one copy, and this is a batch. Use one from gymnasium.wrappers.vector."
    return "\n  Gymnasium's wrappers take only a subclass of gymnasium.Env."
