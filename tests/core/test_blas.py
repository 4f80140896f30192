import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from core.support import opened, untrained
from games import Signal
from gymnasium import spaces
from threadpoolctl import ThreadpoolController

from rollcage import Policy
from rollcage.policies.blas import one_thread
from rollcage.policies.network import NetworkActor
from rollcage.probing.random_play import random_job

BLAS = ThreadpoolController().select(user_api="blas")
USERS_SETTING = 3
VECTOR = spaces.Box(0, 1, (4,))

pytestmark = pytest.mark.skipif(not BLAS.lib_controllers, reason="this BLAS, such as Apple's, has no thread count")


def threads():
    (count,) = {library.num_threads for library in BLAS.lib_controllers}
    return count


@pytest.fixture(autouse=True)
def users_setting():
    with BLAS.limit(limits=USERS_SETTING):
        yield


@pytest.mark.parametrize(
    "space, net, batch, expected",
    [
        (VECTOR, {"hidden": [256, 256]}, 1, 1),
        (VECTOR, {"hidden": [64, 64]}, 100, 1),
        (spaces.Box(0, 255, (40, 40, 3), np.uint8), {"features": 1}, 1, 1),
        (VECTOR, {"hidden": [64, 64]}, 1, USERS_SETTING),
    ],
    ids=["wide", "batch", "image", "too small to split"],
)
def test_a_policy_acts_on_one_thread_and_restores_the_users_setting(monkeypatch, space, net, batch, expected):
    policy = Policy(untrained(space, spaces.Discrete(2), net=net))
    step = NetworkActor.step
    seen = []

    def watched(*args):
        seen.append(threads())
        return step(*args)

    monkeypatch.setattr(NetworkActor, "step", watched)
    policy.act(np.zeros((batch, *space.shape), space.dtype))
    assert seen == [expected]
    assert threads() == USERS_SETTING


def test_the_setting_is_restored_after_an_error():
    with pytest.raises(ZeroDivisionError), one_thread():
        raise ZeroDivisionError
    assert threads() == USERS_SETTING


def test_an_inner_block_leaves_the_outer_limit_in_place():
    with one_thread():
        with one_thread():
            assert threads() == 1
        assert threads() == 1
    assert threads() == USERS_SETTING


def test_the_setting_is_restored_when_the_first_thread_in_is_the_first_out():
    has_entered = threading.Event()
    may_leave = threading.Event()

    def second():
        with one_thread():
            count = threads()
            has_entered.set()
            may_leave.wait(60)
        return count

    with ThreadPoolExecutor(1) as pool:
        with one_thread():
            result = pool.submit(second)
            assert has_entered.wait(60)
        may_leave.set()
        assert result.result() == 1
    assert threads() == USERS_SETTING


def test_a_game_in_the_callers_process_plays_on_one_thread():
    seen = set()

    class Counting(Signal):
        def step(self, action):
            seen.add(threads())
            return super().step(action)

    with opened(Counting, workers=0) as game:
        job, request = random_job(game.spec, ticks=2)
        game.rollouts(job, 1, 0, (0,)).next(request)
    assert seen == {1} and threads() == USERS_SETTING
