"""Reset a game in each later stage of its curriculum, so that a mistake there shows now, and not in an hour."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from types import NoneType
from typing import Any

import numpy as np

from rollcage.errors import InputError, RollcageError
from rollcage.probing.random_play import random_job
from rollcage.rollouts.game import OpenGame
from rollcage.workers.health import GaveUp
from rollcage.workers.supervisor import WaitOptions

_PLAIN = (NoneType, Real, str, tuple, list, dict, np.generic, np.ndarray)  # of which a copy is as good


def try_later_stages(game: OpenGame) -> None:
    """Only the first instance may be built yet. It plays no step, and is left with the values that it had."""
    stages = game.settings.curriculum
    if len(stages) < 2:
        return
    first_stage = game.supervisor.attributes
    built_with: dict[str, Any] = {}
    for number, stage in enumerate(stages[1:], 1):
        names = stage.set.keys() - stages[0].set.keys() - built_with.keys()
        found = _plain_values(game, names)
        if found.keys() != names:  # it couldn't be put back
            break
        built_with |= found
        try:
            _reset_with(game, stage.set)
        except (InputError, GaveUp) as error:
            raise InputError(f"Stage {number} of the curriculum can't be played: {error}") from None
    if built_with:
        game.supervisor.attributes = first_stage
        game.calls.set_attributes(built_with)
        _reset_with(game, {})
    game.supervisor.attributes = first_stage  # the other copies keep whatever values they are built with


def _plain_values(game: OpenGame, names: set[str]) -> dict[str, Any]:
    values = {}
    for name in sorted(names):
        with contextlib.suppress(RollcageError):  # it can't be pickled
            values[name] = game.calls.call_one(name)
    return {name: value for name, value in values.items() if isinstance(value, _PLAIN)}


def _reset_with(game: OpenGame, values: Mapping[str, Any]) -> None:
    game.set_attributes(values)
    job, request = random_job(game.spec, ticks=1)
    game.probe_rollouts(job).next(replace(request, only_look=True), WaitOptions(strict=True))
