"""Build one instance of a Python game: call its factory once, arrange its wrappers, and adapt it."""

import contextlib
import inspect
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rollcage.envs.batched.detect import adapt_batch, is_gymnax_pair, jax_library_of
from rollcage.envs.instance import Instance, OneCopy
from rollcage.envs.layers import Stack
from rollcage.envs.loading.arguments import EnvContext, config_warning, construct
from rollcage.envs.loading.batch_size import can_resize, with_size
from rollcage.envs.loading.detect import adapt
from rollcage.envs.loading.factories import find_factory
from rollcage.envs.loading.imports import naming_part_of
from rollcage.envs.loading.placeholders import Placeholders
from rollcage.envs.loading.process_state import refusing_script_arguments
from rollcage.envs.loading.registry import Registered
from rollcage.envs.loading.wrappers import arrange_wrappers
from rollcage.errors import InputError
from rollcage.spaces.game import BatchTraits

if TYPE_CHECKING:
    from rollcage.envs.loading.source import Source


def build_python_game(source: "Source", placeholders: Placeholders, seed: int, batch: BatchTraits | None) -> Instance:
    args = placeholders.fill_in(source.args)
    # A JAX game is the same functions for any number of copies, so its factory isn't told.
    size = batch.copies if batch and batch.is_resizable and not batch.is_jax else None
    factory = None
    env = source.target
    warnings = {}
    if not source.is_instance:
        factory = find_factory(source, quiet=placeholders.copy > source.first_index)
        sized_args = with_size(factory, args, size, seed)
        env = _call(factory, source, sized_args, placeholders.copy)
        warnings = config_warning(source.label, factory, sized_args)
    env, jax_params = env if is_gymnax_pair(env) else (env, None)
    stack = Stack(env)
    try:
        warnings |= arrange_wrappers(stack, source, placeholders)
        env = stack.env if jax_params is None else (stack.env, jax_params)
        copies = batch.copies if batch else 1
        game = adapt_batch(env, copies, source.action_repeat, source.time_limit, source.as_built)
        if game is None:
            return _one_copy(stack, source, warnings)
    except BaseException:
        with contextlib.suppress(Exception):
            stack.env.close()
        raise
    game.spec = replace(game.spec, wrappers=stack.altering())
    game.warnings |= warnings
    if can_resize(factory, args, size, game.copies):
        game.allow_resizing()
    return game


def _call(factory: Any, source: "Source", args: dict[str, Any], copy: int) -> Any:
    source.registrations.install()
    if not callable(factory):
        if (hasattr(factory, "step") or jax_library_of(factory)) and not args:
            return factory
        if inspect.ismodule(factory):
            raise InputError(f"{source.label} is a module.\n  {naming_part_of(factory)}")
        raise InputError(f"{source.label} is a {type(factory).__name__}.\n  Name a class or a function.")
    with source.game_folder.building(), refusing_script_arguments(source.label):
        if isinstance(factory, Registered):
            return factory(args, source.render_mode)
        return construct(source.label, factory, EnvContext(args, copy, source.copies), source.render_mode)


def _one_copy(stack: Stack, source: "Source", warnings: dict[str, str]) -> Instance:
    source.refuse_batched()
    game = adapt(stack.env)
    game.as_built = source.as_built
    game.warnings |= warnings
    game.spec = replace(game.spec, may_draw=game.has_own_render(), wrappers=stack.altering())
    if source.render_mode:
        game.draw_for(source.render_mode, source.action_repeat)
    return OneCopy(game, source.action_repeat)
