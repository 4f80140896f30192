"""Read what a user's function or class takes."""

import inspect
import sys
from collections.abc import Callable, Mapping
from typing import Any


def parameters_of(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    signature = _signature_of(function)
    return signature.parameters if signature else {}


def takes_keywords(parameters: Mapping[str, inspect.Parameter]) -> bool:
    return any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())


def takes_argument(function: Callable[..., Any], name: str) -> bool:
    parameters = parameters_of(function)
    return name in parameters or takes_keywords(parameters)


def binding_error(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> str | None:
    """Why it can't be called with these arguments, if its signature says so."""
    signature = _signature_of(function)
    try:
        if signature:
            signature.bind(*args, **kwargs)
    except TypeError as error:
        return str(error)
    return None


def _signature_of(function: Callable[..., Any]) -> inspect.Signature | None:
    try:
        if sys.version_info >= (3, 14):  # it evaluates annotations, whose names may exist only for a type checker
            from annotationlib import Format

            return inspect.signature(function, annotation_format=Format.STRING)
        return inspect.signature(function)
    except (TypeError, ValueError):  # compiled code may have no signature
        return None
