"""Call a game's class or function with `env_args`: as keywords, or as RLlib's one dict. Its signature says which."""

import difflib
import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any

from rollcage.envs.loading.rendering import RENDER_MODE, explaining, windowless
from rollcage.errors import InputError, suggestion
from rollcage.signatures import binding_error, parameters_of, takes_argument, takes_keywords

_RLLIB_NAMES = ("config", "env_config")
_CONFIG_LIKE = re.compile(r"_*|(.*_)?(cfg|conf|config|configuration|ctx|context|params|settings|options|args|kwargs)")
_MAPPING_TYPE = re.compile("dict|mapping", re.IGNORECASE)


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


def construct(label: str, factory: Callable[..., Any], args: EnvContext, render_mode: str | None) -> Any:
    config = _config_parameter(factory, args)
    parameters = parameters_of(factory)
    replaced = {} if render_mode or RENDER_MODE in args else windowless(factory)
    keywords = {key: value for key, value in args.items() if not config or key in parameters} | replaced
    if render_mode and takes_argument(factory, RENDER_MODE):
        keywords[RENDER_MODE] = render_mode
    positional = []
    if config and config.kind is config.POSITIONAL_ONLY:
        positional.append(args)
    elif config:
        keywords[config.name] = args
    check_arguments(label, factory, keywords, *positional)
    try:
        with explaining(replaced):
            return factory(*positional, **keywords)
    except Exception as error:
        if warning := config_warning(label, factory, args):
            error.add_note(warning["config"])
        if any(each is args or EnvContext.__name__ in str(each) for each in error.args):
            error.add_note(f"{label} is given a subclass of dict, as in RLlib. For an exact one, use dict(config).")
        raise


def config_warning(label: str, factory: Callable[..., Any], args: dict[str, Any]) -> dict[str, str]:
    """By topic. There is one where a parameter gets the dict only because no other call is possible."""
    config = _config_parameter(factory, args)
    if config is None or _is_declared_as_config(factory, config):
        return {}
    return {
        "config": f"{label} is given all of env_args as one dict, in its parameter '{config.name}'. If that is meant, "
        f"annotate it as a dict. If not, --set env_args.{config.name}=VALUE."
    }


def check_arguments(label: str, factory: Callable[..., Any], args: dict[str, Any], *positional: Any) -> None:
    if error := binding_error(factory, *positional, **args):
        parameters = parameters_of(factory)
        unknown = [key for key in args if key not in parameters]
        hint = suggestion(unknown[0], parameters) if unknown else ""
        problem = f"{label} can't be built with these env_args: {error}.{hint}"
        remedy = f"It takes {', '.join(parameters) or 'no arguments'}. Pass one with --set env_args.NAME=VALUE."
        if len(parameters) == 1 and not hint:
            remedy += " A parameter that is named config, or annotated as a dict, gets them all."
        raise InputError(f"{problem}\n  {remedy}")


def _config_parameter(factory: Callable[..., Any], args: dict[str, Any]) -> inspect.Parameter | None:
    """The parameter that is to hold all the arguments."""
    parameters = parameters_of(factory)
    named = [each for each in parameters.values() if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    config = next((each for each in named if each.name in _RLLIB_NAMES), named[0] if named else None)
    if config is None or config.name in args:
        return None
    is_required = config.default is config.empty
    unknown = [str(key) for key in args if key not in parameters]
    is_only_way = len(parameters) == 1 and is_required and unknown and config.annotation is config.empty
    is_declared = _is_declared_as_config(factory, config)
    if not is_only_way and not is_declared:
        return None
    if not is_required and (not unknown or (takes_keywords(parameters) and not _is_rllib(factory, config))):
        return None
    spellings = [name for name in parameters if name not in (*_RLLIB_NAMES, *args)]
    cutoff = 0.8 if is_declared else 0.7  # an ordinary name is the likelier to have been misspelt
    if any(difflib.get_close_matches(key, spellings, cutoff=cutoff) for key in unknown):
        return None
    could_be_dict = is_required or isinstance(config.default, Mapping | None)
    return config if config.name in _RLLIB_NAMES or (could_be_dict and config.kind is not config.KEYWORD_ONLY) else None


def _is_declared_as_config(factory: Callable[..., Any], parameter: inspect.Parameter) -> bool:
    if _CONFIG_LIKE.fullmatch(parameter.name.lower()) or "EnvContext" in str(parameter.annotation):
        return True
    is_mapping = isinstance(parameter.default, Mapping) or bool(_MAPPING_TYPE.search(str(parameter.annotation)))
    return is_mapping and len(parameters_of(factory)) == 1


def _is_rllib(factory: Callable[..., Any], config: inspect.Parameter) -> bool:
    has_its_base = any(base.__name__ == "MultiAgentEnv" for base in getattr(factory, "__mro__", ()))
    return has_its_base or config.name == "env_config" or "EnvContext" in str(config.annotation)
