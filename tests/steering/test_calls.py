"""Calling the game's own methods between rollouts."""

import contextlib

import pytest
from core.support import Witness, opened
from helpers import game

from rollcage.errors import RunError
from rollcage.probing.random_play import random_job
from rollcage.workers.calls import NoSuchName

WRAPPED = game("wrapped", "steering/steered_games.py")
BATCH = game("batch", "steering/steered_games.py")


@contextlib.contextmanager
def three_copies(env, workers, **settings):
    with opened(env, Witness(), workers=workers, **settings) as opened_game:
        job, request = random_job(opened_game.spec, ticks=4)
        rollouts = opened_game.rollouts(job, 3, workers, (0,))
        rollouts.next(request)
        yield opened_game, lambda: rollouts.next(request)


@pytest.mark.parametrize(("env", "workers"), [(WRAPPED, 0), (WRAPPED, 2), (BATCH, 0)])
def test_a_method_is_reached_through_wrappers_in_one_copy_or_all(env, workers):
    args = {"copy": "{copy}"} if env == WRAPPED else {}
    with three_copies(env, workers, env_args=args) as (opened_game, play):
        assert opened_game.calls.call_all("plus_copy", 10) == {0: 10, 1: 11, 2: 12}
        assert opened_game.calls.call_one("plus_copy", 10) == 10
        assert opened_game.calls.call_one("plus_copy", 10, copy=2) == 12
        assert opened_game.calls.call_one("level") == 1
        assert opened_game.calls.has("plus_copy")
        assert not opened_game.calls.has("minus_copy")
        with pytest.raises(RunError, match="ValueError: not today"):
            opened_game.calls.call_all("object_to")
        assert play().steps >= 9
        assert opened_game.faults == 0


def test_a_name_can_be_asked_for_before_any_job():
    with opened(WRAPPED) as opened_game:
        assert opened_game.calls.call_one("plus_copy", 1) == 1
        with pytest.raises(NoSuchName, match=r"has no 'levl'\. Did you mean 'level'"):
            opened_game.calls.require("levl")


def test_a_crash_in_a_call_is_a_fault_and_the_call_is_made_again(tmp_path):
    with three_copies(WRAPPED, workers=1) as (opened_game, play):
        assert opened_game.calls.call_one("fall_over", tmp_path / "fallen") == "standing"
        assert opened_game.faults == 1
        assert play().steps == 12
