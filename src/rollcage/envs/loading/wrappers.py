"""Put the `wrappers` setting around a game that has just been built, and deal with those that it came in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rollcage.envs.layers import Stack, own_attribute
from rollcage.envs.loading.hidden_masks import expose_hidden_mask
from rollcage.envs.loading.imports import Named, add_to_path, users_traceback
from rollcage.envs.loading.normalisers import take_off_normalisers
from rollcage.envs.loading.placeholders import Placeholders
from rollcage.envs.loading.rendering import RENDER_MODE, WINDOW_WARNING
from rollcage.errors import InputError, brief, suggestion
from rollcage.settings.base import UNSAVED
from rollcage.settings.entries import split_entry
from rollcage.signatures import binding_error, parameters_of
from rollcage.spaces.compile import class_names

if TYPE_CHECKING:
    from rollcage.envs.loading.source import Source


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


def arrange_wrappers(stack: Stack, source: "Source", placeholders: Placeholders) -> dict[str, str]:
    """Returns warnings, by topic."""
    for wrapper in source.wrappers:
        add_to_path(source.folder)
        stack.add(wrapper.around(stack.env, placeholders), wrapper.label)
    warnings = {}
    if not source.as_built:
        if own_attribute(stack.env, "is_obs_emulated"):  # PufferLib's wrapper, which packs a Dict into bytes
            stack.remove(stack.layers[0])
        if names := take_off_normalisers(stack):
            reason = "training normalises for itself, and saves its statistics with the policy"
            warnings["normalisers"] = f"Took off {' and '.join(names)}: {reason}."
        expose_hidden_mask(stack)
    is_asked_for = "human" in (source.render_mode, source.args.get(RENDER_MODE))
    if not is_asked_for and any(own_attribute(layer.env, RENDER_MODE) == "human" for layer in stack.layers):
        warnings["window"] = WINDOW_WARNING
    return warnings


def _remedy_for(factory: Callable[..., Any], env: Any) -> str:
    bases = {f"{base.__module__}.{base.__name__}" for base in getattr(factory, "__mro__", ())}
    if "gymnasium.core.Wrapper" not in bases or "Env" in class_names(env):
        return ""
    if "VectorEnv" in class_names(env):
        return "\n  It is for one copy, and this is a batch. Use one from gymnasium.wrappers.vector."
    return "\n  Gymnasium's wrappers take only a subclass of gymnasium.Env."
