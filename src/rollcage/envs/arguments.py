"""Call a game's class or function with `env_args`: as keywords, or as RLlib's one dict."""

import contextlib
import difflib
import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rollcage.errors import InputError, suggestion
from rollcage.signatures import binding_error, parameters_of, takes_keywords

_RLLIB_NAMES = ("config", "env_config")
_CONFIG_LIKE = re.compile(r"_*|(.*_)?(cfg|conf|config|configuration|ctx|context|params|settings|options|args|kwargs)")
_CONTEXT_FIELDS = ("worker_index", "vector_index", "num_workers", "remote", "recreated_worker")


class EnvContext(dict[str, Any]):
    """`env_args` with the attributes of RLlib's class of this name.

    Each copy counts as a worker with one environment, so nothing depends on how copies are shared among processes.
    """

    def __init__(self, args: Mapping[str, Any], copy: int, copies: int | None) -> None:
        super().__init__(args)
        self.worker_index = copy + 1  # RLlib keeps 0 for the trainer's own process
        self.vector_index = 0
        self.num_workers = max(copies or 0, copy + 1)
        self.remote = False
        self.recreated_worker = False


class _WatchedContext(EnvContext):
    """Notes whether it was used as a dict, which tells a config from one ordinary argument."""

    was_read = False

    def __getattribute__(self, name: str) -> Any:
        if name in _CONTEXT_FIELDS or (not name.startswith("_") and hasattr(dict, name)):
            self.was_read = True
        return super().__getattribute__(name)

    def __getitem__(self, key: str) -> Any:
        self.was_read = True
        return super().__getitem__(key)

    def __contains__(self, key: object) -> bool:
        self.was_read = True
        return super().__contains__(key)

    def __iter__(self) -> Iterator[str]:
        """Overriding this makes `**config` and `dict(config)` go through `keys`."""
        return super().__iter__()


def construct(
    label: str, factory: Callable[..., Any], args: dict[str, Any], render_mode: str | None, context: EnvContext
) -> Any:
    """`context` holds the same arguments, for a factory that takes them all in one."""
    if parameter := _config_parameter(factory, args):
        if _is_named_as_config(parameter):
            return _construct_with_config(factory, context)
        if (env := _construct_if_read_as_config(factory, context)) is not None:
            return env
    if render_mode and takes_argument(factory, "render_mode"):
        args = {**args, "render_mode": render_mode}
    check_arguments(label, factory, args)
    return factory(**args)


def takes_argument(factory: Callable[..., Any], name: str) -> bool:
    parameters = parameters_of(factory)
    return name in parameters or takes_keywords(parameters)


def check_arguments(label: str, factory: Callable[..., Any], args: dict[str, Any]) -> None:
    if error := binding_error(factory, **args):
        parameters = parameters_of(factory)
        unknown = [key for key in args if key not in parameters]
        takes = ", ".join(parameters) or "no arguments"
        hint = suggestion(unknown[0], parameters) if unknown else ""
        problem = f"{label} can't be built with these env_args: {error}.{hint}"
        raise InputError(f"{problem}\n  It takes {takes}. Pass one with --set env_args.NAME=VALUE.")


def _config_parameter(factory: Callable[..., Any], args: dict[str, Any]) -> inspect.Parameter | None:
    """The factory's only parameter, if it could be meant to hold all the arguments."""
    parameters = list(parameters_of(factory).values())
    if len(parameters) != 1:
        return None
    [only] = parameters
    is_required = only.default is only.empty
    if only.name in args or not (args or is_required):
        return None
    if only.name in _RLLIB_NAMES:
        return only
    is_positional = only.kind in (only.POSITIONAL_ONLY, only.POSITIONAL_OR_KEYWORD)
    could_be_dict = is_required or isinstance(only.default, Mapping | None)
    is_misspelt = bool(difflib.get_close_matches(only.name, list(map(str, args)), cutoff=0.8))
    return only if is_positional and could_be_dict and not is_misspelt else None


def _is_named_as_config(parameter: inspect.Parameter) -> bool:
    return bool(_CONFIG_LIKE.fullmatch(parameter.name.lower())) or "EnvContext" in str(parameter.annotation)


def _construct_with_config(factory: Callable[..., Any], context: EnvContext) -> Any:
    plain = dict(context)
    try:
        return factory(context)
    except Exception as error:
        try:
            return factory(plain)  # yaml.safe_dump and xmlrpc refuse a subclass of dict
        except Exception:
            raise error from None


def _construct_if_read_as_config(factory: Callable[..., Any], context: EnvContext) -> Any:
    """None if the factory took the dict for something else."""
    watched = _WatchedContext(context, context.worker_index - 1, context.num_workers)
    try:
        env = factory(watched)
    except Exception:
        if watched.was_read:
            raise
        return None
    if watched.was_read:
        return env
    with contextlib.suppress(Exception):
        env.close()
    return None
