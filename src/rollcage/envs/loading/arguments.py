"""Call a game's class or function with `env_args`: as keywords, or as RLlib's one dict."""

import contextlib
import difflib
import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rollcage.envs.loading.rendering import RENDER_MODE, explaining, windowless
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
    config = _config_parameter(factory, args)
    if config and not _is_named_as_config(config):
        if (env := _construct_if_read_as_config(factory, context)) is not None:
            return env
        config = None  # and so the arguments are refused below
    parameters = parameters_of(factory)
    replaced = {} if render_mode or RENDER_MODE in args else windowless(factory)
    keywords = {key: value for key, value in args.items() if not config or key in parameters} | replaced
    if render_mode and takes_argument(factory, RENDER_MODE):
        keywords[RENDER_MODE] = render_mode
    positional = []
    if config and config.kind is config.POSITIONAL_ONLY:
        positional.append(context)
    elif config:
        keywords[config.name] = context
    check_arguments(label, factory, keywords, *positional)
    with explaining(replaced), _explaining_context(label, context):
        return factory(*positional, **keywords)


def takes_argument(factory: Callable[..., Any], name: str) -> bool:
    parameters = parameters_of(factory)
    return name in parameters or takes_keywords(parameters)


def check_arguments(label: str, factory: Callable[..., Any], args: dict[str, Any], *positional: Any) -> None:
    if error := binding_error(factory, *positional, **args):
        parameters = parameters_of(factory)
        unknown = [key for key in args if key not in parameters]
        takes = ", ".join(parameters) or "no arguments"
        hint = suggestion(unknown[0], parameters) if unknown else ""
        problem = f"{label} can't be built with these env_args: {error}.{hint}"
        raise InputError(f"{problem}\n  It takes {takes}. Pass one with --set env_args.NAME=VALUE.")


def _config_parameter(factory: Callable[..., Any], args: dict[str, Any]) -> inspect.Parameter | None:
    """The parameter that is meant to hold all the arguments, or a lone one that could be."""
    parameters = parameters_of(factory)
    named = [each for each in parameters.values() if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    config = next((each for each in named if each.name in _RLLIB_NAMES), named[0] if named else None)
    if config is None or config.name in args or (len(parameters) > 1 and not _is_named_as_config(config)):
        return None
    is_required = config.default is config.empty
    unknown = [str(key) for key in args if key not in parameters]
    if not is_required and (not unknown or (takes_keywords(parameters) and not _is_rllib(factory, config))):
        return None
    spellings = [name for name in parameters if name not in (*_RLLIB_NAMES, *args)]
    if any(difflib.get_close_matches(key, spellings, cutoff=0.8) for key in unknown):
        return None
    could_be_dict = is_required or isinstance(config.default, Mapping | None)
    return config if config.name in _RLLIB_NAMES or (could_be_dict and config.kind is not config.KEYWORD_ONLY) else None


def _is_named_as_config(parameter: inspect.Parameter) -> bool:
    return bool(_CONFIG_LIKE.fullmatch(parameter.name.lower())) or "EnvContext" in str(parameter.annotation)


def _is_rllib(factory: Callable[..., Any], config: inspect.Parameter) -> bool:
    has_its_base = any(base.__name__ == "MultiAgentEnv" for base in getattr(factory, "__mro__", ()))
    return has_its_base or config.name == "env_config" or "EnvContext" in str(config.annotation)


@contextlib.contextmanager
def _explaining_context(label: str, context: EnvContext) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if any(each is context or EnvContext.__name__ in str(each) for each in error.args):
            error.add_note(f"{label} is given a subclass of dict, as in RLlib. For an exact one, use dict(config).")
        raise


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
