"""Tell a factory of batches how many copies to hold."""

from typing import Any

from rollcage.envs.loading.registry import Registered
from rollcage.signatures import parameters_of, takes_argument

SIZE = "num_envs"
_FIRST_SIZE = 8  # for a factory that has no default, before the run's own is known


def with_size(factory: Any, args: dict[str, Any], copies: int | None, seed: int) -> dict[str, Any]:
    """The arguments to call it with. `copies` is None until it is known to give a batch of any size."""
    if _is_envpool(factory):  # it takes a seed nowhere else
        args = {"seed": seed} | args
    if SIZE in args or not _takes_size(factory):
        return args
    declared = parameters_of(factory).get(SIZE)
    if copies is None and declared and declared.default is declared.empty:
        copies = _FIRST_SIZE
    return args if copies is None else args | {SIZE: copies}


def can_resize(factory: Any, args: dict[str, Any], copies: int | None, held: int) -> bool:
    """`held` is the number of copies that it gave when it was called `with_size`."""
    if SIZE in args or not _takes_size(factory):
        return False
    declared = parameters_of(factory).get(SIZE)
    size = with_size(factory, args, copies, seed=0).get(SIZE, declared.default if declared else None)
    return not isinstance(size, int) or size == held  # else it counts something else, such as matches of many agents


def _takes_size(factory: Any) -> bool:
    return factory.batched if isinstance(factory, Registered) else callable(factory) and takes_argument(factory, SIZE)


def _is_envpool(factory: Any) -> bool:
    return str(getattr(factory, "__module__", "")).startswith("envpool.")
