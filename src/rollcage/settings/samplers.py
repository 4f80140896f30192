"""ML-Agents' samplers, from which a Unity game draws an environment parameter each time that it reads it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

# The parameters of each, with their defaults.
_PARAMETERS: dict[str, dict[str, Any]] = {
    "uniform": {"min_value": 0.0, "max_value": 1.0},
    "gaussian": {"mean": 1.0, "st_dev": 1.0},
    "multirangeuniform": {"intervals": [[0.0, 1.0]]},
}


def sampler_numbers(value: Any) -> tuple[str, list[float]]:
    """Its type, and its parameters in order. Raises ValueError, with the remedy."""
    is_sampler = isinstance(value, Mapping) and value.keys() == {"sampler_type", "sampler_parameters"}
    if not is_sampler or (kind := str(value["sampler_type"]).lower()) not in _PARAMETERS:
        raise ValueError(f"Give a number, or a sampler_type ({', '.join(_PARAMETERS)}) with its sampler_parameters.")
    given = value["sampler_parameters"] or {}
    known = _PARAMETERS[kind]
    if not isinstance(given, Mapping) or given.keys() - {*known, "seed"}:
        raise ValueError(f"A {kind} sampler takes {' and '.join(known)}.")
    try:
        pairs = np.array([given.get(name, default) for name, default in known.items()], float).reshape(-1, 2)
    except (TypeError, ValueError):
        pairs = np.zeros((0, 2))
    is_ordered = kind == "gaussian" or (pairs[:, 0] <= pairs[:, 1]).all()
    if not (pairs.size and is_ordered and (np.abs(pairs) < np.finfo(np.float32).max).all()):
        raise ValueError(f"Give numbers for {' and '.join(known)}, with the lower end of a range first.")
    return kind, pairs.ravel().tolist()
